#pragma once

#include <exception>
#include <filesystem>
#include <mutex>

#include "player/search/solve_log.hpp"
#include "textui/storage/journal.hpp"

namespace connect4 {

/// The lemmas of long solves under one set of rules, in a file that grows as they are proven.
/// docs/formats.md has the format. Threads may share it.
class Checkpoint {
public:
    /// Creates the file, or reads it. Throws std::runtime_error, and then leaves it as it was.
    Checkpoint(const std::filesystem::path& path, const Rules& rules);

    const Rules& rules() const { return rules_; }

    /// Those that were in the file.
    const SolveLog::Lemmas& earlier() const { return earlier_; }

    /// A failure to write is kept for throwIfFailed().
    void add(const SolveLog::Key& key, SolveLog::Range range) noexcept;
    void throwIfFailed();

private:
    void take(const TextLine& line);

    Rules rules_;
    Journal journal_;
    SolveLog::Lemmas earlier_;
    int headerLines_ = 0;
    std::mutex mutex_;
    std::exception_ptr failure_;
};

}  // namespace connect4
