#include "features/arena/bots/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <clocale>
#include <cstdlib>
#include <fstream>
#include <memory>
#include <string>
#include <system_error>

#include "player/support/errors.hpp"
#include "textui/text.hpp"

namespace connect4::arena {
namespace {

constexpr std::string_view TEMPORARY_PREFIX = "connect4-unpacked-";

FileHandle lockFolder(const fs::path& folder) {
    FileHandle handle(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
    return flock(handle.descriptor(), LOCK_EX | LOCK_NB) == 0 ? std::move(handle) : FileHandle();
}

/// A folder is filled only once it is locked, so a full one with no lock has lost its owner.
void removeAbandonedFolders(const fs::path& parent) {
    std::error_code ignored;
    for (const fs::path& folder : entriesOf(parent)) {
        struct stat status{};
        if (folder.filename().string().starts_with(TEMPORARY_PREFIX) &&
            lstat(folder.c_str(), &status) == 0 && status.st_uid == getuid() &&
            !fs::is_empty(folder, ignored) && lockFolder(folder).isOpen()) {
            fs::remove_all(folder, ignored);
        }
    }
}

void checkArchive(archive* reader, la_ssize_t status) {
    if (status >= ARCHIVE_OK) return;
    const char* cause = archive_error_string(reader);
    throw BadInput(printable(cause != nullptr ? cause : "it is damaged", 200));
}

/// The size in a header may be missing or false, so the bytes are counted, and added to `bytes`.
void copyEntry(archive* reader, const fs::path& folder, const fs::path& name, std::int64_t& bytes,
               ArchiveLimits limits) {
    std::array<char, 65536> buffer{};
    std::ofstream file(folder / name, std::ios::binary);
    for (la_ssize_t size = 1; file && size > 0; file.write(buffer.data(), size).flush()) {
        size = archive_read_data(reader, buffer.data(), buffer.size());
        checkArchive(reader, size);
        bytes += size;
        if (bytes > limits.megabytes << 20)
            throw BadInput(fmt::format("it holds more than {} MB", limits.megabytes));
    }
    if (!file && errno == ENOSPC) throw MachineFault("no room to unpack an archive");
    if (!file) throw BadInput(inQuotes(name.string()) + " cannot be written");
}

/// Makes only folders and plain files. With no link on the way, a name that goes down stays inside.
void unpackEntries(archive* reader, const fs::path& folder, ArchiveLimits limits) {
    std::int64_t bytes = 0;
    for (int count = 1;; ++count) {
        archive_entry* entry = nullptr;
        const int status = archive_read_next_header(reader, &entry);
        if (status == ARCHIVE_EOF) return;
        if (status != ARCHIVE_WARN) checkArchive(reader, status);
        if (count > limits.entries)
            throw BadInput(fmt::format("it holds more than {} files", limits.entries));
        if (archive_entry_pathname(entry) == nullptr) throw BadInput("a name in it cannot be read");
        const fs::path name = archive_entry_pathname(entry);
        if (name.is_absolute() || std::ranges::count(name, fs::path("..")) > 0)
            throw BadInput(inQuotes(name.string()) + " leads out of its folder");

        const auto type = archive_entry_filetype(entry);
        std::error_code ignored;  // writing a file there will fail too
        fs::create_directories(folder / (type == AE_IFDIR ? name : name.parent_path()), ignored);
        if (type == AE_IFDIR || type == AE_IFLNK) continue;
        if (type != AE_IFREG || archive_entry_hardlink(entry) != nullptr)
            throw BadInput(inQuotes(name.string()) + " is neither a plain file nor a folder");

        copyEntry(reader, folder, name, bytes, limits);
        if ((archive_entry_perm(entry) & S_IXUSR) != 0)
            fs::permissions(folder / name, fs::perms::owner_exec, fs::perm_options::add);
    }
}

}  // namespace

TemporaryFolder::TemporaryFolder() {
    std::error_code error;
    const fs::path parent = fs::temp_directory_path(error);
    std::string name = parent / (std::string(TEMPORARY_PREFIX) + "XXXXXX");
    if (!error && mkdtemp(name.data()) == nullptr) error.assign(errno, std::generic_category());
    if (error) throw MachineFault("cannot make a temporary folder: " + error.message());
    path_ = fs::canonical(name);
    lock_ = lockFolder(path_);
    removeAbandonedFolders(parent);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

bool isArchive(const fs::path& file) {
    const std::string name = lowerCase(file.filename().string());
    return std::ranges::any_of(split(".zip .tar .tar.gz .tgz .tar.bz2 .tar.xz .7z", " "),
                               [&](std::string_view ending) { return name.ends_with(ending); });
}

void unpackArchive(const fs::path& file, const fs::path& folder, ArchiveLimits limits) try {
    // Until we return, libarchive takes names as UTF-8 on this thread, whatever the user's locale.
    static const auto UTF8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    const std::shared_ptr<std::remove_pointer_t<locale_t>> oldLocale(uselocale(UTF8), uselocale);
    const std::unique_ptr<archive, int (*)(archive*)> reader(archive_read_new(), archive_read_free);
    // Not every format and filter, since some of them run other programs or read other files.
    for (const auto support : {archive_read_support_format_tar, archive_read_support_format_zip,
                               archive_read_support_format_7zip, archive_read_support_filter_gzip,
                               archive_read_support_filter_bzip2, archive_read_support_filter_xz}) {
        support(reader.get());
    }
    checkArchive(reader.get(), archive_read_open_filename(reader.get(), file.c_str(), 65536));
    unpackEntries(reader.get(), folder, limits);
} catch (const BadInput& error) {
    throw BadInput("cannot unpack " + printable(file.filename().string(), 100) + ": " +
                   error.what());
}

}  // namespace connect4::arena
