// Text that people type or read. It is always UTF-8.
#pragma once

#include <fmt/format.h>

#include <cstddef>
#include <string>
#include <string_view>

#include "board/text/words.hpp"

namespace connect4 {

/// Stands for a byte that is not UTF-8.
inline constexpr char32_t REPLACEMENT_CHARACTER = 0xFFFD;

/// Removes and returns the first character. The text must not be empty.
char32_t takeCharacter(std::string_view& text);
void appendCharacter(std::string& text, char32_t character);
bool isUtf8(std::string_view text);

/// How many cells of a terminal it takes: 0 for an accent, 2 for a Chinese character.
int widthOf(char32_t character);
int widthOf(std::string_view text);

/// The text made safe to show: short, and with `?` for anything that could control a terminal.
std::string printable(std::string_view text, std::size_t maxCharacters = 40);

/// printable(), in quotation marks.
std::string inQuotes(std::string_view text);

/// The text as one word of a shell's command, in quotes if it needs them.
std::string shellWord(const std::string& text);

/// The text with a capital and a full stop.
std::string sentence(std::string text);

/// "1 move", "12 moves".
template <class Integer>
std::string counted(Integer count, const std::string& noun) {
    return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

}  // namespace connect4
