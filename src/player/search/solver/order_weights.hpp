// What each feature of a move adds to its place in the solver's order. They affect only speed.
// tools/tune_move_order.cpp fits them, and prints the rows below.
#pragma once

#include <array>
#include <cstdint>

namespace connect4::search {

/// move_order.hpp says how each is measured.
enum Feature : std::uint8_t {
    THREATS, GOOD_THREATS, THREAT_ONE_UP, THREAT_TWO_UP, THREATS_ON_OWN_ROWS, LOWEST_THREAT_ON_OWN_ROW,
    STACKED_THREATS, NEW_THREAT, FORCES_REPLY, REPLIES, PAIRING_DANGERS,
    UNDER_OWN_THREAT, TWO_UNDER_OWN_THREAT, TWO_UNDER_OPPONENT_THREAT, ON_OWN_DISC, ON_OWN_ROW,
    BOTTOM_ROW, SECOND_ROW, ROW_BELOW_TOP, TOP_ROW, MIDDLE_COLUMN, MIDDLE_THREE, MIDDLE_FIVE,
    OWN_LINES, OWN_LINES_BEGUN, OWN_LINES_IN_REACH, OWN_LINES_SOON, OWN_LINES_ABOVE,
    OPPONENT_LINES, OPPONENT_LINES_BEGUN, OPPONENT_LINES_HALF_DONE, OPPONENT_LINES_IN_REACH,
    NUM_FEATURES
};

/// A side that needs a win plays differently from one that needs to survive, so each feature has
/// a weight for each of these situations.
inline constexpr int NUM_SITUATIONS = 8;

constexpr int situationOf(int empties, int goal) {
    const bool needsWin = goal > 0;
    const bool movesLast = empties % 2 != 0;
    const int movesThatMatter = empties - 2 * (needsWin ? goal - 1 : -goal);
    return (movesThatMatter <= 12 ? 4 : 0) + (movesLast ? 2 : 0) + (needsWin ? 1 : 0);
}

using OrderWeights = std::array<std::array<int, NUM_SITUATIONS>, NUM_FEATURES>;

#define A(x) {x,x,x,x,x,x,x,x}
inline constexpr OrderWeights ORDER_WEIGHTS{{
A(0),A(24),A(48),A(40),A(8),A(8),A(48),A(-16),A(56),A(0),A(-2),
A(-96),A(0),A(0),A(0),A(0),A(-8),A(0),A(0),A(0),A(4),A(4),A(4),
A(2),A(2),A(1),A(0),A(0),A(2),A(1),A(2),A(1)
}};

}  // namespace connect4::search
