#include "board/text/words.hpp"

#include <array>
#include <bit>

namespace connect4 {
namespace {

constexpr unsigned CONTINUATION = 0x80;
constexpr unsigned PAYLOAD = 0x3F;
/// The least character that needs this many bytes of UTF-8.
constexpr std::array<char32_t, 5> LEAST_OF_LENGTH{0, 0, 0x80, 0x800, 0x10000};

bool isSurrogate(char32_t c) {
    return c >= 0xD800 && c <= 0xDFFF;
}

bool isUnsafe(char32_t c) {
    const bool control = c < ' ' || (c >= 0x7F && c < 0xA0);
    const bool reordersText = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069) ||
                              c == 0x200E || c == 0x200F || c == 0x061C;
    return control || reordersText || isSurrogate(c);
}

}  // namespace

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), toLower);
    return lower;
}

std::string_view trimmed(std::string_view text, std::string_view characters) {
    text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
    return text.substr(0, text.find_last_not_of(characters) + 1);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    while (!text.empty()) {
        const std::string_view piece = text.substr(0, text.find_first_of(separators));
        if (!piece.empty()) pieces.push_back(piece);
        text.remove_prefix(std::min(piece.size() + 1, text.size()));
    }
    return pieces;
}

std::string printable(std::string_view text, std::size_t mostCharacters) {
    std::string safe;
    for (std::size_t count = 0; count < mostCharacters && !text.empty(); ++count) {
        const char32_t character = takeCharacter(text);
        if (character == '\t') {
            safe += ' ';
        } else {
            appendCharacter(safe, isUnsafe(character) ? U'?' : character);
        }
    }
    return text.empty() ? safe : safe + "...";
}

std::string inQuotes(std::string_view text) {
    return '"' + printable(text) + '"';
}

char32_t takeCharacter(std::string_view& text) {
    const auto first = static_cast<unsigned char>(text.front());
    const auto length = static_cast<std::size_t>(std::countl_one(first));
    text.remove_prefix(1);
    if (length == 0) return first;
    if (length == 1 || length > 4 || length - 1 > text.size()) return STRAY_BYTE + first;

    char32_t character = first & (0x7FU >> length);
    for (const char next : text.substr(0, length - 1)) {
        const auto byte = static_cast<unsigned char>(next);
        if ((byte & ~PAYLOAD) != CONTINUATION) return STRAY_BYTE + first;
        character = character << 6 | (byte & PAYLOAD);
    }
    if (character < LEAST_OF_LENGTH[length] || character > 0x10FFFF || isSurrogate(character)) {
        return STRAY_BYTE + first;
    }
    text.remove_prefix(length - 1);
    return character;
}

void appendCharacter(std::string& text, char32_t character) {
    int length = 4;
    while (character < LEAST_OF_LENGTH[length]) --length;
    const unsigned lead = length == 1 ? 0 : 0xFF00U >> length;
    text += static_cast<char>(lead | character >> (6 * (length - 1)));
    for (int rest = length - 2; rest >= 0; --rest) {
        text += static_cast<char>(CONTINUATION | (character >> (6 * rest) & PAYLOAD));
    }
}

}  // namespace connect4
