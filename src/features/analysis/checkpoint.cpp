#include "features/analysis/checkpoint.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "textui/text.hpp"
#include "textui/storage/fields.hpp"

namespace connect4 {
namespace {

constexpr int CHECKPOINT_VERSION = 1;
constexpr int CHECKPOINT_HEADER_LINES = 2;

std::string rulesInCheckpoint(const Rules& rules) {
    return fmt::format("{}x{} connect {} {}", rules.columns(), rules.rows(), rules.toConnect(),
                       rules.diagonals() ? "diagonals" : "no-diagonals");
}

std::string checkpointHeader(const Rules& rules) {
    return fmt::format("connect4 checkpoint {}\nrules: {}\n", CHECKPOINT_VERSION,
                       rulesInCheckpoint(rules));
}

/// A lemma is believed, so one with a digit changed must not get through.
std::uint64_t checkOf(const SolveLog::Key& key, SolveLog::Range range) {
    constexpr std::uint64_t PRIME = 999983;
    std::uint64_t check = 0;
    for (const char c : fmt::format("{} {} {} {}", key[0], key[1], range.lowest, range.highest)) {
        check = (check * 256 + static_cast<unsigned char>(c)) % PRIME;
    }
    return check;
}

std::pair<SolveLog::Key, SolveLog::Range> parseLemma(const std::string& text) {
    const std::vector<std::string_view> words = split(text, " \t");
    if (words.size() != 5) throw BadInput("expected two halves of a key, two bounds and a check");
    const auto whole = [&](int i) {
        return readInteger<std::uint64_t>(words[i], 0, UINT64_MAX, "the number");
    };
    const auto bound = [&](int i) { return readInteger(words[i], -99, 99, "the bound"); };
    const SolveLog::Key key{whole(0), whole(1)};
    const SolveLog::Range range{bound(2), bound(3)};
    if (whole(4) != checkOf(key, range)) {
        throw BadInput("the line is damaged; remove it, and its work will be done again");
    }
    return {key, range};
}

}  // namespace

Checkpoint::Checkpoint(const std::filesystem::path& path, const Rules& rules)
    : rules_(rules), journal_(path, checkpointHeader(rules), "solve") {
    const bool blank = std::filesystem::is_empty(path);  // as mktemp leaves it
    journal_.resume([&](const TextLine& line) { take(line); },
                    [&] {
                        if (!blank && headerLines_ < CHECKPOINT_HEADER_LINES) {
                            throw BadInput("this is not the checkpoint of a solve");
                        }
                    });
    if (blank) journal_.append(checkpointHeader(rules));
}

void Checkpoint::take(const TextLine& line) {
    if (line.text.empty()) return;
    if (headerLines_ == 0) {
        readFields({line}, "checkpoint", CHECKPOINT_VERSION);
    } else if (headerLines_ == 1) {
        const Field field = fieldOf(line);
        if (field.key != "rules" || field.value != rulesInCheckpoint(rules_)) {
            throw line.error(fmt::format("it is for {}, and these rules are \"{}\"",
                                         inQuotes(field.value), rulesInCheckpoint(rules_)));
        }
    } else {
        const auto [key, range] = Field{line, "", line.text}.readWith(parseLemma);
        SolveLog::Range& known = earlier_.try_emplace(key, range).first->second;
        known = {std::max(known.lowest, range.lowest), std::min(known.highest, range.highest)};
    }
    headerLines_ = std::min(headerLines_ + 1, CHECKPOINT_HEADER_LINES);
}

void Checkpoint::add(const SolveLog::Key& key, SolveLog::Range range) noexcept {
    const std::scoped_lock lock(mutex_);
    if (failure_) return;
    try {
        journal_.append(fmt::format("{} {} {} {} {}\n", key[0], key[1], range.lowest, range.highest,
                                    checkOf(key, range)));
    } catch (...) {
        failure_ = std::current_exception();
    }
}

void Checkpoint::throwIfFailed() {
    const std::scoped_lock lock(mutex_);
    if (failure_) std::rethrow_exception(failure_);
}

}  // namespace connect4
