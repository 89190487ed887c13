// The search that proves a plan: that the planner can reach a Method against every defence, with
// at most a given number of quiet moves. A quiet move is neither a threat nor a block.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <climits>
#include <unordered_map>

#include "features/coach/reasons/habit_method.hpp"
#include "player/search/budget.hpp"

namespace connect4::search {

template <class Geometry>
class PlanProof {
public:
    using Bits = Geometry::Bits;
    using Place = Position<Bits>;

    /// `effort` is the most positions to visit.
    PlanProof(const Geometry& geo, Outcome goal, int effort, const SearchLimits& limits)
        : geo_(geo), goal_(goal), mostVisits_(effort * WEIGHT_OF_A_VISIT), limits_(limits) {}

    /// Once this is true, a "no" means only "not found".
    bool gaveUp() const { return visits_ > mostVisits_; }

    Bits safeMovesIn(const Place& position) const {
        return safeMoves(geo_, position.occupied, lastMoversThreats(position));
    }

    bool threatens(const Place& position, Bits move) const {
        return winningMoves(geo_, position.after(move).after(0)) != 0;
    }

    bool isQuiet(const Place& position, Bits move) const {
        return (lastMoversThreats(position) & move) == 0 && !threatens(position, move);
    }

    /// The plainest method of the side that has just moved, other than a forcing sequence.
    std::optional<Method> methodIn(const Place& position) {
        const Bits threats = lastMoversThreats(position);
        if ((threats & playableSquares(geo_, position.occupied)) != 0) {
            // The reply is forced, and the search goes on after it, unless it fills the board.
            if (position.empties > 1) return std::nullopt;
            return waitingMethod(geo_, position, threats, goal_, visits_);
        }
        if (auto method = fillingMethod(geo_, position, threats, visits_)) return method;
        if (auto method = waitingMethod(geo_, position, threats, goal_, visits_)) return method;
        return pairingMethod(geo_, position, threats, goal_);
    }

    /// Whether the plan works if the planner makes this move, which must not lose at once.
    bool worksWith(const Place& position, Bits move, int quiet) {
        const Place next = position.after(move);
        const int left = quiet - (isQuiet(position, move) ? 1 : 0);
        return methodIn(next) || (left >= 0 && beatsEveryDefence(next, left));
    }

    /// Whether the plan works from here, with the planner to move.
    bool works(const Place& position, int quiet) {
        if (position.empties == 0) return goal_ != Outcome::WIN;
        if (winningMoves(geo_, position) != 0) return true;
        Known& known = known_[keyOf(geo_, position)];
        if (quiet >= known.enough || quiet <= known.tooFew) return quiet >= known.enough;
        if (isSpent()) return false;

        const Moves moves = byPromise(position);
        const bool isNew = known.tooFew < 0;
        if (isNew &&
            moves.any([&](Bits move) { return methodIn(position.after(move)).has_value(); })) {
            known.enough = 0;
            return true;
        }
        const bool found = moves.any([&](Bits move) {
            const int left = quiet - (isQuiet(position, move) ? 1 : 0);
            return left >= 0 && beatsEveryDefence(position.after(move), left);
        });
        if (found) known.enough = quiet;
        if (!found && !gaveUp()) known.tooFew = quiet;
        return found;
    }

    struct Moves {
        std::array<Bits, Rules::MAX_COLUMNS> squares{};
        int count = 0;

        auto begin() const { return squares.begin(); }
        auto end() const { return squares.begin() + count; }

        template <class Test>
        bool any(Test test) const {
            return std::any_of(begin(), end(), test);
        }
    };

    /// The safe moves: those that leave the mover the most threats first, then from the centre.
    Moves byPromise(const Place& position) const {
        const Bits safe = safeMovesIn(position);
        Moves moves;
        std::array<int, Rules::MAX_COLUMNS> promises{};
        for (int rank = 0; rank < geo_.columns; ++rank) {
            const Bits move = safe & columnMask(geo_, centreFirst(geo_.columns, rank));
            if (move == 0) continue;
            const int promise = countBits(lastMoversThreats(position.after(move)));
            int slot = moves.count++;
            for (; slot > 0 && promises[slot - 1] < promise; --slot) {
                promises[slot] = promises[slot - 1];
                moves.squares[slot] = moves.squares[slot - 1];
            }
            promises[slot] = promise;
            moves.squares[slot] = move;
        }
        return moves;
    }

private:
    /// A position of this search takes about as long as this many of a HabitTrial.
    static constexpr int WEIGHT_OF_A_VISIT = 8;
    static constexpr std::size_t POSITIONS_BETWEEN_LOOKS_AT_THE_CLOCK = 256;

    /// For one position: the most quiet moves known to fail, and the fewest known to work.
    struct Known {
        int tooFew = -1;
        int enough = INT_MAX;
    };

    Bits lastMoversThreats(const Place& position) const {
        return threatsOf(geo_, position.opponent(), position.occupied);
    }

    bool beatsEveryDefence(const Place& position, int quiet) {
        if (position.empties == 0) return goal_ != Outcome::WIN;
        // The column that last refuted a try at this stage often refutes the next one too.
        Bits& killer = killers_.at(position.empties);
        const Bits first = killer & safeMovesIn(position);
        if (first != 0 && !works(position.after(first), quiet)) return false;
        return !byPromise(position).any([&](Bits move) {
            if (move == first || works(position.after(move), quiet)) return false;
            killer = columnsOf(geo_, move);
            return true;
        });
    }

    bool isSpent() {
        visits_ += WEIGHT_OF_A_VISIT;
        if (known_.size() % POSITIONS_BETWEEN_LOOKS_AT_THE_CLOCK == 0) {
            const bool late = limits_.moveTime.count() > 0 &&
                              std::chrono::steady_clock::now() - start_ > limits_.moveTime;
            if (late || wasStopped(limits_)) visits_ = mostVisits_ + 1;
        }
        return gaveUp();
    }

    const Geometry& geo_;
    Outcome goal_;
    int mostVisits_;
    const SearchLimits& limits_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    int visits_ = 0;
    std::array<Bits, (Rules::MAX_COLUMNS * Rules::MAX_ROWS) + 1> killers_{};
    std::unordered_map<Bits, Known, ScrambledHash> known_;
};

}  // namespace connect4::search
