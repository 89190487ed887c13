#include "textui/storage/line_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "textui/text.hpp"

namespace connect4 {

BadInput TextLine::error(const std::string& cause) const {
    return BadInput(cause).within(fmt::format("line {}", number));
}

std::string LineReader::tooLongMessage(std::size_t maxLineBytes) {
    return fmt::format("the line is longer than {} bytes", maxLineBytes);
}

std::optional<TextLine> LineReader::next() {
    while (!isComplete_ && !ended_) readByte();
    if (!std::exchange(isComplete_, false)) return std::nullopt;
    const std::string& bytes = written_ = std::exchange(current_, {});
    TextLine line{++lines_, "", bytes.size() > maxLineBytes_};
    if (line.tooLong) return line;
    if (!isUtf8(bytes) || bytes.find('\0') != std::string::npos) {
        throw line.error("the text is not UTF-8; save the file again, with UTF-8 as its encoding");
    }
    // Tabs stay, since they may stand for the empty cells of a spreadsheet.
    const std::string plain = plainText(bytes);
    line.text = trimmed(plain, " ");
    line.spacesBefore = std::min(plain.find_first_not_of(' '), plain.size());
    line.spacesAfter = plain.size() - line.text.size() - line.spacesBefore;
    return line;
}

bool LineReader::hasLine() {
    while (!isComplete_ && !ended_ && in_.in_avail() != 0) readByte();
    return isComplete_;
}

void LineReader::readByte() {
    int byte = 0;
    try {
        byte = in_.sbumpc();
    } catch (const std::ios_base::failure& failure) {
        throw std::runtime_error("cannot read the input: " + failure.code().message());
    }
    if (std::exchange(afterReturn_, byte == '\r') && byte == '\n') return;
    if (byte == std::char_traits<char>::eof()) {
        ended_ = true;
        isComplete_ = !current_.empty();
    } else if (byte == '\r' || byte == '\n') {
        isComplete_ = std::exchange(skipped_, 0) == 0;
    } else if (skipped_ > 0) {
        if (++skipped_ > MAX_SKIPPED_BYTES)
            throw std::runtime_error("the input is not lines of text");
    } else {
        current_ += static_cast<char>(byte);
        isComplete_ = current_.size() > maxLineBytes_;
        skipped_ = isComplete_ ? 1 : 0;
    }
}

bool isBlank(std::string_view text) {
    return trimmed(text, " \t,;|\"`>").empty();
}

std::string plainText(std::string_view text) {
    // Five kinds of space, six of dash, and three each of single and double quotation marks.
    constexpr std::u32string_view TYPOGRAPHIC = U"\u00A0\u2007\u2009\u202F\u3000‐‑‒–—−‘’‚“”„";
    constexpr std::u32string_view PLAIN = U"     ------'''\"\"\"";
    // The byte-order mark, other marks of no width, and the Ctrl-Z that ends a file from DOS.
    constexpr std::u32string_view UNSEEN = U"\uFEFF\u200B\u200E\u200F\u2060\uFE0F\x1A";
    const auto isAscii = [](char c) { return c >= ' ' && c <= '~'; };
    if (std::ranges::all_of(text, isAscii)) return std::string(text);
    std::string plain;
    while (!text.empty()) {
        char32_t c = takeCharacter(text);
        if (const std::size_t at = TYPOGRAPHIC.find(c); at != std::string::npos) c = PLAIN[at];
        if (c >= U'！' && c <= U'～') c = c - U'！' + '!';  // ASCII at full width
        if (UNSEEN.find(c) == std::string::npos) appendCharacter(plain, c);
    }
    return plain;
}

std::string_view withoutComment(std::string_view text) {
    const std::string_view start = trimmed(text, " \t\"");
    // A cell that a spreadsheet has spoilt must be refused, not skipped.
    for (const std::string_view error :
         {"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"}) {
        if (start.starts_with(error)) return text;
    }
    if (start.starts_with('#')) return {};
    const std::size_t comment = std::min(text.find(" #"), text.find("\t#"));
    return trimmed(text.substr(0, comment), " ");
}

void FileSize::add(const TextLine& line) {
    if (line.tooLong) throw line.error(LineReader::tooLongMessage());
    bytes_ += line.text.size() + 1;
    if (bytes_ > MAX_FILE_BYTES || lines_ >= MAX_FILE_LINES) {
        throw line.error(fmt::format("the file is larger than {} MB or {} lines",
                                     MAX_FILE_BYTES >> 20, MAX_FILE_LINES));
    }
    lines_ += withoutComment(line.text).empty() ? 0 : 1;
}

std::vector<TextLine> readContentLines(std::istream& in) {
    std::vector<TextLine> lines;
    FileSize size;
    LineReader reader(in);
    while (std::optional<TextLine> line = reader.next()) {
        size.add(*line);
        line->text = std::string(withoutComment(line->text));
        if (!line->text.empty()) lines.push_back(std::move(*line));
    }
    return lines;
}

std::ifstream openForReading(const std::filesystem::path& path) {
    std::error_code unknown;
    const bool isFolder = std::filesystem::is_directory(path, unknown);
    std::ifstream file(path, std::ios::binary);
    if (file && !isFolder) return file;
    const std::string cause = std::generic_category().message(isFolder ? EISDIR : errno);
    throw std::runtime_error(fmt::format("cannot read {}: {}", shown(path), cause));
}

std::string shown(const std::filesystem::path& path) {
    return printable(path.string(), 200);
}

}  // namespace connect4
