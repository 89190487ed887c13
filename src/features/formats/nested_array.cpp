#include "features/formats/nested_array.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "textui/text.hpp"

namespace connect4 {
namespace {

/// Takes an entry off the front of the text, and unwraps `Some(Red)`, `np.int64(1)` or `Cell::Red`.
std::string_view takeEntry(std::string_view& text) {
    const char first = text.front();
    std::size_t taken = partsWords(first) ? std::min(text.find(first, 1), text.size() - 1) + 1
                                          : std::ranges::find_if(text, partsWords) - text.begin();
    std::string_view entry = text.substr(0, taken);
    if (isLetter(first) && text.substr(taken).starts_with('(')) {
        const std::size_t close = text.find_first_of("()[]", taken + 1);
        if (close != std::string_view::npos && text[close] == ')') {
            entry = text.substr(taken + 1, close - taken - 1);
            taken = close + 1;
        }
    }
    text.remove_prefix(taken);
    const bool isName = !entry.empty() && isLetter(entry.front()) && isLetter(entry.back());
    const std::size_t scope = entry.find_last_of(".:");
    return isName && scope != std::string_view::npos && scope > 1 ? entry.substr(scope + 1) : entry;
}

/// The length of a comment in the manner of C at the front of the text, or else 1.
std::size_t lengthOfGap(std::string_view text) {
    const std::string_view end = text.starts_with("//") ? "\n" : text.starts_with("/*") ? "*/" : "";
    const std::size_t at = end.empty() ? std::string_view::npos : text.find(end, 2);
    return at == std::string_view::npos ? 1 : at + end.size();
}

}  // namespace

void noteLength(NestedArray& array, std::size_t level, int length) {
    std::vector<int>& shape = array.shape;
    shape.resize(std::max(shape.size(), level + 1), -1);
    if (shape[level] >= 0 && shape[level] != length && array.unevenness.empty())
        array.unevenness =
            fmt::format("one row has {} entries, and another has {}", shape[level], length);
    shape[level] = length;
    if (level == 1) array.innerLengths.push_back(length);
}

NestedArray parseNested(std::string_view text) {
    NestedArray array;
    std::vector<int> lengths;
    do {
        if (text.empty()) throw BadInput("a bracket is never closed");
        const char c = text.front();
        if (c == '[' || c == '{' || c == '(') {
            if (!lengths.empty()) ++lengths.back();
            if (std::ssize(lengths) == MAX_NESTING)
                throw BadInput(fmt::format("it is nested more than {} deep", MAX_NESTING));
            lengths.push_back(0);
        } else if (c == ']' || c == '}' || c == ')') {
            noteLength(array, lengths.size() - 1, lengths.back());
            lengths.pop_back();
        } else if (c == '"' || c == '\'' || !partsWords(c)) {
            array.words.push_back(takeEntry(text));
            ++lengths.back();
            continue;
        }
        text.remove_prefix(lengthOfGap(text));
    } while (!lengths.empty());
    array.rest = text.starts_with(')') || text.find('=') != std::string_view::npos ? "" : text;
    return array;
}

}  // namespace connect4
