#include "features/coach/reasons/plan.hpp"

#include <algorithm>
#include <set>

#include "player/search/bits/position.hpp"

namespace connect4 {
namespace {

using Geometry = search::WideGeometry;
using Bits = Geometry::Bits;
using Place = search::Position<Bits>;
using search::countBits, search::lowestBit, search::UP, search::withoutLowestBit;

std::vector<Square> squaresIn(const Geometry& geo, Bits bits) {
    std::vector<Square> squares;
    for (; bits != 0; bits = withoutLowestBit(bits)) {
        const int index = countBits(lowestBit(bits) - 1);
        squares.push_back({index / geo.stride, index % geo.stride});
    }
    return squares;
}

Bits lastMoversThreats(const Geometry& geo, const Place& position) {
    return threatsOf(geo, position.opponent(), position.occupied);
}

// Forcing.

class ForcingSearch {
public:
    ForcingSearch(const Board& board, bool afterPass)
        : geo_(board.rules()),
          start_(afterPass ? positionOf(geo_, board).after(0) : positionOf(geo_, board)) {}

    std::vector<int> shortest(const std::vector<int>& columns) {
        const auto anyWinsWithin = [&](int moves) {
            return std::ranges::any_of(columns, [&](int at) { return wins(start_, at, moves); });
        };
        // Most positions have none, which one deep search shows.
        if (!anyWinsWithin(start_.empties + 1)) return {};
        std::vector<int> found = std::exchange(line_, {});
        for (int moves = 1; 2 * moves - 1 < std::ssize(found); ++moves) {
            if (anyWinsWithin(moves)) return line_;
        }
        return found;
    }

private:
    /// A large board can hold so many harmless threats that trying every order would never end.
    static constexpr int MAX_TRIES = 50000;

    bool wins(const Place& position, int column, int moves) {
        const Bits move = moveIn(geo_, position, column);
        if (move == 0 || ++tries_ > MAX_TRIES) return false;
        line_.push_back(column);
        const bool winsNow = (winningMoves(geo_, position) & move) != 0;
        if (winsNow || (moves > 1 && forces(position.after(move), moves - 1))) return true;
        line_.pop_back();
        return false;
    }

    bool forces(const Place& defence, int moves) {
        const Bits block = lowestBit(winningMoves(geo_, defence.after(0)));
        if (block == 0 || winningMoves(geo_, defence) != 0) return false;
        line_.push_back(columnOf(geo_, block));
        if (const Bits winning = winningMoves(geo_, defence.after(block))) {
            line_.push_back(columnOf(geo_, lowestBit(winning)));
            return true;
        }
        for (int rank = 0; rank < geo_.columns; ++rank) {
            if (wins(defence.after(block), centreFirst(geo_.columns, rank), moves)) return true;
        }
        line_.pop_back();
        return false;
    }

    Geometry geo_;
    Place start_;
    std::vector<int> line_;
    int tries_ = 0;
};

// Filling a column, and waiting. Each repeats one simple rule, called a habit here.

/// With no column to fill, the habit is to wait.
Bits movesOfHabit(const Geometry& geo, const Place& position, Bits columnToFill) {
    const Bits playable = playableSquares(geo, position.occupied);
    const Bits theirs = lastMoversThreats(geo, position);
    if ((playable & theirs) != 0) return playable & theirs;
    const Bits underThreats = (threatsOf(geo, position.mover, position.occupied) | theirs) >> UP;
    return playable & (columnToFill != 0 ? columnToFill : ~underThreats);
}

/// Proves a habit by trying every defence against every move that it allows.
struct HabitTrial {
    static constexpr std::size_t MAX_POSITIONS = 3000;

    const Geometry& geo;
    Outcome goal;
    Bits columnToFill;
    /// The first failure ends the trial, so all of these hold.
    std::set<Bits> seen{};

    bool beatsEveryDefence(const Place& position) {
        if (position.empties == 0) return goal != Outcome::WIN;
        if (!seen.insert(keyOf(geo, position)).second) return true;
        if (seen.size() > MAX_POSITIONS || winningMoves(geo, position) != 0) return false;
        Bits moves = safeMoves(geo, position.occupied, lastMoversThreats(geo, position));
        while (moves != 0 && answers(position.after(lowestBit(moves)))) {
            moves = withoutLowestBit(moves);
        }
        return moves == 0;
    }

