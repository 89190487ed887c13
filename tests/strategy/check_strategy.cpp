// Plays a strategy file against every defence, from the empty board or after the given moves. It
// follows the rules as the manual gives them, and shares no code with the program.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

namespace {

/// Bit 7 * column + row stands for a square.
using Discs = std::uint64_t;
/// Top row first.
using Diagram = std::array<std::string, 6>;

/// The squares that would give these discs four in a row.
template <int STEP>
Discs threatsAlong(Discs discs) {
    const Discs twoBefore = discs << STEP & discs << 2 * STEP;
    const Discs twoAfter = discs >> STEP & discs >> 2 * STEP;
    return (twoBefore & (discs << 3 * STEP | discs >> STEP)) |
           (twoAfter & (discs >> 3 * STEP | discs << STEP));
}

Discs threatsOf(Discs discs) {
    return threatsAlong<1>(discs) | threatsAlong<6>(discs) | threatsAlong<7>(discs) |
           threatsAlong<8>(discs);
}

struct Game {
    Discs red = 0;
    Discs black = 0;
    std::array<std::uint8_t, 7> heights{};

    /// Nothing above the top row.
    Discs square(int column, int above = 0) const {
        const int row = heights[column] + above;
        return row < 6 ? Discs{1} << (7 * column + row) : 0;
    }
    Game after(int column, Discs Game::* side) const {
        Game next = *this;
        next.*side |= square(column);
        ++next.heights[column];
        return next;
    }
    Discs key() const { return red + (red | black); }
};

enum Rule : std::uint8_t { WIN, BLOCK, ONE, TWO, THREE, EVEN, SPARE, ODD, AVOID, LOSES, FULL };

/// The lowest rank is played. The rule counts for tens, and the distance from the centre for ones.
std::array<int, 7> ranksOf(const Game& game, const Diagram& diagram) {
    const Discs red = threatsOf(game.red);
    const Discs black = threatsOf(game.black);
    const auto ruleOf = [&](int column) -> int {
        const int row = game.heights[column];
        if (row == 6) return FULL;
        const char mark = diagram[5 - row][column];
        if ((red & game.square(column)) != 0) return WIN;
        if ((black & game.square(column)) != 0) return BLOCK;
        if ((black & game.square(column, 1)) != 0) return LOSES;
        if (mark >= '1' && mark <= '3') return ONE + mark - '1';
        if (mark == 'x' || (red & game.square(column, 1)) != 0) return AVOID;
        if (mark == '+') return SPARE;
        return row % 2 == 1 ? EVEN : ODD;
    };
    std::array<int, 7> ranks{};
    for (int column = 0; column < 7; ++column) {
        ranks[column] = 10 * ruleOf(column) + std::abs(column - 3);
    }
    return ranks;
}

struct Checker {
    /// The blank one stands for having none yet.
    std::vector<Diagram> diagrams{
        {".......", ".......", ".......", ".......", ".......", "......."}};
    std::map<Discs, int> moveAt;
    std::map<Discs, std::size_t> diagramAt;
    /// Some of the positions already walked, each with the number of its diagram above its key.
    std::vector<Discs> walked = std::vector<Discs>(1 << 18);
    std::uint64_t positions = 0;

    void read(std::istream& in) {
        for (std::string line, kind; std::getline(in, line);) {
            std::istringstream words(line);
            if (!(words >> kind) || kind == "connect4") continue;
            if (kind == "diagram") {
                Diagram diagram;
                for (std::string& row : diagram) std::getline(in, row);
                diagrams.push_back(diagram);
                for (std::string& row : diagram) std::ranges::reverse(row);
                diagrams.push_back(diagram);
            }
            for (std::string moves; words >> moves;) {
                if (int column = 0; kind == "move" && words >> column) {
                    moveAt[gameOf(moves, true).key()] = 7 - column;
                    moveAt[gameOf(moves, false).key()] = column - 1;
                } else {
                    diagramAt[gameOf(moves, true).key()] = diagrams.size() - 1;
                    diagramAt[gameOf(moves, false).key()] = diagrams.size() - 2;
                }
            }
        }
    }

    static Game gameOf(const std::string& moves, bool mirrored) {
        Game game;
        for (std::size_t i = 0; moves != "start" && i < moves.size(); ++i) {
            game = game.after(mirrored ? '7' - moves[i] : moves[i] - '1',
                              i % 2 == 0 ? &Game::red : &Game::black);
        }
        return game;
    }

    bool redWins(const Game& game, std::size_t diagram) {
        if (diagram == 0 && diagramAt.contains(game.key())) diagram = diagramAt[game.key()];
        const std::array<int, 7> ranks = ranksOf(game, diagrams[diagram]);
        const int best = std::ranges::min(ranks);
        if (best / 10 == WIN || best / 10 == FULL) return best / 10 == WIN;
        if (diagram == 0 && best / 10 != BLOCK) {
            return moveAt.contains(game.key()) &&
                   blackLoses(game.after(moveAt[game.key()], &Game::red), diagram);
        }
        for (int column = 0; column < 7; ++column) {
            if (ranks[column] == best && !blackLoses(game.after(column, &Game::red), diagram)) {
                return false;
            }
        }
        return true;
    }

    bool blackLoses(const Game& game, std::size_t diagram) {
        const Discs key = game.key() | diagram << 49;
        if (std::exchange(walked[key * 0x9E3779B97F4A7C15 >> 46], key) == key) return true;
        ++positions;
        const Discs threats = threatsOf(game.black);
        for (int column = 0; column < 7; ++column) {
            if (game.square(column) == 0) continue;
            if ((threats & game.square(column)) != 0) return false;
            if (!redWins(game.after(column, &Game::black), diagram)) return false;
        }
        return true;
    }
};

}  // namespace

int main(int count, char** words) {
    if (count < 2) return 2;
    std::ifstream file(words[1]);
    Checker checker;
    checker.read(file);
    const bool wins = checker.redWins(Checker::gameOf(count > 2 ? words[2] : "start", false), 0);
    std::cout << (wins ? "Red wins every game" : "Some defence holds") << ", in "
              << checker.positions << " positions\n";
    return wins ? 0 : 1;
}
