#pragma once

#include <mutex>
#include <sstream>

#include "player/search/solver/solver.hpp"
#include "textui/storage/fields.hpp"
#include "textui/storage/files.hpp"
#include "textui/text.hpp"

namespace connect4 {

/// What long solves under one set of rules have proven, in a file that grows as they go on. Threads
/// may share it.
class Checkpoint {
public:
    /// Creates the file, or reads it. Throws std::runtime_error, and then leaves it as it was.
    Checkpoint(const std::filesystem::path& path, const Rules& rules)
        : rules_(fmt::format("{}x{} connect {} {}", rules.columns(), rules.rows(),
                             rules.toConnect(), rules.diagonals() ? "diagonals" : "no-diagonals")),
          journal_(path, fmt::format("connect4 checkpoint {}\nrules: {}\n", VERSION, rules_),
                   "solve") {
        std::size_t lines = 0;
        const auto read = [&](const TextLine& line) {
            if (line.text.empty()) return;
            if (++lines == 1) {
                readFields({line}, "checkpoint", VERSION);
            } else if (lines > 2) {
                readResult(line);
            } else if (fieldOf(line).value != rules_) {
                throw line.error(fmt::format("it is for {}, and these rules are \"{}\"",
                                             inQuotes(fieldOf(line).value), rules_));
            }
        };
        journal_.resume(read, [&] {
            if (lines < 2) throw BadInput("this is not the checkpoint of a solve");
        });
    }

    /// Gives a solve the results that were in the file, and writes down its new ones. A failure to
    /// write is kept for throwIfFailed().
    search::SolveLog log() {
        const auto add = [this](Key key, ScoreBounds bounds) {
            const std::scoped_lock lock(mutex_);
            try {
                if (!failure_) journal_.append(lineOf(key, bounds) + '\n');
            } catch (...) {
                failure_ = std::current_exception();
            }
        };
        return {.earlier = &earlier_, .onProven = add};
    }

    void throwIfFailed() {
        const std::scoped_lock lock(mutex_);
        if (failure_) std::rethrow_exception(failure_);
    }

private:
    using Key = search::SolveLog::Key;
    static constexpr int VERSION = 1;

    /// The two halves of the key, the two bounds, and a checksum. The solver trusts these lines, so
    /// one with a changed digit must not get through.
    static std::string lineOf(Key key, ScoreBounds bounds) {
        constexpr std::uint64_t PRIME = 999983;
        const std::string text =
            fmt::format("{} {} {} {}", static_cast<std::uint64_t>(key >> 64),
                        static_cast<std::uint64_t>(key), bounds.lower, bounds.upper);
        std::uint64_t checksum = 0;
        for (const unsigned char byte : text) checksum = (checksum * 256 + byte) % PRIME;
        return fmt::format("{} {}", text, checksum);
    }

    void readResult(const TextLine& line) {
        std::uint64_t high = 0;
        std::uint64_t low = 0;
        std::int16_t lower = 0;
        std::int16_t upper = 0;
        std::istringstream(line.text) >> high >> low >> lower >> upper;
        const Key key = Key{high} << 64 | low;
        if (split(lineOf(key, {lower, upper}), " ") != split(line.text, " \t"))
            throw line.error("the line is damaged; remove it, and its work will be done again");
        ScoreBounds& known = earlier_[key];
        known = {std::max<int>(known.lower, lower), std::min<int>(known.upper, upper)};
    }

    /// As the file's header writes them.
    std::string rules_;
    Journal journal_;
    search::SolveLog::Proven earlier_;
    std::mutex mutex_;
    std::exception_ptr failure_;
};

}  // namespace connect4