    bool answers(const Place& position) {
        if (position.empties == 0) return goal != Outcome::WIN;
        Bits moves = movesOfHabit(geo, position, columnToFill);
        if (moves == 0) return false;
        while (moves != 0 && beatsEveryDefence(position.after(lowestBit(moves)))) {
            moves = withoutLowestBit(moves);
        }
        return moves == 0;
    }
};

/// Like the next two, it is for the side that has just moved, which has these threats.
std::optional<Plan> fillingPlan(const Geometry& geo, const Place& position, Bits threats) {
    const Bits lower = lowestBit(threats & (threats >> UP));
    HabitTrial trial{geo, Outcome::WIN, columnsOf(geo, lower)};
    if (lower == 0 || !trial.beatsEveryDefence(position)) return std::nullopt;
    return Plan{Plan::Kind::FILL, squaresIn(geo, lower | (lower << UP))};
}

/// Waiting is tried only where the safe moves are few enough for a person to count.
std::optional<Plan> waitingPlan(const Geometry& geo, const Place& position, Bits threats,
                                Outcome goal) {
    constexpr int MAX_TO_COUNT = 12;
    const Bits lowest = goal == Outcome::WIN ? threats & ~squaresAbove(geo, threats) : 0;
    const Bits under = (threats | threatsOf(geo, position.mover, position.occupied)) >> UP;
    const Bits shut = position.occupied | under | squaresAbove(geo, under & geo.board);
    if ((goal == Outcome::WIN && lowest == 0) || countBits(geo.board & ~shut) > MAX_TO_COUNT ||
        !HabitTrial{geo, goal, 0}.beatsEveryDefence(position)) {
        return std::nullopt;
    }
    return Plan{Plan::Kind::WAIT, squaresIn(geo, lowest)};
}

// Pairing. The *leader* is to move, and the *follower* answers each move with its partner: the
// square on top or, for a *leftover*, another leftover.
//
//    c c c c c      c: claimed, so the follower is sure of it
//    . . . . .      .: the leader may have it
//    c c c l c      l: a leftover, of which the leader gets one in each pair
//    . . . x .
//    c l c o c
//    . x . x .
//
// These are the rules claimeven, baseinverse and aftereven, and the odd threat, of Victor Allis
// (1988). The solver's pairingBound is a faster and weaker form that gives only a number.

/// One way to pair the empty squares. Under a threat of the follower's that is not on a late row,
/// a column can be *flipped*: paired one square lower, since its top is never reached.
class Pairing {
public:
    Pairing(const Geometry& geo, const Place& position, Bits threats, Bits flips)
        : geo_(geo), empty_(~position.occupied & geo.board) {
        const Bits playable = playableSquares(geo, position.occupied);
        const Bits upperSquares = columnsOf(geo, flips) ^ geo.lateRows;
        leftovers_ = playable & upperSquares;
        claim_ = position.opponent() | (empty_ & upperSquares & ~playable);
        claimedThreats_ = threats & claim_;
        const Bits neverPlayed = squaresAbove(geo, claimedThreats_);
        claim_ &= ~neverPlayed;
        leaders_ = geo.board & ~(claim_ | neverPlayed);
    }

    std::optional<Plan> prove(Outcome goal) {
        Bits needed = lowestBit(claimedThreats_);
        everyLineIn(claim_, [&](Bits line) {
            if (needed == 0 || countBits(line & empty_) < countBits(needed)) needed = line & empty_;
            return true;
        });
        if (goal == Outcome::WIN && needed == 0) return std::nullopt;
        if (!everyLineIn(leaders_, [&](Bits line) { return comesTooLate(line) || split(line); })) {
            return std::nullopt;
        }
        while (leftovers_ != 0) pairTwoOf(leftovers_);

        Plan plan{Plan::Kind::PAIR, squaresIn(geo_, needed)};
        for (const Bits pair : swaps_) {
            const std::vector<Square> both = squaresIn(geo_, pair);
            plan.swaps.emplace_back(both[0], both[1]);
        }
        return plan;
    }

private:
    /// Whether `test` holds for each line that lies wholly in `squares`.
    template <class Test>
    bool everyLineIn(Bits squares, Test test) const {
        bool holds = true;
        const auto tryDirection = [&](int step) {
            for (Bits starts = holds ? lineStarts(geo_, squares, step) : 0; holds && starts != 0;
                 starts = withoutLowestBit(starts)) {
                Bits line = 0;
                for (int k = 0; k < geo_.toConnect; ++k) line |= lowestBit(starts) << (k * step);
                holds = test(line);
            }
        };
        forEachSidewaysStep(geo_, tryDirection);
        tryDirection(UP);
        return holds;
    }

    /// The leader's line needs a square above each one that a line of the follower's still lacks.
    bool comesTooLate(Bits line) const {
        return !everyLineIn(claim_, [&](Bits own) {
            const Bits lacking = own & empty_;
            return columnsOf(geo_, line & squaresAbove(geo_, lacking)) != columnsOf(geo_, lacking);
        });
    }

    /// The leader cannot have both leftovers of a pair, so pair two that lie in its line.
    bool split(Bits line) {
        if (std::ranges::any_of(swaps_, [&](Bits pair) { return (line & pair) == pair; })) {
            return true;
        }
        if (withoutLowestBit(line & leftovers_) == 0) return false;
        pairTwoOf(line & leftovers_);
        return true;
    }

    void pairTwoOf(Bits squares) {
        swaps_.push_back(lowestBit(squares) | lowestBit(withoutLowestBit(squares)));
        leftovers_ ^= swaps_.back();
    }

