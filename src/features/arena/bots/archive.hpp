// Unpacks archives that strangers have made.
#pragma once

#include <cstdint>

#include "features/arena/bots/paths.hpp"
#include "player/support/file_handle.hpp"

namespace connect4::arena {

/// A new folder that only this user can open. It is removed with all that it holds, by the
/// destructor or, after a kill, by the next run. Throws MachineFault.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const fs::path& path() const { return path_; }

private:
    fs::path path_;
    FileHandle lock_;
};

struct ArchiveLimits {
    std::int64_t megabytes = 500;
    int entries = 10000;
};

/// By its name: .zip, .tar, .tar.gz, .tgz, .tar.bz2, .tar.xz or .7z.
bool isArchive(const fs::path& file);

/// The folder must be new or empty. Symbolic links are left out. Throws BadInput for an archive
/// that is damaged, passes a limit or has a path that leads out, and MachineFault if the disk is
/// full.
void unpackArchive(const fs::path& file, const fs::path& folder, ArchiveLimits limits = {});

}  // namespace connect4::arena
