#include "textui/storage/line_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <thread>
#include <utility>

#include "textui/text.hpp"

namespace connect4 {
namespace {

constexpr char32_t NOTHING = 0x110000;
constexpr char32_t BYTE_ORDER_MARK = 0xFEFF;

/// Bytes that are not UTF-8 are read as Windows-1252.
char32_t plainCharacter(char32_t c) {
    switch (c) {
        case 0xA0:
        case 0x2007:
        case 0x2009:
        case 0x202F:
        case 0x3000:
        case STRAY_BYTE + 0xA0: return ' ';
        case 0x2010:
        case 0x2011:
        case 0x2012:
        case 0x2013:
        case 0x2014:
        case 0x2212:
        case STRAY_BYTE + 0x96:
        case STRAY_BYTE + 0x97: return '-';
        case 0x2018:
        case 0x2019:
        case 0x201A:
        case STRAY_BYTE + 0x82:
        case STRAY_BYTE + 0x91:
        case STRAY_BYTE + 0x92: return '\'';
        case 0x201C:
        case 0x201D:
        case 0x201E:
        case STRAY_BYTE + 0x84:
        case STRAY_BYTE + 0x93:
        case STRAY_BYTE + 0x94: return '"';
        case STRAY_BYTE + 0xB7: return U'·';
        // Marks of no width, and the Ctrl-Z that ends a file from DOS.
        case BYTE_ORDER_MARK:
        case 0x200B:
        case 0x200E:
        case 0x200F:
        case 0x2060:
        case 0xFE0F:
        case 0x1A: return NOTHING;
        default:
            const bool fullWidth = c >= 0xFF01 && c <= 0xFF5E;
            return fullWidth ? c - 0xFF01 + '!' : c;
    }
}

}  // namespace

BadInput TextLine::error(const std::string& cause, Remedy remedy) const {
    return BadInput(cause, remedy).within(fmt::format("line {}", number));
}

std::string LineReader::tooLongMessage() {
    return fmt::format("the line is longer than {} bytes", MAX_LINE_BYTES);
}

std::optional<TextLine> LineReader::next() {
    while (ready_.empty() && !ended_) readByte();
    if (ready_.empty()) return std::nullopt;
    TextLine line = std::move(ready_.front());
    ready_.pop_front();
    return line;
}

bool LineReader::hasLine() {
    while (ready_.empty() && !ended_ && in_.in_avail() != 0) readByte();
    return !ready_.empty();
}

bool LineReader::awaitLine(std::chrono::milliseconds patience) {
    constexpr std::chrono::milliseconds NAP{1};
    for (; !hasLine() && !ended_ && patience.count() > 0; patience -= NAP)
        std::this_thread::sleep_for(NAP);
    return !ready_.empty();
}

void LineReader::readByte() {
    int byte = 0;
    try {
        byte = in_.sbumpc();
    } catch (const std::ios_base::failure& failure) {
        throw std::runtime_error("cannot read the input: " + failure.code().message());
    }
    ended_ = byte == std::char_traits<char>::eof();
    if (unitBytes_ == 0) {
        if (!ended_) start_ += static_cast<char>(byte);
        detectEncoding(ended_);
    } else if (!ended_) {
        takeByte(static_cast<unsigned char>(byte));
    }
    if (ended_ && !current_.empty()) finishLine(false);
}

void LineReader::detectEncoding(bool atEnd) {
    using namespace std::string_view_literals;
    // An empty first line must be answered at once, and so must any short line at a prompt.
    const bool mayBeWide = start_.find_first_of("\0\xFF\xFE"sv) != std::string::npos;
    const bool isEmptyLine = start_ == "\n" && in_.in_avail() <= 0;
    if (!atEnd && !isEmptyLine && start_.size() < (mayBeWide ? 4U : 2U)) return;

    unitBytes_ = 1;
    if (start_ == "\xFF\xFE\0\0"sv || start_ == "\0\0\xFE\xFF"sv) {
        unitBytes_ = 4;
    } else if (start_.starts_with("\xFF\xFE") || start_.starts_with("\xFE\xFF")) {
        unitBytes_ = 2;
    } else if (start_.size() == 4) {
        // Without a mark, UTF-16 shows by the zero half of every plain character.
        const auto isZero = [&](int i) { return start_[i] == '\0'; };
        if (isZero(0) == isZero(2) && isZero(1) == isZero(3) && isZero(0) != isZero(1)) {
            unitBytes_ = 2;
        }
    }
    bigEndian_ = start_.starts_with('\0') || start_.starts_with('\xFE');
    for (const char byte : start_) takeByte(static_cast<unsigned char>(byte));
}

void LineReader::takeByte(unsigned char byte) {
    unit_ = bigEndian_ ? unit_ << 8 | byte : unit_ | char32_t{byte} << (8 * bytesInUnit_);
    if (++bytesInUnit_ < unitBytes_) return;
    bytesInUnit_ = 0;
    takeUnit(std::exchange(unit_, 0));
}

void LineReader::takeUnit(char32_t unit) {
    if (std::exchange(afterReturn_, unit == '\r') && unit == '\n') return;
    if (unit == '\r' || unit == '\n') {
        if (std::exchange(skipped_, 0) == 0) finishLine(false);
    } else if (skipped_ > 0) {
        if (++skipped_ > MAX_SKIPPED_BYTES) {
            throw std::runtime_error("the input is not lines of text");
        }
    } else if (unitBytes_ == 1) {
        current_ += static_cast<char>(unit);
    } else if (unit >= 0xD800 && unit < 0xDC00) {
        highSurrogate_ = unit;
    } else if (unit >= 0xDC00 && unit < 0xE000) {
        appendCharacter(current_, 0x10000 + ((highSurrogate_ & 0x3FF) << 10) + (unit & 0x3FF));
    } else {
        appendCharacter(current_, unit < NOTHING ? unit : U'?');
    }
    // An episode in JSON is often one line.
    if (current_.size() > MAX_LINE_BYTES &&
        (!current_.starts_with("{\"") || current_.size() > MAX_FILE_BYTES)) {
        finishLine(true);
        skipped_ = 1;
    }
}

void LineReader::finishLine(bool tooLong) {
    // Tabs stay, since they may stand for the empty cells of a spreadsheet.
    ready_.push_back(
        {++lines_, tooLong ? "" : std::string(trimmed(plainText(current_), " ")), tooLong});
    current_.clear();
}

std::string plainText(std::string_view text) {
    const auto isAscii = [](char c) { return c >= ' ' && c <= '~'; };
    if (std::ranges::all_of(text, isAscii)) return std::string(text);
    std::string plain;
    plain.reserve(text.size());
    while (!text.empty()) {
        const char32_t character = plainCharacter(takeCharacter(text));
        if (character >= STRAY_BYTE && character <= STRAY_BYTE + 0xFF) {
            plain += static_cast<char>(character - STRAY_BYTE);
        } else if (character != NOTHING) {
            appendCharacter(plain, character);
        }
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
