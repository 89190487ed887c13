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
    {  68,  57,  71,  72,  63,  55,  48,  57},  // GOOD_THREATS
    {  70,  86, 101, 109,  87,  53,  38,  98},  // THREAT_ONE_UP
    {  27,  56,  14,  37,  64,  40,  62,  94},  // THREAT_TWO_UP
    {  60,  38,  51,  11,  51,  73,  74,   4},  // STACKED_THREATS
    { -63, -25, -56, -21, -81, -40, -66, -23},  // REPLIES
    {-132,-135,-123,-121, -37, -90,-100, -91},  // UNDER_OWN_THREAT
    {   2,  46,  -8,  51,  -4,   2, -60,  49},  // ON_OWN_DISC
    {   0, -14,  52,  45, -39, -36,  12,  64},  // ON_OWN_ROW
    { -44,  44,  40,  18,  35,   3,  47,  31},  // TOP_ROW
    {  51,  39,  72,  16,  10,   1,  23,  -4},  // MIDDLE_COLUMN
    {  32,   5,  23, -18,  10,  10,   8,  -5},  // MIDDLE_THREE
    {  11, -11,   9,  45,   5,  33, -20, -15},  // OWN_LINES
    {  56,  57,  43,   5,  27, -23,  31,  30},  // OWN_LINES_BEGUN
    {  43,   5,  37,  14,  12, -24,  18,  -9},  // OWN_LINES_SOON
    {  20,  18,  23, -25,   7, -12,  34,  22},  // OPPONENT_LINES
    {  67,  -2,  53,  47,  64,  21,  -8, -22},  // OPPONENT_LINES_BEGUN
}};

}  // namespace connect4::search
