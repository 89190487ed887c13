#include "textui/storage/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <random>

#include "textui/terminal/console.hpp"
#include "textui/text.hpp"

namespace connect4 {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void cannotWrite(const fs::path& path, int cause) {
    throw std::runtime_error(
        fmt::format("cannot write {}: {}", shown(path), std::generic_category().message(cause)));
}

/// False if another process holds the lock. NFS locks only a file that is open for writing.
bool takeLock(const FileHandle& file) {
    return flock(file.descriptor(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

/// Makes a new or renamed file of the folder survive a power cut, where the file system can.
void syncFolder(const fs::path& folder) {
    const FileHandle handle(open((folder / ".").c_str(), O_RDONLY | O_CLOEXEC));
    if (handle.isOpen()) fsync(handle.descriptor());
}

fs::path environmentPath(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr && *value == '/' ? value : "";
}

}  // namespace

FileHandle replaceFile(const fs::path& path, std::string_view text) {
    struct stat old{};
    const bool existed = stat(path.c_str(), &old) == 0;
    if (existed && !S_ISREG(old.st_mode)) {
        // A device or a pipe must be written to, not replaced.
        FileHandle device(open(path.c_str(), O_WRONLY | O_CLOEXEC | O_NONBLOCK));
        if (!device.isOpen() || !writeAll(device.descriptor(), text)) cannotWrite(path, errno);
        return device;
    }
    if (existed && access(path.c_str(), W_OK) != 0) cannotWrite(path, errno);

    const fs::path target = existed ? fs::canonical(path) : path;  // so that a link stays one
    const fs::path temporary =
        target.parent_path() / fmt::format(".connect4-{:08x}.tmp", std::random_device{}());
    FileHandle file(open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (!file.isOpen()) cannotWrite(path, errno);
    takeLock(file);
    if (existed) fchmod(file.descriptor(), old.st_mode);
    if (!writeAll(file.descriptor(), text) || fsync(file.descriptor()) != 0 ||
        rename(temporary.c_str(), target.c_str()) != 0) {
        const int cause = errno;
        unlink(temporary.c_str());
        cannotWrite(path, cause);
    }
    syncFolder(target.parent_path());
    return file;
}

FileHandle tryToLock(const fs::path& path) {
    FileHandle file(open(path.c_str(), O_RDWR | O_CLOEXEC));
    if (!file.isOpen()) file = FileHandle(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    // Another process may have replaced or removed the file between our opening and locking it.
    struct stat locked{};
    struct stat named{};
    const bool isOurs = file.isOpen() && takeLock(file) && fstat(file.descriptor(), &locked) == 0 &&
                        stat(path.c_str(), &named) == 0 && locked.st_ino == named.st_ino;
    return isOurs ? std::move(file) : FileHandle{};
}

void createFolder(const fs::path& folder) {
    if (folder.empty()) throw std::runtime_error("neither XDG_STATE_HOME nor HOME names a folder");
    fs::path soFar;
    for (const fs::path& part : folder) {
        soFar /= part;
        if (!fileExists(soFar) && mkdir(soFar.c_str(), S_IRWXU) != 0 && errno != EEXIST) {
            cannotWrite(folder, errno);
        }
    }
    std::error_code unknown;
    if (!fs::is_directory(folder, unknown)) cannotWrite(folder, ENOTDIR);
}

bool fileExists(const fs::path& path) {
    std::error_code unknown;
    return fs::exists(path, unknown);
}

fs::path stateFolder() {
    if (const fs::path state = environmentPath("XDG_STATE_HOME"); !state.empty()) {
        return state / "connect4";
    }
    const fs::path home = environmentPath("HOME");
    return home.empty() ? home : home / ".local/state/connect4";
}

fs::path typedPath(std::string_view text) {
    text = trimmed(text, " \t\"'");
    const fs::path home = environmentPath("HOME");
    return text.starts_with("~/") && !home.empty() ? home / text.substr(2) : fs::path(text);
}

// The file is created in place. With a rename, two copies that start together could each lock one.
Journal::Journal(fs::path path, std::string_view header, std::string_view work)
    : path_(std::move(path)) {
    std::error_code unknown;
    if (fileExists(path_) && !fs::is_regular_file(path_, unknown)) {
        throw std::runtime_error("cannot write " + shown(path_) + ": it is not an ordinary file");
    }
    file_ = FileHandle(open(path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
    if (!file_.isOpen()) cannotWrite(path_, errno);
    if (!takeLock(file_)) {
        throw std::runtime_error(fmt::format("{} is in use by another {}", shown(path_), work));
    }
    if (!fs::is_empty(path_)) return;
    try {
        append(header);
    } catch (const std::runtime_error&) {
        fs::resize_file(path_, 0, unknown);  // half a header could never be resumed
        throw;
    }
    syncFolder(path_.parent_path());
}

Journal::~Journal() {
    if (file_.isOpen()) fsync(file_.descriptor());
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
    if (in.gcount() > 0) std::filesystem::resize_file(path_, wholeBytes);
}

void Journal::append(std::string_view line) {
    if (!writeAll(file_.descriptor(), line)) cannotWrite(path_, errno);
    // Syncing every line would slow down work that writes thousands a second.
    if (std::chrono::steady_clock::now() < nextSync_) return;
    if (fsync(file_.descriptor()) != 0 && errno != EINVAL) cannotWrite(path_, errno);
    nextSync_ = std::chrono::steady_clock::now() + std::chrono::seconds(1);
}

}  // namespace connect4
