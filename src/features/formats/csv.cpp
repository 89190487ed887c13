#include "features/formats/csv.hpp"

#include <algorithm>
#include <optional>

#include "textui/text.hpp"

namespace connect4 {
namespace {

bool isPlainNumber(std::string_view text) {
    if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
    const std::size_t point = text.find('.');
    return allDigits(text.substr(0, point)) &&
           (point == std::string_view::npos || allDigits(text.substr(point + 1)));
}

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

std::vector<CsvRow> readCsv(std::istream& in) {
    LineReader reader(in, MAX_FILE_BYTES);
    FileSize size;
    const auto nextLine = [&] {
        std::optional<TextLine> line = reader.next();
        if (line && line->tooLong) throw line->error("the line is too long");
        if (line) size.add(*line);
        return line;
    };
    std::vector<CsvRow> rows;
    std::optional<char> separator;
    while (const std::optional<TextLine> first = nextLine()) {
        const std::string& text = first->text;
        if (trimmed(text, " \t,;").empty()) continue;
        if (!separator && text.size() == 5 && text.starts_with("sep=")) {
            separator = text.back();
            continue;
        }
        if (!separator) separator = csvSeparatorOf(text);
        CsvRowParser row(*separator);
        try {
            for (std::optional<TextLine> line = first; !row.add(line->text);) {
                line = nextLine();
                if (!line) throw BadInput("a quote is never closed");
            }
        } catch (const BadInput& error) {
            throw first->error(error.what());
        }
        rows.push_back({first->number, row.cells()});
    }
    return rows;
}

std::string csvCell(std::string_view text) {
    std::string cell(text);
    const std::string_view content = trimmed(text, " \t\r\n");
    const bool startsFormula = content.find_first_of("=+-@") == 0;
    if (startsFormula && !isPlainNumber(text)) cell.insert(0, "'");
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
