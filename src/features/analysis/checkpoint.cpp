#include "features/analysis/checkpoint.hpp"

#include <fmt/format.h>

#include <algorithm>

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

std::pair<SolveLog::Key, ScoreBounds> parseCheckpointLine(const std::string& text) {
    const std::vector<std::string_view> words = split(text, " \t");
    if (words.size() != 5) throw BadInput("expected two halves of a key, two bounds and a check");
    const auto half = [&](int i) -> SolveLog::Key {
        return readInteger<std::uint64_t>(words[i], 0, UINT64_MAX, "the number");
    };
    const auto bound = [&](int i) { return readInteger(words[i], -99, 99, "the bound"); };
    const SolveLog::Key key = half(0) << 64 | half(1);
    const ScoreBounds bounds{bound(2), bound(3)};
    if (split(checkpointLine(key, bounds), " ").back() != words[4]) {
        throw BadInput("the line is damaged; remove it, and its work will be done again");
    }
    return {key, bounds};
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
        } else if (lines == 2) {
            const Field field = fieldOf(line);
            if (field.key == "rules" && field.value == rulesInCheckpoint(rules)) return;
            throw line.error(fmt::format("it is for {}, and these rules are \"{}\"",
                                         inQuotes(field.value), rulesInCheckpoint(rules)));
        } else {
            const auto [key, bounds] = Field{line, "", line.text}.readWith(parseCheckpointLine);
            ScoreBounds& known = earlier_[key];
            known = {std::max(known.lower, bounds.lower), std::min(known.upper, bounds.upper)};
        }
    };
    journal_.resume(read, [&] {
        if (lines < 2) throw BadInput("this is not the checkpoint of a solve");
    });
}

void Checkpoint::add(SolveLog::Key key, ScoreBounds bounds) noexcept {
    const std::scoped_lock lock(mutex_);
    if (failure_) return;
    try {
        journal_.append(checkpointLine(key, bounds) + '\n');
    } catch (...) {
        failure_ = std::current_exception();
    }
}

void Checkpoint::throwIfFailed() {
    const std::scoped_lock lock(mutex_);
    if (failure_) std::rethrow_exception(failure_);
}

}  // namespace connect4
