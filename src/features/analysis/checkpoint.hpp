#pragma once

#include <exception>
#include <filesystem>
#include <mutex>

#include "player/search/solver/solver.hpp"
#include "textui/storage/files.hpp"

namespace connect4 {

/// What long solves under one set of rules have proven, in a file that grows as they go on.
/// docs/formats.md has the format. Threads may share it.
class Checkpoint {
public:
    /// Creates the file, or reads it. Throws std::runtime_error, and then leaves it as it was.
    Checkpoint(const std::filesystem::path& path, const Rules& rules);

    /// The results that were in the file.
    const search::SolveLog::Proven& earlier() const { return earlier_; }

    /// A failure to write is kept for throwIfFailed().
    void add(search::SolveLog::Key key, ScoreBounds bounds) noexcept;
    void throwIfFailed();

private:
    Journal journal_;
    search::SolveLog::Proven earlier_;
    std::mutex mutex_;
    std::exception_ptr failure_;
};

}  // namespace connect4
