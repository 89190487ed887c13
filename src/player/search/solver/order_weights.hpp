// What each feature of a move adds to its place in the solver's order. They affect only speed.
// tools/tune_move_order.cpp fits them, and prints the rows below.
#pragma once

#include <array>
#include <cstdint>

namespace connect4::search {

/// move_order.hpp says how each is measured.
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

constexpr int situationOf(int empties, int goal) {
    const bool needsWin = goal > 0;
    const bool movesLast = empties % 2 != 0;
    const int movesThatMatter = empties - 2 * (needsWin ? goal - 1 : -goal);
    return (movesThatMatter <= 12 ? 4 : 0) + (movesLast ? 2 : 0) + (needsWin ? 1 : 0);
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
    {19, -12, 5, 46, 11, 18, -37, -20},             // OWN_LINES
    {57, 51, 44, -2, 28, -12, 43, 30},              // OWN_LINES_BEGUN
    {47, 17, 46, 27, 10, -14, 21, -15},             // OWN_LINES_SOON
    {12, 15, 28, -27, 7, -10, 32, 27},              // OPPONENT_LINES
    {53, 5, 54, 48, 64, 1, 3, -37},                 // OPPONENT_LINES_BEGUN
}};

}  // namespace connect4::search
