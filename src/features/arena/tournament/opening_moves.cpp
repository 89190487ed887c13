#include "features/arena/tournament/opening_moves.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "player/board_shape.hpp"
#include "player/player.hpp"
#include "player/search/threats.hpp"
#include "player/support/errors.hpp"

namespace connect4::arena {
namespace {

/// As far as the book goes.
constexpr int LONGEST_OPENING = 8;
constexpr std::size_t MAX_BALANCED = 5000;
/// After this many tries in a row that bring nothing, openings of that length are used up.
constexpr int MAX_FRUITLESS_TRIES = 200;

/// A few seconds' work. No opening of a board larger than the conventional one is solved in that.
constexpr std::uint64_t NODES_FOR_BALANCING = 20'000'000;
constexpr std::size_t MEGABYTES_FOR_BALANCING = 16;

constexpr int GLANCE_DEPTH = 6;
/// In points of the evaluation: about one threat.
constexpr int LOOKS_LEVEL = 12;

class Balancer {
public:
    Balancer(const Rules& rules, std::uint64_t seed) : rules_(rules), dice_(seed, UINT64_MAX) {}

    BalancedOpenings find(std::size_t needed, std::size_t wanted) {
        try {
            if (rules_.squares() <= Rules{}.squares()) {
                gather(wanted, [&](const Board& board) { return isDrawn(board); });
            }
        } catch (const OutOfTime&) {  // NOLINT(bugprone-empty-catch): `proven` tells
        }
        const std::size_t proven = found_.size();
        if (proven < needed) gather(wanted, [&](const Board& board) { return looksLevel(board); });
        if (found_.size() < needed) gather(wanted, [](const Board&) { return true; });
        // Or the first pairs of players would get all the short ones.
        for (std::size_t left = found_.size(); left > 1; --left) {
            std::swap(found_[left - 1], found_[dice_.below(static_cast<int>(left))]);
        }
        return {std::move(found_), proven};
    }

private:
    template <class Test>
    void gather(std::size_t wanted, Test isGood) {
        for (int moves = USUAL_OPENING_MOVES; moves <= LONGEST_OPENING; ++moves) {
            for (int tries = 0; tries < MAX_FRUITLESS_TRIES && found_.size() < wanted; ++tries) {
                const Board board = analysisBoard(rules_, randomOpening(rules_, moves, dice_));
                std::string shape = shapeOf(board);
                if (shapes_.contains(shape) || !isGood(board)) continue;
                shapes_.insert(std::move(shape));
                found_.push_back(board.moves());
                tries = 0;
            }
        }
    }

    /// Progress is reported by the clock. So an answer that came after the last node allowed is
    /// thrown away, just as if a slower machine had been stopped before it.
    bool isDrawn(const Board& board) const {
        const auto check = [before = engine_.nodes()](const SearchProgress& progress) {
            if (before + progress.nodes > NODES_FOR_BALANCING) throw OutOfTime("out of nodes");
        };
        const std::optional<int> outcome = engine_.solveWeakly(board, {.onProgress = check});
        if (engine_.nodes() > NODES_FOR_BALANCING) throw OutOfTime("out of nodes");
        return outcome == 0;
    }

    /// The evaluation favours whoever moved last, so two depths are averaged.
    bool looksLevel(const Board& board) const {
        return std::abs(engine_.lookAhead(board, GLANCE_DEPTH).verdict.merit() +
                        engine_.lookAhead(board, GLANCE_DEPTH - 1).verdict.merit()) <=
               2 * LOOKS_LEVEL;
    }

    Rules rules_;
    Dice dice_;
    Engine engine_{{.hashMegabytes = MEGABYTES_FOR_BALANCING}};
    std::set<std::string> shapes_;
    std::vector<std::vector<int>> found_;
};

}  // namespace

BalancedOpenings balancedOpenings(const Rules& rules, std::size_t needed, std::size_t wanted,
                                  std::uint64_t seed) {
    const auto bounded = [](std::size_t count) {
        return std::clamp<std::size_t>(count, 1, MAX_BALANCED);
    };
    return Balancer(rules, seed).find(bounded(needed), bounded(std::max(needed, wanted)));
}

}  // namespace connect4::arena