    const Geometry& geo_;
    Bits empty_;
    Bits leftovers_ = 0;
    Bits claim_ = 0;
    Bits claimedThreats_ = 0;
    Bits leaders_ = 0;
    std::vector<Bits> swaps_;
};

std::optional<Plan> pairingPlan(const Geometry& geo, const Place& position, Bits threats,
                                Outcome goal) {
    Bits flippable = threats & ~geo.lateRows;
    flippable &= ~squaresAbove(geo, flippable);
    // Every subset: subtracting 1 and masking counts down through the bits of `flippable` alone.
    for (Bits flips = flippable;; flips = (flips - 1) & flippable) {
        // Each flip adds or removes a leftover, and those must pair up.
        if ((countBits(flips) + position.empties) % 2 == 0) {
            if (auto plan = Pairing(geo, position, threats, flips).prove(goal)) return plan;
        }
        if (flips == 0) return std::nullopt;
    }
}

// Choosing among them.

/// The plainest plan whose rule starts after exactly so many threats, each of which is blocked.
std::optional<Plan> planAfter(int threatsFirst, const Board& board, const std::vector<int>& columns,
                              Outcome goal) {
    if (std::vector<int> line = shortestForcingLine(board, columns); !line.empty()) {
        return Plan{.line = std::move(line)};
    }
    const Geometry geo(board.rules());
    const Place position = positionOf(geo, board);
    const Bits safe = safeMoves(geo, position.occupied, lastMoversThreats(geo, position));
    std::optional<Plan> plainest;
    for (const int column : columns) {
        const Bits move = safe & columnMask(geo, column);
        if (move == 0) continue;
        const Place next = position.after(move);
        const Bits threats = lastMoversThreats(geo, next);
        // A block that fills the board leaves nothing to plan after it.
        const Bits block = next.empties > 1 ? threats & playableSquares(geo, next.occupied) : 0;
        if ((block != 0) != (threatsFirst > 0)) continue;
        std::optional<Plan> plan;
        if (block != 0) {
            const Board later = board.after(column).after(columnOf(geo, block));
            plan = planAfter(threatsFirst - 1, later, centreFirstColumns(later), goal);
            if (plan) plan->line.insert(plan->line.begin(), later.moves().back());
        } else {
            plan = fillingPlan(geo, next, threats);
            if (!plan) plan = waitingPlan(geo, next, threats, goal);
            if (!plan && next.empties > 1) plan = pairingPlan(geo, next, threats, goal);
        }
        if (!plan || (plainest && plainest->kind <= plan->kind)) continue;
        plan->line.insert(plan->line.begin(), column);
        plainest = std::move(plan);
    }
    return plainest;
}

/// With the defence to move. The first failure ends the search, so all that were `seen` hold.
bool winsWithin(const Board& board, const Plan& plan, int moves, std::set<Board::Grid>& seen) {
    if (board.isOver() || moves <= 0) return board.winner() && moves >= 0;
    if (!seen.insert(board.grid()).second) return true;
    return std::ranges::all_of(board.legalColumns(), [&](int defence) {
        const Board next = board.after(defence);
        const auto wins = [&](int at) { return winsWithin(next.after(at), plan, moves - 1, seen); };
        return std::ranges::all_of(movesOfPlan(next, plan), wins);
    });
}

}  // namespace

std::optional<Plan> findPlan(const Board& board, const std::vector<int>& columns, Outcome goal) {
    // More than this, with a rule on top, are too much to take in from one board.
    constexpr int MAX_THREATS_FIRST = 2;
    for (int threats = 0; threats <= MAX_THREATS_FIRST; ++threats) {
        if (std::optional<Plan> plan = planAfter(threats, board, columns, goal)) return plan;
    }
    return std::nullopt;
}

std::vector<int> movesOfPlan(const Board& board, const Plan& plan) {
    const Geometry geo(board.rules());
    const Place position = positionOf(geo, board);
    Bits moves = winningMoves(geo, position);
    if (moves == 0 && plan.kind == Plan::Kind::PAIR) {
        const Square played = board.lastMove().value();
        for (const auto& [one, other] : plan.swaps) {
            if (played == one || played == other) return {(played == one ? other : one).column};
        }
        return {played.column};
    }
    const bool fills = plan.kind == Plan::Kind::FILL;
    const Bits toFill = fills ? columnMask(geo, plan.squares.front().column) : 0;
    if (moves == 0) moves = movesOfHabit(geo, position, toFill);
    std::vector<int> columns;
    for (const Square square : squaresIn(geo, moves)) columns.push_back(square.column);
    return columns;
}

bool finishesWithin(Board board, const Plan& plan, int moves) {
    for (const int column : plan.line) board.drop(column);
    std::set<Board::Grid> seen;
    return winsWithin(board, plan, moves - ((static_cast<int>(plan.line.size()) + 1) / 2), seen);
}

std::vector<int> shortestForcingLine(const Board& board, const std::vector<int>& columns) {
    return ForcingSearch(board, false).shortest(columns);
}

std::vector<int> threatenedLine(const Board& board) {
    return ForcingSearch(board, true).shortest(centreFirstColumns(board));
}

bool hasForcingWin(const Board& board) {
    return !shortestForcingLine(board, board.legalColumns()).empty();
}

}  // namespace connect4
