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

inline constexpr OrderWeights ORDER_WEIGHTS{{
    {   4,  45,  36,  59,  54,  20, -20,  27},  // THREATS
    {  62,  37,  34,  45,  16,  35,  52,  50},  // GOOD_THREATS
    {  72,  81,  82, 100,  67,  56,  34,  98},  // THREAT_ONE_UP
    {  37,  59,  34,  34,  47,  42,  54,  91},  // THREAT_TWO_UP
    {  49,  -5,  -1,  34,  28,  22, -10, -19},  // THREATS_ON_OWN_ROWS
    {   9, -50,  33,  17, -24,  -1,  12, -25},  // LOWEST_THREAT_ON_OWN_ROW
    {  60,  28,  37,   1,  44,  59,  64,   1},  // STACKED_THREATS
    {  -5,  -6,  15,   2,  -6,  24,  18,  -5},  // NEW_THREAT
    {  58,  27,  38,  11,  58,  27,  48,  22},  // FORCES_REPLY
    { -62, -32, -64, -27, -66, -38, -65, -25},  // REPLIES
    {  -5,  -6, -33, -22,  -2, -13, -29,  -8},  // PAIRING_DANGERS
    {-120,-140,-110,-121, -35, -76, -85, -82},  // UNDER_OWN_THREAT
    { -16,  39,   8, -18,   5,  25,  31, -13},  // TWO_UNDER_OWN_THREAT
    {  17,  47,   4, -21,  27, -16, -83,  -7},  // TWO_UNDER_OPPONENT_THREAT
    {  12,  38,  -4,  56,  -6,   8, -44,  46},  // ON_OWN_DISC
    { -14, -11,  68,  40, -41, -38,  17,  68},  // ON_OWN_ROW
    { -22, -39, -10,  14, -32, -32,   8,  50},  // BOTTOM_ROW
    {   9,   3, -30,   6, -28,   9,  10, -14},  // SECOND_ROW
    {  20,   1,  11,   5,   7,   1, -55,  21},  // ROW_BELOW_TOP
    { -22,  35,  28,  10,  33,   4,  39,  27},  // TOP_ROW
    {  46,  32,  84,  22,  12,  -8,  21,   4},  // MIDDLE_COLUMN
    {  28,  -8,  40, -24,  16,  23,  -2,   0},  // MIDDLE_THREE
    { -16,  41,  -4,   5,  22,  -7,   5,   7},  // MIDDLE_FIVE
    {   5,   3,   3,  45,  -1,  40, -15,  -8},  // OWN_LINES
    {  63,  60,  32,  14,  22, -18,  39,  34},  // OWN_LINES_BEGUN
    {  21, -21,  -5,  24,  25, -15,   9, -13},  // OWN_LINES_IN_REACH
    {  33,   9,  48,  27,  20, -10,   1,   3},  // OWN_LINES_SOON
    {  -8, -10,  -3, -11,  15, -25,   6,  -9},  // OWN_LINES_ABOVE
    {  14,  17,  18, -26,  14,  -8,  24,  25},  // OPPONENT_LINES
    {  39,  -2,  34,  44,  28,  22,   6, -26},  // OPPONENT_LINES_BEGUN
    {  49, -18,  24,   6,  43,   2,  18,   4},  // OPPONENT_LINES_HALF_DONE
    {  25,   3,  25,  21,  10, -23,  19,  -7},  // OPPONENT_LINES_IN_REACH
}};

}  // namespace connect4::search
