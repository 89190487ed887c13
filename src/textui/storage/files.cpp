#include "textui/storage/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <random>

#include "board/text/reading/line_reader.hpp"
#include "board/text/words.hpp"

namespace connect4 {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void cannotWrite(const fs::path& path, int cause) {
    throw std::runtime_error(
        fmt::format("cannot write {}: {}", shown(path), std::generic_category().message(cause)));
}

bool writeAll(const FileHandle& file, std::string_view text) {
    while (!text.empty()) {
        const ssize_t written = write(file.descriptor(), text.data(), text.size());
        if (written < 0 && errno != EINTR) return false;
        text.remove_prefix(std::max<ssize_t>(written, 0));
    }
    return true;
}

fs::path environmentPath(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr && *value == '/' ? value : "";
}

}  // namespace

FileHandle::~FileHandle() {
    if (isOpen()) close(descriptor_);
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
    const fs::path temporary =
        target.parent_path() / fmt::format(".connect4-{:08x}.tmp", std::random_device{}());
    FileHandle file(open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (!file.isOpen()) cannotWrite(path, errno);
    if (existed) fchmod(file.descriptor(), old.st_mode);
    flock(file.descriptor(), LOCK_EX | LOCK_NB);
    if (!writeAll(file, text) || fsync(file.descriptor()) != 0 ||
        rename(temporary.c_str(), target.c_str()) != 0) {
        const int cause = errno;
        unlink(temporary.c_str());
        cannotWrite(path, cause);
    }
    return file;
}

FileHandle tryToLock(const fs::path& path) {
    FileHandle file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    struct stat locked{};
    struct stat named{};
    // The owner may have replaced the file between our opening it and locking it.
    const bool isOurs = file.isOpen() && flock(file.descriptor(), LOCK_EX | LOCK_NB) == 0 &&
                        fstat(file.descriptor(), &locked) == 0 && stat(path.c_str(), &named) == 0 &&
                        locked.st_ino == named.st_ino;
    return isOurs ? std::move(file) : FileHandle{};
}

FileHandle lockFolder(const fs::path& folder) {
    createFolder(folder);
    FileHandle handle(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (!handle.isOpen()) cannotWrite(folder, errno);
    flock(handle.descriptor(), LOCK_EX);
    return handle;
}

void createFolder(const fs::path& folder) {
    if (folder.empty()) throw std::runtime_error("neither XDG_STATE_HOME nor HOME names a folder");
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) cannotWrite(folder, error.value());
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
