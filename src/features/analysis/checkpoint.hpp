#pragma once

#include <mutex>

#include "player/search/solver/solver.hpp"
#include "textui/storage/files.hpp"

namespace connect4 {

/// What long solves under one set of rules have proven, in a file that grows as they go on.
/// checkpointLine() has the format. Threads may share it.
class Checkpoint {
public:
    /// Creates the file, or reads it. Throws std::runtime_error, and then leaves it as it was.
    Checkpoint(const std::filesystem::path& path, const Rules& rules);

    /// Gives a solve the results that were in the file, and writes down its new ones. A failure to
    /// write is kept for throwIfFailed().
    search::SolveLog log();
    void throwIfFailed();

private:
    Journal journal_;
    search::SolveLog::Proven earlier_;
    std::mutex mutex_;
    std::exception_ptr failure_;
};

}  // namespace connect4
