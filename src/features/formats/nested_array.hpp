// Lists within lists, as programs print them, before anything is known of what they hold.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace connect4 {

inline constexpr int MAX_NESTING = 32;

constexpr bool partsWords(char c) {
    switch (c) {
        case ' ':
        case '\t':
        case '\n':
        case ',':
        case ';':
        case '/':
        case '|':
        case '"':
        case '\'':
        case '[':
        case ']':
        case '(':
        case ')':
        case '{':
        case '}': return true;
        default: return false;
    }
}

struct NestedArray {
    std::vector<int> shape;
    std::vector<std::string_view> words;
    /// Of each list inside the outermost.
    std::vector<int> innerLengths;
    /// Why it has no shape, if its lists differ in length.
    std::string unevenness;
    /// What follows the last bracket.
    std::string_view rest;
};

/// Notes the length of a list that has ended, and whether all on its level are as long.
void noteLength(NestedArray& array, std::size_t level, int length);

/// The text starts with a bracket. Throws BadInput.
NestedArray parseNested(std::string_view text);

}  // namespace connect4
