#include "textui/storage/journal.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <fstream>
#include <system_error>
#include <utility>

#include "textui/text.hpp"

namespace connect4 {

Journal::Journal(std::filesystem::path path, std::string_view header, std::string_view work)
    : path_(std::move(path)) {
    // Create it in place. With a rename, two copies that start together could each lock their own.
    const FileHandle created(open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (!created.isOpen() && errno != EEXIST) cannotWrite(path_, errno);
    std::error_code unknown;
    if (!std::filesystem::is_regular_file(path_, unknown)) {
        throw std::runtime_error("cannot write " + shown(path_) + ": it is not an ordinary file");
    }
    lock_ = tryToLock(path_);
    if (!lock_.isOpen()) {
        openForReading(path_);  // it names the cause, if that is not the lock
        throw std::runtime_error(fmt::format("{} is in use by another {}", shown(path_), work));
    }
    if (!std::filesystem::is_empty(path_)) return;

    openForAppending();
    try {
        append(header);
    } catch (const std::runtime_error&) {
        std::filesystem::resize_file(path_, 0, unknown);  // half a header could never be resumed
        throw;
    }
    syncFolder(path_.parent_path());
}

Journal::~Journal() {
    if (out_.isOpen()) fsync(out_.descriptor());
}

void Journal::openForAppending() {
    if (out_.isOpen()) return;
    out_ = FileHandle(open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    if (!out_.isOpen()) cannotWrite(path_, errno);
}

void Journal::resume(const std::function<void(const TextLine&)>& onLine,
                     const std::function<void()>& atEnd) {
    // LineReader does not count bytes, which is needed to remove a line that was cut off.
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
    openForAppending();
    if (in.gcount() > 0) std::filesystem::resize_file(path_, wholeBytes);
}

void Journal::append(std::string_view line) {
    while (!line.empty()) {
        const ssize_t written = write(out_.descriptor(), line.data(), line.size());
        if (written < 0 && errno != EINTR) cannotWrite(path_, errno);
        if (written > 0) line.remove_prefix(written);
    }
    // Syncing every line would slow down work that writes thousands a second.
    if (std::chrono::steady_clock::now() < nextSync_) return;
    if (fsync(out_.descriptor()) != 0 && errno != EINVAL) cannotWrite(path_, errno);
    nextSync_ = std::chrono::steady_clock::now() + std::chrono::seconds(1);
}

}  // namespace connect4
