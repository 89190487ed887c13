#include "board/text/reading/table_header.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "board/text/reading/position_line.hpp"
#include "board/text/words.hpp"

namespace connect4 {
namespace {

constexpr auto POSITION_WORDS =
    std::to_array<std::string_view>({"position", "positions", "pos", "moves", "sequence", "move"});
constexpr auto SCORE_WORDS =
    std::to_array<std::string_view>({"score", "scores", "value", "eval", "expected", "result"});
constexpr std::string_view WORD_BREAKS = " \t,;|\"'_";

/// Empty cells count, and a separator inside quotes does not.
std::vector<std::string_view> cellsOf(std::string_view row, char separator) {
    if (separator == ' ') return split(row, " ");
    std::vector<std::string_view> cells;
    bool quoted = false;
    std::size_t start = 0;
    for (std::size_t at = 0; at <= row.size(); ++at) {
        if (at < row.size() && row[at] == '"') quoted = !quoted;
        if (at < row.size() && (quoted || row[at] != separator)) continue;
        cells.push_back(trimmed(row.substr(start, at - start), " \""));
        start = at + 1;
    }
    return cells;
}

/// The cell that is the earliest of these names.
std::optional<std::size_t> cellNamed(const std::vector<std::string_view>& cells,
                                     std::span<const std::string_view> names) {
    for (const std::string_view name : names) {
        const auto found = std::ranges::find(cells, name);
        if (found != cells.end()) return found - cells.begin();
    }
    return std::nullopt;
}

}  // namespace

bool isHeader(std::string_view text) {
    if (text.size() < 3 || isDigit(text.front())) return false;
    const std::string lower = lowerCase(text);
    const std::vector<std::string_view> words = split(lower, WORD_BREAKS);
    const bool namesAColumn = cellNamed(words, POSITION_WORDS) || cellNamed(words, SCORE_WORDS);
    return (lower.starts_with("sep=") && lower.size() <= 5) ||
           (namesAColumn && std::ranges::all_of(words, allLetters));
}

void dropBlanksAndHeaders(std::vector<TextLine>& lines) {
    std::erase_if(lines,
                  [](const TextLine& line) { return isBlank(line.text) || isHeader(line.text); });
}

TableHeader::TableHeader(std::string_view header) {
    const std::size_t first = header.find_first_of(",;\t|");
    if (first != std::string_view::npos) separator_ = header[first];
    const std::string lower = lowerCase(header);
    const std::vector<std::string_view> cells = cellsOf(lower, separator_);
    position_ = cellNamed(cells, POSITION_WORDS);
    score_ = cellNamed(cells, SCORE_WORDS);
    // Rows in the usual order need no help, and words with spaces between may be a mere title.
    const bool usual = position_ == 0U && cells.size() == (score_ ? 2U : 1U);
    if (usual || (separator_ == ' ' && !score_)) position_.reset();
}

std::string TableHeader::reduce(std::string_view row) const {
    if (!position_) return std::string(row);
    const std::vector<std::string_view> cells = cellsOf(row, separator_);
    if (*position_ >= cells.size()) return std::string(row);
    const std::string_view moves = cells[*position_].empty() ? "(empty)" : cells[*position_];
    const std::string_view score = score_ && *score_ < cells.size() ? cells[*score_] : "";
    // A sign keeps a score from being taken for a second move.
    return '"' + std::string(moves) + (allDigits(score) ? "\" +" : "\" ") + std::string(score);
}

}  // namespace connect4
