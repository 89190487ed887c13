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

/// The text with a capital and a full stop.
std::string sentence(std::string text);

/// Throws BadInput, naming `what`, for anything but a whole number in the range.
template <class Integer>
Integer readInteger(std::string_view text, Integer least, Integer most, const std::string& what) {
    const std::optional<Integer> value = parseInteger<Integer>(text);
    if (value && *value >= least && *value <= most) return *value;
    throw BadInput(fmt::format("{} must be a whole number from {} to {}, not {}", what, least, most,
                               inQuotes(text)));
}

/// "1 move", "12 moves".
template <class Integer>
std::string counted(Integer count, const std::string& noun) {
    return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

/// "a", "a and b", "a, b and c".
template <class Items, class Name>
std::string listed(const Items& items, Name name, const char* lastJoin = " and ") {
    std::string text;
    std::size_t count = 0;
    for (const auto& item : items) {
        if (++count > 1) text += count == items.size() ? lastJoin : ", ";
        text += name(item);
    }
    return text;
}

}  // namespace connect4
