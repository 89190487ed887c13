#include "features/formats/csv.hpp"

#include "textui/text.hpp"

namespace connect4 {
namespace {

/// Moves quoted text to the cell, and returns whether its closing quote was met.
bool takeQuoted(std::string_view& line, std::string& cell) {
    while (true) {
        const std::size_t quote = line.find('"');
        cell += line.substr(0, quote);
        if (quote == std::string_view::npos) return false;
        line.remove_prefix(quote + 1);
        if (!line.starts_with('"')) return true;
        cell += '"';
        line.remove_prefix(1);
    }
}

}  // namespace

char csvSeparatorOf(std::string_view header) {
    std::string unquoted;
    bool quoted = false;
    for (const char c : header) {
        if (c == '"') quoted = !quoted;
        if (!quoted) unquoted += c;
    }
    if (unquoted.find('\t') != std::string::npos) return '\t';
    return std::ranges::count(unquoted, ';') > std::ranges::count(unquoted, ',') ? ';' : ',';
}

bool CsvRowParser::add(std::string_view line) {
    const std::string_view padding = separator_ == '\t' ? " " : " \t";
    while (true) {
        if (inQuotes_) {
            cells_.back() += '\n';
        } else {
            cells_.emplace_back();
            line.remove_prefix(std::min(line.find_first_not_of(padding), line.size()));
            inQuotes_ = line.starts_with('"');
            if (inQuotes_) line.remove_prefix(1);
        }
        const bool wasQuoted = inQuotes_;
        if (inQuotes_ && !takeQuoted(line, cells_.back())) return false;
        inQuotes_ = false;

        const std::size_t end = line.find(separator_);
        const std::string_view rest = trimmed(line.substr(0, end));
        if (wasQuoted && !rest.empty())
            throw BadInput("expected the end of the cell after its quote, not " + inQuotes(rest));
        cells_.back() += rest;
        if (end == std::string_view::npos) return true;
        line.remove_prefix(end + 1);
    }
}

std::string csvCell(std::string_view text) {
    std::string cell(text);
    const std::string_view content = trimmed(text, " \t\r\n");
    const bool isNumber = text.find_first_of("+-") == 0 && text.size() > 1 &&
                          text.find_first_not_of("0123456789.", 1) == std::string_view::npos;
    if (content.find_first_of("=+-@") == 0 && !isNumber) cell.insert(0, "'");
    if (cell.find_first_of(",;\t\"\r\n") == std::string::npos && content.size() == text.size())
        return cell;
    std::string quoted = "\"";
    for (const char c : cell) quoted.append(c == '"' ? 2 : 1, c);
    return quoted + '"';
}

std::string csvLine(const std::vector<std::string>& cells) {
    std::string line;
    for (std::size_t i = 0; i < cells.size(); ++i) line += (i > 0 ? "," : "") + csvCell(cells[i]);
    return line;
}

}  // namespace connect4
