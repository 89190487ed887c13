// The symbols that people write in the squares of a board, and what each is likely to mean.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace connect4 {

/// One symbol for each square, with letters in capitals.
using Cells = std::u32string;

inline constexpr char32_t BLANK_CELL = ' ';
inline constexpr char32_t MINUS_ONE = U'−';

/// Never a disc.
inline constexpr std::u32string_view ALWAYS_EMPTY = U" ._-*·∙•□▫◻➖";
/// Empty if nothing above is and the counts allow it, the likeliest first.
inline constexpr std::u32string_view MAYBE_EMPTY = U"0⚪⬜○◯⚫⬛◼🔵🟦🔘EBO";
/// Of two kinds of disc, the earlier here is taken for Red.
inline constexpr std::u32string_view USUAL_DISCS =
    U"RX🔴🟥❌01●⚪⬜🟠🟧⚫⬛B2−Y🟡🟨O⭕○◯🔵🟦🟢🟩🟣🟪";

inline bool isOneOf(std::u32string_view symbols, char32_t symbol) {
    return symbols.find(symbol) != std::u32string_view::npos;
}

inline bool isUsualCell(char32_t cell) {
    return isOneOf(ALWAYS_EMPTY, cell) || isOneOf(MAYBE_EMPTY, cell) || isOneOf(USUAL_DISCS, cell);
}

inline bool isNumberCell(char32_t cell) {
    return (cell >= '0' && cell <= '9') || cell == MINUS_ONE;
}

/// A word that stands for one square: `x`, `'X'`, `[X]`, `-1.0`, `None`, `:red_circle:`, or
/// nothing.
std::optional<char32_t> cellOfWord(std::string_view word);

/// A square for each character, or for each `:shortcode:`.
Cells cellsOfRun(std::string_view run);

/// Each once, in the order in which they come.
Cells distinctIn(std::u32string_view cells);

/// For a message.
std::string shownCell(char32_t cell);

}  // namespace connect4
