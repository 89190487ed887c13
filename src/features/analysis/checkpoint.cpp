#include "features/analysis/checkpoint.hpp"

#include <sstream>

#include "textui/storage/fields.hpp"
#include "textui/text.hpp"

namespace connect4 {

using search::SolveLog;

namespace {

constexpr int CHECKPOINT_VERSION = 1;

std::string rulesInCheckpoint(const Rules& rules) {
    return fmt::format("{}x{} connect {} {}", rules.columns(), rules.rows(), rules.toConnect(),
                       rules.diagonals() ? "diagonals" : "no-diagonals");
}

/// The two halves of the key, the two bounds, and a checksum. The solver trusts these lines, so one
/// with a changed digit must not get through.
std::string checkpointLine(SolveLog::Key key, ScoreBounds bounds) {
    constexpr std::uint64_t PRIME = 999983;
    const std::string text =
        fmt::format("{} {} {} {}", static_cast<std::uint64_t>(key >> 64),
                    static_cast<std::uint64_t>(key), bounds.lower, bounds.upper);
    std::uint64_t checksum = 0;
    for (const char c : text) checksum = (checksum * 256 + static_cast<unsigned char>(c)) % PRIME;
    return fmt::format("{} {}", text, checksum);
}

void readResult(const TextLine& line, SolveLog::Proven& proven) {
    std::uint64_t high = 0;
    std::uint64_t low = 0;
    std::int16_t lower = 0;
    std::int16_t upper = 0;
    std::istringstream(line.text) >> high >> low >> lower >> upper;
    const SolveLog::Key key = SolveLog::Key{high} << 64 | low;
    if (split(checkpointLine(key, {lower, upper}), " ") != split(line.text, " \t"))
        throw line.error("the line is damaged; remove it, and its work will be done again");
    ScoreBounds& known = proven[key];
    known = {std::max<int>(known.lower, lower), std::min<int>(known.upper, upper)};
}

}  // namespace

Checkpoint::Checkpoint(const std::filesystem::path& path, const Rules& rules)
    : journal_(path,
               fmt::format("connect4 checkpoint {}\nrules: {}\n", CHECKPOINT_VERSION,
                           rulesInCheckpoint(rules)),
               "solve") {
    std::size_t lines = 0;
    const auto read = [&](const TextLine& line) {
        if (line.text.empty()) return;
        if (++lines == 1) {
            readFields({line}, "checkpoint", CHECKPOINT_VERSION);
        } else if (lines > 2) {
            readResult(line, earlier_);
        } else if (fieldOf(line).value != rulesInCheckpoint(rules)) {
            throw line.error(fmt::format("it is for {}, and these rules are \"{}\"",
                                         inQuotes(fieldOf(line).value), rulesInCheckpoint(rules)));
        }
    };
    journal_.resume(read, [&] {
        if (lines < 2) throw BadInput("this is not the checkpoint of a solve");
    });
}

SolveLog Checkpoint::log() {
    const auto add = [this](SolveLog::Key key, ScoreBounds bounds) {
        const std::scoped_lock lock(mutex_);
        try {
            if (!failure_) journal_.append(checkpointLine(key, bounds) + '\n');
        } catch (...) {
            failure_ = std::current_exception();
        }
    };
    return {.earlier = &earlier_, .onProven = add};
}

void Checkpoint::throwIfFailed() {
    const std::scoped_lock lock(mutex_);
    if (failure_) std::rethrow_exception(failure_);
}

}  // namespace connect4
