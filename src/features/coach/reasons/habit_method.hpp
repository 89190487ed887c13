// The two methods that repeat one simple rule, called a habit here: filling a column, and waiting.
// One is proven by trying every defence against every move that its rule allows.
#pragma once

#include <unordered_map>

#include "features/coach/reasons/pairing_method.hpp"

namespace connect4::search {

struct ScrambledHash {
    template <class Bits>
    std::size_t operator()(Bits key) const {
        return scrambled(key);
    }
};

template <class Geometry>
class HabitTrial {
public:
    using Bits = Geometry::Bits;

    /// With no column to fill, the habit is to wait.
    HabitTrial(const Geometry& geo, Outcome goal, Bits columnToFill)
        : geo_(geo), goal_(goal), columnToFill_(columnToFill) {}

    /// The most moves that the opponent, who is to move, makes without losing at once; or nothing
    /// if the habit can fail.
    std::optional<int> longestDefence(const Position<Bits>& position) {
        if (position.empties == 0) return onDraw(0);
        if (++visits_ > MAX_VISITS || winningMoves(geo_, position) != 0) return std::nullopt;
        const Bits key = keyOf(geo_, position);
        if (const auto known = proven_.find(key); known != proven_.end()) return known->second;

        const Bits threats = threatsOf(geo_, position.opponent(), position.occupied);
        int longest = 0;
        for (Bits moves = safeMoves(geo_, position.occupied, threats); moves != 0;
             moves = withoutLowestBit(moves)) {
            const std::optional<int> rest = answer(position.after(lowestBit(moves)), threats);
            if (!rest) return std::nullopt;
            longest = std::max(longest, *rest + 1);
        }
        return proven_[key] = longest;
    }

    int visits() const { return visits_; }

private:
    static constexpr int MAX_VISITS = 3000;

    std::optional<int> onDraw(int moves) const {
        return goal_ == Outcome::WIN ? std::nullopt : std::optional(moves);
    }

    std::optional<int> answer(const Position<Bits>& position, Bits ownThreats) {
        if (position.empties == 0) return onDraw(0);
        const Bits playable = playableSquares(geo_, position.occupied);
        const Bits theirs = threatsOf(geo_, position.opponent(), position.occupied);
        const Bits underThreats = ((ownThreats & ~position.occupied) | theirs) >> UP;
        Bits moves = playable & theirs;
        if (moves == 0) moves = playable & (columnToFill_ != 0 ? columnToFill_ : ~underThreats);
        if (moves == 0) return std::nullopt;
        int longest = 0;
        for (; moves != 0; moves = withoutLowestBit(moves)) {
            const std::optional<int> rest = longestDefence(position.after(lowestBit(moves)));
            if (!rest) return std::nullopt;
            longest = std::max(longest, *rest);
        }
        return longest;
    }

    const Geometry& geo_;
    Outcome goal_;
    Bits columnToFill_;
    int visits_ = 0;
    std::unordered_map<Bits, int, ScrambledHash> proven_;
};

/// For the side that has just moved, and has these threats. Adds its work to `visits`.
template <class Geometry, class Bits>
std::optional<Method> fillingMethod(const Geometry& geo, const Position<Bits>& position,
                                    Bits threats, int& visits) {
    const Bits lower = lowestBit(threats & (threats >> UP));
    if (lower == 0) return std::nullopt;
    HabitTrial trial(geo, Outcome::WIN, columnsOf(geo, lower));
    const std::optional<int> longest = trial.longestDefence(position);
    visits += trial.visits();
    if (!longest) return std::nullopt;
    return Method{.kind = Method::Kind::FILL,
                  .squares = squaresIn(geo, lower | (lower << UP)),
                  .safeMoves = *longest};
}

/// The same for waiting, which is tried only where the safe moves are few enough to count.
template <class Geometry, class Bits>
std::optional<Method> waitingMethod(const Geometry& geo, const Position<Bits>& position,
                                    Bits threats, Outcome goal, int& visits) {
    constexpr int MAX_TO_COUNT = 12;
    if (goal == Outcome::WIN && threats == 0) return std::nullopt;
    const Bits under = (threats | threatsOf(geo, position.mover, position.occupied)) >> UP;
    const Bits free =
        geo.board & ~(position.occupied | under | squaresAbove(geo, under & geo.board));
    if (countBits(free) > MAX_TO_COUNT) return std::nullopt;
    HabitTrial trial(geo, goal, Bits{0});
    const std::optional<int> longest = trial.longestDefence(position);
    visits += trial.visits();
    if (!longest) return std::nullopt;
    const Bits lowest = goal == Outcome::WIN ? threats & ~squaresAbove(geo, threats) : 0;
    return Method{
        .kind = Method::Kind::WAIT, .squares = squaresIn(geo, lowest), .safeMoves = *longest};
}

}  // namespace connect4::search
