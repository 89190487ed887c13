// Small tools for text that people have typed. They treat only ASCII as letters, in any locale.
#pragma once

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "board/text/bad_input.hpp"

namespace connect4 {

constexpr bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

constexpr bool isUpper(char c) {
    return c >= 'A' && c <= 'Z';
}

constexpr bool isLetter(char c) {
    return isUpper(c) || (c >= 'a' && c <= 'z');
}

constexpr char toLower(char c) {
    return isUpper(c) ? static_cast<char>(c - 'A' + 'a') : c;
}

inline bool allDigits(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, isDigit);
}

inline bool allLetters(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, isLetter);
}

std::string lowerCase(std::string_view text);

std::string_view trimmed(std::string_view text, std::string_view characters = " \t");

/// The pieces between separators, without the empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// The text made safe to show: short, and with `?` for anything that could control a terminal.
std::string printable(std::string_view text, std::size_t mostCharacters = 40);

/// printable(), in quotation marks.
std::string inQuotes(std::string_view text);

/// Nothing unless the whole text is a number that fits the type.
template <class Integer>
std::optional<Integer> parseInteger(std::string_view text) {
    if (text.starts_with('+') && allDigits(text.substr(1))) text.remove_prefix(1);
    Integer value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return value;
}

/// Throws BadInput, naming `what`, for anything but a whole number in the range.
template <class Integer>
Integer readInteger(std::string_view text, Integer least, Integer most, const std::string& what) {
    const std::optional<Integer> value = parseInteger<Integer>(text);
    if (value && *value >= least && *value <= most) return *value;
    throw BadInput(what + " must be a whole number from " + std::to_string(least) + " to " +
                   std::to_string(most) + ", not " + inQuotes(text));
}

/// Removes and returns the first character of UTF-8 text. A stray byte is taken alone, as
/// STRAY_BYTE plus its value.
char32_t takeCharacter(std::string_view& text);
inline constexpr char32_t STRAY_BYTE = 0xDC00;

void appendCharacter(std::string& text, char32_t character);

}  // namespace connect4
