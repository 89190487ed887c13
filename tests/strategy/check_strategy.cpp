// Plays a strategy file against every defence, from the empty board. It follows the rules as the
// manual gives them, and shares no code with the program.

#include <array>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <unordered_set>

namespace {

/// Bit 7 * column + row stands for a square.
using Discs = std::uint64_t;
/// Top row first.
using Diagram = std::array<std::string, 6>;

bool hasFour(Discs discs) {
    Discs fours = 0;
    for (const int step : {1, 6, 7, 8}) {
        const Discs pairs = discs & discs >> step;
        fours |= pairs & pairs >> 2 * step;
    }
    return fours != 0;
}

struct Game {
    Discs red = 0;
    Discs black = 0;
    std::array<int, 7> heights{};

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

/// The lowest rank is played. The rule counts for tens, and the distance from the centre for ones.
int rankOf(const Game& game, int column, const Diagram& diagram) {
    const int row = game.heights[column];
    const char mark = diagram[5 - row][column];
    const auto rule = [&] {
        if (hasFour(game.red | game.square(column))) return 0;
        if (hasFour(game.black | game.square(column))) return 1;
        if (hasFour(game.black | game.square(column, 1))) return 9;
        if (mark >= '1' && mark <= '3') return 2 + mark - '1';
        if (mark == 'x' || hasFour(game.red | game.square(column, 1))) return 8;
        if (mark == '+') return 6;
        return row % 2 == 1 ? 5 : 7;
    };
    return 10 * rule() + std::abs(column - 3);
}

struct Checker {
    std::map<Discs, int> moves;
    std::map<Discs, Diagram> diagrams;
    /// The positions that each diagram has won, and under no diagram those that the moves have.
    std::map<Diagram, std::unordered_set<Discs>> won;

    void read(std::istream& in) {
        for (std::string line, kind; std::getline(in, line);) {
            std::istringstream words(line);
            if (!(words >> kind) || kind == "connect4") continue;
            Diagram diagram;
            if (kind == "diagram") {
                for (std::string& row : diagram) std::getline(in, row);
            }
            for (std::string position; words >> position;) {
                int column = 0;
                if (kind == "move") words >> column;
                add(position, column - 1, diagram, true);
                add(position, column - 1, diagram, false);
            }
        }
    }

    void add(const std::string& position, int column, Diagram diagram, bool mirrored) {
        Game game;
        for (std::size_t i = 0; position != "start" && i < position.size(); ++i) {
            game = game.after(mirrored ? '7' - position[i] : position[i] - '1',
                              i % 2 == 0 ? &Game::red : &Game::black);
        }
        for (std::string& row : diagram)
            row = mirrored ? std::string(row.rbegin(), row.rend()) : row;
        if (column >= 0) moves[game.key()] = mirrored ? 6 - column : column;
        if (column < 0) diagrams[game.key()] = diagram;
    }

    bool redWins(const Game& game, const Diagram* diagram, std::unordered_set<Discs>& seen) {
        if (diagram == nullptr && diagrams.contains(game.key())) {
            return redWins(game, &diagrams[game.key()], won[diagrams[game.key()]]);
        }
        static const Diagram BLANK{".......", ".......", ".......",
                                   ".......", ".......", "......."};
        std::array<int, 7> ranks{};
        int best = 100;
        for (int column = 0; column < 7; ++column) {
            const bool isFull = game.square(column) == 0;
            ranks[column] =
                isFull ? 101 : rankOf(game, column, diagram != nullptr ? *diagram : BLANK);
            best = std::min(best, ranks[column]);
        }
        if (best < 10 || best == 100) return best < 10;
        if (diagram == nullptr && best >= 20) {
            return moves.contains(game.key()) &&
                   blackLoses(game.after(moves[game.key()], &Game::red), diagram, seen);
        }
        for (int column = 0; column < 7; ++column) {
            if (ranks[column] == best && !blackLoses(game.after(column, &Game::red), diagram, seen))
                return false;
        }
        return true;
    }

    bool blackLoses(const Game& game, const Diagram* diagram, std::unordered_set<Discs>& seen) {
        if (!seen.insert(game.key()).second) return true;
        for (int column = 0; column < 7; ++column) {
            if (game.square(column) == 0) continue;
            const Game next = game.after(column, &Game::black);
            if (hasFour(next.black) || !redWins(next, diagram, seen)) return false;
        }
        return true;
    }
};

}  // namespace

int main(int count, char** words) {
    if (count != 2) return 2;
    std::ifstream file(words[1]);
    Checker checker;
    checker.read(file);
    std::unordered_set<Discs> seen;
    const bool wins = checker.redWins({}, nullptr, seen);
    std::size_t positions = seen.size();
    for (const auto& [diagram, keys] : checker.won) positions += keys.size();
    std::cout << (wins ? "Red wins every game" : "Some defence holds") << ", in " << positions
              << " positions\n";
    return wins ? 0 : 1;
}
