// Pairing, as a person can follow it. The *leader* is to move, and the *follower* answers each
// move with its partner: the square on top or, for a *leftover*, another leftover.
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
#pragma once

#include "features/coach/reasons/plan.hpp"
#include "player/search/bits/position.hpp"

namespace connect4::search {

template <class Geometry>
std::vector<Square> squaresIn(const Geometry& geo, typename Geometry::Bits bits) {
    std::vector<Square> squares;
    for (; bits != 0; bits = withoutLowestBit(bits)) {
        const int index = countBits(lowestBit(bits) - 1);
        squares.push_back({index / geo.stride, index % geo.stride});
    }
    return squares;
}

/// One way to pair the empty squares. Under a threat of the follower's that is not on a late row,
/// a column can be *flipped*: paired one square lower, since its top is never reached.
template <class Geometry>
class Pairing {
public:
    using Bits = Geometry::Bits;

    Pairing(const Geometry& geo, const Position<Bits>& position, Bits threats, Bits flips)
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

    std::optional<Method> prove(Outcome goal) {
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

        Method method{Method::Kind::PAIR, squaresIn(geo_, needed)};
        for (const Bits pair : swaps_) {
            const std::vector<Square> both = squaresIn(geo_, pair);
            method.swaps.emplace_back(both[0], both[1]);
        }
        return method;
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

/// A pairing with which the side that has just moved, and has these threats, reaches its goal.
template <class Geometry, class Bits>
std::optional<Method> pairingMethod(const Geometry& geo, const Position<Bits>& position,
                                    Bits threats, Outcome goal) {
    Bits flippable = threats & ~geo.lateRows & ~playableSquares(geo, position.occupied);
    flippable &= ~squaresAbove(geo, flippable);
    // Every subset: subtracting 1 and masking counts down through the bits of `flippable` alone.
    for (Bits flips = flippable;; flips = (flips - 1) & flippable) {
        // Each flip adds or removes a leftover, and those must pair up.
        if ((countBits(flips) + position.empties) % 2 == 0) {
            if (auto method = Pairing(geo, position, threats, flips).prove(goal)) return method;
        }
        if (flips == 0) return std::nullopt;
    }
}

}  // namespace connect4::search
