#include "textui/storage/journal.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

#include "textui/text.hpp"

namespace connect4 {
namespace {

/// Not by renaming, which would let two copies that start together each lock a file of its own.
void createUnlessThere(const std::filesystem::path& path, std::string_view text) {
    std::FILE* file = std::fopen(path.c_str(), "wx");
    if (file == nullptr && errno == EEXIST) return;
    if (file == nullptr) cannotWrite(path, errno);
    const bool written = std::fwrite(text.data(), 1, text.size(), file) == text.size();
    if (std::fclose(file) == 0 && written) return;
    const int cause = errno;
    std::remove(path.c_str());
    cannotWrite(path, cause);
}

}  // namespace

Journal::Journal(std::filesystem::path path, std::string_view header, std::string_view work)
    : path_(std::move(path)) {
    createUnlessThere(path_, header);
    std::error_code unknown;
    if (!std::filesystem::is_regular_file(path_, unknown)) {
        throw std::runtime_error("cannot write " + shown(path_) + ": it is not an ordinary file");
    }
    lock_ = tryToLock(path_);
    if (lock_.isOpen()) return;
    openForReading(path_);  // it names the cause, if that is not the lock
    throw std::runtime_error(fmt::format("{} is in use by another {}", shown(path_), work));
}

void Journal::resume(const std::function<void(const TextLine&)>& onLine,
                     const std::function<void()>& atEnd) {
    // Bytes are counted, and more will be added in UTF-8, so no other encoding will do here.
    std::ifstream in = openForReading(path_);
    std::array<char, LineReader::MAX_LINE_BYTES + 2> bytes{};
    std::uintmax_t wholeBytes = 0;
    TextLine line;
    try {
        while (in.getline(bytes.data(), bytes.size()) && !in.eof()) {
            const auto length = static_cast<std::size_t>(in.gcount());
            wholeBytes += length;
            line = {line.number + 1, plainText(trimmed({bytes.data(), length - 1}, " \r"))};
            onLine(line);
        }
        if (in.bad()) throw BadInput("it cannot be read to its end");
        if (!in.eof()) throw TextLine{line.number + 1}.error(LineReader::tooLongMessage());
        atEnd();
    } catch (const BadInput& error) {
        throw error.within(shown(path_));
    }
    out_.open(path_, std::ios::app);
    if (!out_) cannotWrite(path_, errno);
    if (in.gcount() > 0) std::filesystem::resize_file(path_, wholeBytes);
}

void Journal::append(std::string_view line) {
    if (!(out_ << line).flush()) cannotWrite(path_, errno);
}

}  // namespace connect4
