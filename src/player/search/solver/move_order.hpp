// Which move the solver tries first. The aim is not the best move but the smallest proof, so the
// weights affect only speed. tools/tune_move_order.cpp fits them, and prints the rows below.
#pragma once

#include <array>
#include <cstdint>

#include "player/search/bits/position.hpp"

namespace connect4::search {

/// MoveRating says how each is measured.
enum Feature : std::uint8_t {
    GOOD_THREATS,
    THREAT_ONE_UP,
    THREAT_TWO_UP,
    STACKED_THREATS,
    REPLIES,
    UNDER_OWN_THREAT,
    ON_OWN_DISC,
    ON_OWN_ROW,
    TOP_ROW,
    MIDDLE_COLUMN,
    MIDDLE_THREE,
    EDGE_COLUMN,
    OWN_LINES,
    OWN_LINES_BEGUN,
    OWN_LINES_SOON,
    OPPONENT_LINES,
    OPPONENT_LINES_BEGUN,
    NUM_FEATURES
};

/// A side that needs a win plays differently from one that needs to survive, so each feature has
/// a weight for each of these situations.
inline constexpr int NUM_SITUATIONS = 8;

/// The further the goal is from a draw, the sooner it is met or missed.
constexpr int distanceFromDraw(int goal) {
    return goal > 0 ? goal - 1 : -goal;
}

/// Within this many plies, the goal is met or missed.
constexpr int horizonOf(int empties, int goal) {
    return empties - 2 * distanceFromDraw(goal);
}

constexpr bool isNearTheEnd(int empties, int goal) {
    return horizonOf(empties, goal) <= 12;
}

constexpr int situationOf(int empties, int goal) {
    const bool needsWin = goal > 0;
    const bool movesLast = empties % 2 != 0;
    return (isNearTheEnd(empties, goal) ? 4 : 0) + (movesLast ? 2 : 0) + (needsWin ? 1 : 0);
}

using OrderWeights = std::array<std::array<int, NUM_SITUATIONS>, NUM_FEATURES>;

inline constexpr OrderWeights ORDER_WEIGHTS{{
    {84, 68, 81, 88, 60, 50, 32, 65},               // GOOD_THREATS
    {85, 95, 120, 107, 78, 85, 44, 113},            // THREAT_ONE_UP
    {51, 60, 20, 51, 61, 43, 44, 85},               // THREAT_TWO_UP
    {58, 50, 47, 26, 60, 86, 91, 12},               // STACKED_THREATS
    {-59, -22, -44, -20, -80, -26, -66, -27},       // REPLIES
    {-131, -162, -119, -120, -30, -109, -77, -85},  // UNDER_OWN_THREAT
    {16, 53, -10, 44, -14, 5, -51, 19},             // ON_OWN_DISC
    {7, -16, 44, 58, -41, -45, 25, 61},             // ON_OWN_ROW
    {-31, 54, 25, 27, 37, 8, 60, 37},               // TOP_ROW
    {51, 30, 60, 24, 17, -12, 21, 25},              // MIDDLE_COLUMN
    {46, 20, 36, -8, 17, 13, 7, -16},               // MIDDLE_THREE
    {-9, -9, -9, -9, -5, -5, -5, -5},               // EDGE_COLUMN
    {19, -12, 5, 46, 11, 18, -37, -20},             // OWN_LINES
    {57, 51, 44, -2, 28, -12, 43, 30},              // OWN_LINES_BEGUN
    {47, 17, 46, 27, 10, -14, 21, -15},             // OWN_LINES_SOON
    {12, 15, 28, -27, 7, -10, 32, 27},              // OPPONENT_LINES
    {53, 5, 54, 48, 64, 1, 3, -37},                 // OPPONENT_LINES_BEGUN
}};

/// For boards that are wide and low.
inline constexpr OrderWeights LOW_ORDER_WEIGHTS{{
    {66, 88, 31, 142, 31, 19, 73, 90},              // GOOD_THREATS
    {75, 91, 141, 77, 59, 145, 94, 101},            // THREAT_ONE_UP
    {37, 36, 17, -52, 72, 38, 40, 59},              // THREAT_TWO_UP
    {114, 76, 63, -36, 82, 60, 94, 45},             // STACKED_THREATS
    {-65, -41, -61, -30, -127, -49, -123, -31},     // REPLIES
    {-172, -155, -64, -153, 21, -102, -120, -107},  // UNDER_OWN_THREAT
    {41, 120, 21, 56, -13, 34, -47, -48},           // ON_OWN_DISC
    {10, -7, 10, 75, -18, -84, -76, 70},            // ON_OWN_ROW
    {-36, 37, -12, -14, -23, 40, 35, 23},           // TOP_ROW
    {26, 39, 50, -9, 30, -16, 96, 72},              // MIDDLE_COLUMN
    {66, 31, 70, 9, -17, 82, 23, -55},              // MIDDLE_THREE
    {-23, -62, -4, 24, 22, 6, -31, -7},             // EDGE_COLUMN
    {-9, -12, 22, 63, -14, 50, -37, -35},           // OWN_LINES
    {71, 118, 6, 43, 80, -20, 48, 49},              // OWN_LINES_BEGUN
    {43, -16, 85, 23, 55, 25, -20, 8},              // OWN_LINES_SOON
    {42, 41, 16, -32, 33, -48, 61, 23},             // OPPONENT_LINES
    {52, -46, 68, 64, 107, 44, 57, 37},             // OPPONENT_LINES_BEGUN
}};

constexpr const OrderWeights& orderWeightsFor(int columns, int rows) {
    return columns >= 8 && rows <= 5 ? LOW_ORDER_WEIGHTS : ORDER_WEIGHTS;
}

}  // namespace connect4::search

