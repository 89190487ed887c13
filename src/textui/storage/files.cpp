#include "textui/storage/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <random>
#include <sstream>

#include "textui/text.hpp"

namespace connect4 {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view TEMPORARY_START = ".connect4-";
constexpr std::string_view TEMPORARY_END = ".tmp";
constexpr std::size_t TEMPORARY_DIGITS = 8;

enum class Lock : std::uint8_t { TAKEN, BUSY, UNSUPPORTED };

bool writeAll(const FileHandle& file, std::string_view text) {
    while (!text.empty()) {
        const ssize_t written = write(file.descriptor(), text.data(), text.size());
        if (written < 0 && errno != EINTR) return false;
        text.remove_prefix(std::max<ssize_t>(written, 0));
    }
    return true;
}

/// NFS locks only a file that is open for writing.
Lock takeLock(const FileHandle& file) {
    if (flock(file.descriptor(), LOCK_EX | LOCK_NB) == 0) return Lock::TAKEN;
    return errno == EWOULDBLOCK ? Lock::BUSY : Lock::UNSUPPORTED;
}

/// False too if another process replaced or removed the file between our opening and locking it.
bool lockAsStillNamed(const FileHandle& file, const fs::path& path) {
    struct stat locked{};
    struct stat named{};
    return takeLock(file) != Lock::BUSY && fstat(file.descriptor(), &locked) == 0 &&
           stat(path.c_str(), &named) == 0 && locked.st_ino == named.st_ino;
}

bool isTemporary(std::string_view name) {
    return name.starts_with(TEMPORARY_START) && name.ends_with(TEMPORARY_END) &&
           name.find_first_not_of("0123456789abcdef", TEMPORARY_START.size()) ==
               TEMPORARY_START.size() + TEMPORARY_DIGITS &&
           name.size() == TEMPORARY_START.size() + TEMPORARY_DIGITS + TEMPORARY_END.size();
}

/// A writer locks its file before it writes, so one that can be locked has no writer.
void removeStaleTemporaries(const fs::path& folder) {
    std::error_code error;
    for (fs::directory_iterator entry(folder / ".", error), end; !error && entry != end;
         entry.increment(error)) {
        const fs::path& path = entry->path();
        if (!isTemporary(path.filename().native())) continue;
        const FileHandle file(open(path.c_str(), O_WRONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
        if (file.isOpen() && takeLock(file) == Lock::TAKEN) unlink(path.c_str());
    }
}

/// Returns it locked. Errors name `purpose`.
std::pair<fs::path, FileHandle> createTemporary(const fs::path& folder, const fs::path& purpose) {
    // Until it is locked, another process may take the file for stale.
    constexpr int MAX_TRIES = 100;
    for (int tries = 0; tries < MAX_TRIES; ++tries) {
        fs::path path = folder / fmt::format("{}{:0{}x}{}", TEMPORARY_START, std::random_device{}(),
                                             TEMPORARY_DIGITS, TEMPORARY_END);
        FileHandle file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
        if (!file.isOpen()) cannotWrite(purpose, errno);
        if (lockAsStillNamed(file, path)) return {std::move(path), std::move(file)};
        unlink(path.c_str());
    }
    cannotWrite(purpose, EBUSY);
}

fs::path environmentPath(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr && *value == '/' ? value : "";
}

}  // namespace

void cannotWrite(const fs::path& path, int cause) {
    throw std::runtime_error(
        fmt::format("cannot write {}: {}", shown(path), std::generic_category().message(cause)));
}

FileHandle replaceFile(const fs::path& path, std::string_view text) {
    struct stat old{};
    const bool existed = stat(path.c_str(), &old) == 0;
    if (existed && !S_ISREG(old.st_mode)) {
        // A device or a pipe must be written to, not replaced.
        FileHandle device(open(path.c_str(), O_WRONLY | O_CLOEXEC | O_NONBLOCK));
        if (!device.isOpen() || !writeAll(device, text)) cannotWrite(path, errno);
        return device;
    }
    if (existed && access(path.c_str(), W_OK) != 0) cannotWrite(path, errno);

    const fs::path target = existed ? fs::canonical(path) : path;  // so that a link stays one
    removeStaleTemporaries(target.parent_path());
    auto [temporary, file] = createTemporary(target.parent_path(), path);
    if (existed) fchmod(file.descriptor(), old.st_mode);
    if (!writeAll(file, text) || fsync(file.descriptor()) != 0 ||
        rename(temporary.c_str(), target.c_str()) != 0) {
        const int cause = errno;
        unlink(temporary.c_str());
        cannotWrite(path, cause);
    }
    syncFolder(target.parent_path());
    return std::move(file);
}

void syncFolder(const fs::path& folder) {
    const FileHandle handle(open((folder / ".").c_str(), O_RDONLY | O_CLOEXEC));
    if (handle.isOpen()) fsync(handle.descriptor());
}

FileHandle tryToLock(const fs::path& path) {
    FileHandle file(open(path.c_str(), O_RDWR | O_CLOEXEC));
    if (!file.isOpen()) file = FileHandle(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    return file.isOpen() && lockAsStillNamed(file, path) ? std::move(file) : FileHandle{};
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

}  // namespace connect4
