#include "textui/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>

namespace connect4 {
namespace {

/// The length in bytes of the first character, or a negative number if it is not UTF-8.
utf8proc_ssize_t decodeFirst(std::string_view text, utf8proc_int32_t& character) {
    return utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                            std::ssize(text), &character);
}

bool isUnsafeToShow(char32_t c) {
    const bool reordersText = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069) ||
                              c == 0x200E || c == 0x200F || c == 0x061C;
    return reordersText || c == REPLACEMENT_CHARACTER ||
           utf8proc_category(static_cast<utf8proc_int32_t>(c)) == UTF8PROC_CATEGORY_CC;
}

}  // namespace

char32_t takeCharacter(std::string_view& text) {
    utf8proc_int32_t character = 0;
    const utf8proc_ssize_t length = decodeFirst(text, character);
    text.remove_prefix(length > 0 ? length : 1);
    return length > 0 ? static_cast<char32_t>(character) : REPLACEMENT_CHARACTER;
}

void appendCharacter(std::string& text, char32_t character) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    const utf8proc_ssize_t length =
        utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), bytes.data());
    text.append(bytes.begin(), bytes.begin() + length);
}

bool isUtf8(std::string_view text) {
    for (utf8proc_int32_t character = 0; !text.empty();) {
        const utf8proc_ssize_t length = decodeFirst(text, character);
        if (length <= 0) return false;
        text.remove_prefix(length);
    }
    return true;
}

int widthOf(char32_t character) {
    return utf8proc_charwidth(static_cast<utf8proc_int32_t>(character));
}

int widthOf(std::string_view text) {
    int width = 0;
    while (!text.empty()) width += widthOf(takeCharacter(text));
    return width;
}

std::string printable(std::string_view text, std::size_t maxCharacters) {
    std::string safe;
    for (std::size_t count = 0; count < maxCharacters && !text.empty(); ++count) {
        const char32_t character = takeCharacter(text);
        if (character == '\t') {
            safe += ' ';
        } else {
            appendCharacter(safe, isUnsafeToShow(character) ? U'?' : character);
        }
    }
    return text.empty() ? safe : safe + "...";
}

std::string inQuotes(std::string_view text) {
    return '"' + printable(text) + '"';
}

std::string shellWord(const std::string& text) {
    const bool isPlain = !text.empty() && std::ranges::all_of(text, [](char c) {
        return isLetter(c) || isDigit(c) || std::string_view("./_-:").find(c) != std::string::npos;
    });
    if (isPlain) return text;
    std::string quoted;
    for (const char c : text) quoted += c == '\'' ? "'\\''" : std::string{c};
    return '\'' + quoted + '\'';
}

std::string sentence(std::string text) {
    if (!text.empty()) text[0] = toUpper(text[0]);
    return text + '.';
}

}  // namespace connect4