CONNECT4_BEGIN_PATH_CODE
namespace connect4::search::inline CONNECT4_PATH {

/// Rates the moves of one node as a weighted sum of features.
template <class Lanes, class Geometry>
class MoveRating {
public:
    using Bits = Geometry::Bits;
    using Word = Lanes::Word;
    using Number = Lanes::Number;

    MoveRating(const Geometry& geo, const Node<Bits>& node, const OrderWeights& weights, int goal)
        : geo_(geo),
          node_(node),
          weights_(weights),
          situation_(situationOf(node.position.empties, goal)),
          nearTheEnd_(isNearTheEnd(node.position.empties, goal) && node.position.empties <= 22) {}

    Number of(const MoveEffects<Word>& effects) const {
        const Number cheap = ofThreats(effects) + ofSquare(effects.move);
        return nearTheEnd_ ? cheap : cheap + ofLines(effects.move);
    }

private:
    Number each(Feature feature, Word squares) const {
        return Lanes::times(Lanes::count(squares), weights_[feature][situation_]);
    }

    Number ifAny(Feature feature, Word squares) const {
        return whereAny(squares, Number{} + weights_[feature][situation_], Number{});
    }

    Number ofThreats(const MoveEffects<Word>& effects) const {
        const Word playable = playableSquares(geo_, effects.occupied);
        // A threat above one of the opponent's seldom comes into play.
        const Word good = effects.threats & ~squaresAbove(geo_, node_.opponentThreats);
        return each(GOOD_THREATS, good) + ifAny(THREAT_ONE_UP, good & (playable << UP)) +
               ifAny(THREAT_TWO_UP, good & (playable << 2 * UP)) +
               ifAny(STACKED_THREATS, good & (good << UP)) + each(REPLIES, effects.replies);
    }

    Number ofSquare(Word move) const {
        return ifAny(UNDER_OWN_THREAT, move & (node_.ownThreats >> UP)) +
               ifAny(ON_OWN_DISC, move & (node_.position.mover << UP)) +
               ifAny(ON_OWN_ROW, move & moversRows(geo_, node_.position.empties)) +
               ifAny(TOP_ROW, move & (geo_.bottom << (geo_.rows - 1))) +
               ifAny(MIDDLE_COLUMN, move & geo_.middle) +
               ifAny(MIDDLE_THREE, move & widened(geo_, geo_.middle)) +
               ifAny(EDGE_COLUMN,
                     move & (columnMask(geo_, 0) | columnMask(geo_, geo_.columns - 1)));
    }

    /// Counts the sideways lines through the move that are still open to one side. The directions
    /// share one bitboard, so two lines with the same first square count once.
    Number ofLines(Word move) const {
        const Bits mover = node_.position.mover;
        const Bits opponent = node_.position.opponent();
        const Bits empty = geo_.board & ~node_.position.occupied;
        const Bits playable = playableSquares(geo_, node_.position.occupied);
        const Bits soon = empty & (playable | playable << UP);

        Word own{};
        Word ownBegun{};
        Word ownSoon{};
        Word opponents{};
        Word opponentsBegun{};
        forEachSidewaysStep(geo_, [&](int step) {
            const Word through = linesThrough(geo_, move, step);
            const Word mine = through & lineStarts(geo_, mover | empty, step);
            const Word theirs = through & lineStarts(geo_, opponent | empty, step);
            const Bits begun = ~lineStarts(geo_, empty, step);
            own |= mine;
            ownBegun |= mine & begun;
            ownSoon |= through & lineStarts(geo_, mover | soon, step);
            opponents |= theirs;
            opponentsBegun |= theirs & begun;
        });
        return each(OWN_LINES, own) + each(OWN_LINES_BEGUN, ownBegun) +
               each(OWN_LINES_SOON, ownSoon) + each(OPPONENT_LINES, opponents) +
               each(OPPONENT_LINES_BEGUN, opponentsBegun);
    }

    const Geometry& geo_;
    const Node<Bits>& node_;
    const OrderWeights& weights_;
    int situation_;
    /// On a full board, the lines then cost more to count than they save.
    bool nearTheEnd_;
};

}  // namespace connect4::search::inline CONNECT4_PATH
CONNECT4_END_PATH_CODE
