#include "features/learn/record/review_cache.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "textui/text.hpp"
#include "textui/storage/fields.hpp"
#include "textui/storage/files.hpp"
#include "textui/storage/format_version.hpp"

namespace connect4 {
namespace {

constexpr int REVIEWS_VERSION = 1;
constexpr std::string_view REVIEWS_FILE = "reviews";
constexpr std::size_t KEY_DIGITS = 16;
constexpr std::string_view NO_ACCURACY = "none";
/// In the order of GameSummary::Basis.
constexpr auto BASIS_WORDS = std::to_array<std::string_view>({"hurried", "estimate", "proven"});

std::uint64_t reviewKeyIn(std::string_view word) {
    std::uint64_t key = 0;
    const char* first = word.data();
    const char* end = first + word.size();
    if (word.size() != KEY_DIGITS || std::from_chars(first, end, key, 16).ptr != end) {
        throw BadInput(inQuotes(word) + " is not a key of 16 hexadecimal digits");
    }
    return key;
}

/// `KEY BASIS red ACCURACY IDEA... black ACCURACY IDEA...`
std::pair<std::uint64_t, GameSummary> reviewIn(const std::string& value) {
    const std::string lower = lowerCase(value);
    const std::vector<std::string_view> words = split(lower, " \t,;\"");
    std::size_t at = 0;
    const auto take = [&] {
        if (at == words.size()) throw BadInput("the review is cut short");
        return words[at++];
    };
    const std::uint64_t key = reviewKeyIn(take());
    const auto basis = std::ranges::find(BASIS_WORDS, take()) - BASIS_WORDS.begin();
    if (basis == std::ssize(BASIS_WORDS)) throw BadInput("expected proven, estimate or hurried");
    GameSummary summary{.basis = static_cast<GameSummary::Basis>(basis)};
    for (const Side side : BOTH_SIDES) {
        const std::string name = lowerCase(nameOf(side));
        if (take() != name) throw BadInput("expected " + inQuotes(name));
        if (const std::string_view word = take(); word != NO_ACCURACY) {
            summary.accuracy.at(indexOf(side)) = readInteger(word, 0, 100, "an accuracy");
        }
        while (at < words.size() && (side == Side::BLACK || words[at] != "black")) {
            const auto* found = std::ranges::find(IDEA_WORDS, take(), &IdeaWord::word);
            if (found == IDEA_WORDS.end() || found->idea == Idea::NONE) {
                throw BadInput(inQuotes(words[at - 1]) + " is not an idea");
            }
            summary.missed.at(indexOf(side)).push_back(found->idea);
        }
    }
    return {key, summary};
}

}  // namespace

std::string_view wordOfIdea(Idea idea) {
    return std::ranges::find(IDEA_WORDS, idea, &IdeaWord::idea)->word;
}

std::string textOfReviews(const GameSummaries& summaries) {
    std::string text = fmt::format("connect4 reviews {}\n", REVIEWS_VERSION);
    for (const auto& [key, summary] : summaries) {
        text += fmt::format("review: {:0{}x} {}", key, KEY_DIGITS,
                            BASIS_WORDS.at(static_cast<std::size_t>(summary.basis)));
        for (const Side side : BOTH_SIDES) {
            const std::optional<int> accuracy = summary.accuracy.at(indexOf(side));
            text += ' ' + lowerCase(nameOf(side)) + ' ';
            text += accuracy ? std::to_string(*accuracy) : std::string(NO_ACCURACY);
            for (const Idea idea : summary.missed.at(indexOf(side))) {
                text.append(" ").append(wordOfIdea(idea));
            }
        }
        text += '\n';
    }
    return text;
}

GameSummaries parseReviews(const std::vector<TextLine>& lines) {
    GameSummaries summaries;
    for (const Field& field : readFields(lines, "reviews", REVIEWS_VERSION)) {
        if (field.key != "review") throw field.line.error(inQuotes(field.key) + " is not a review");
        summaries.insert(field.readWith(reviewIn));
    }
    return summaries;
}

GameSummaries storedReviews(const std::filesystem::path& folder) {
    const std::filesystem::path path = folder / REVIEWS_FILE;
    if (folder.empty() || !fileExists(path)) return {};
    try {
        return readFile(path, parseReviews);
    } catch (const BadInput&) {
        if (isOfNewerFormat(path, "reviews", REVIEWS_VERSION)) throw;
        return {};
    }
}

void mergeReviews(GameSummaries& into, const GameSummaries& more) {
    for (const auto& [key, summary] : more) {
        const auto [place, isNew] = into.emplace(key, summary);
        if (!isNew && summary.basis > place->second.basis) place->second = summary;
    }
}

void storeReviews(const std::filesystem::path& folder, const GameSummaries& more) {
    const FileHandle lock = lockFolder(folder);
    GameSummaries all = storedReviews(folder);
    // Whatever makes room can be worked out again.
    while (!all.empty() && all.size() + more.size() > MAX_CACHED_REVIEWS) all.erase(all.begin());
    mergeReviews(all, more);
    replaceIfReadable(folder / REVIEWS_FILE, textOfReviews(all), parseReviews);
}

}  // namespace connect4
