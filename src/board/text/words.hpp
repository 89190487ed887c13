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

constexpr char toUpper(char c) {
    return isLetter(c) ? static_cast<char>(toLower(c) - 'a' + 'A') : c;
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

/// A short excerpt that is safe to show, with `?` for each byte that is not printable ASCII. The
/// libraries use it so that they need no Unicode tables; the program has printable().
std::string asciiExcerpt(std::string_view text, std::size_t maxBytes = 40);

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
                   std::to_string(most) + ", not \"" + asciiExcerpt(text) + '"');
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
