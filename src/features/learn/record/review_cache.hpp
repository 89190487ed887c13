// The file `reviews` of the state folder, which spares the record a review of each game. It goes
// by what a game holds and not by its file, so a game that has changed is simply not in it.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "textui/storage/line_reader.hpp"
#include "features/learn/record/playing_record.hpp"

namespace connect4 {

/// Within the limits of a stored file.
inline constexpr std::size_t MAX_CACHED_REVIEWS = 25000;

/// As lessons name it.
std::string_view wordOfIdea(Idea idea);

std::string textOfReviews(const GameSummaries& summaries);

/// Throws BadInput with the line and the cause.
GameSummaries parseReviews(const std::vector<TextLine>& lines);

/// A damaged file counts as empty, since all of it can be worked out again. Throws
/// std::runtime_error for one that cannot be opened or is of a newer format.
GameSummaries storedReviews(const std::filesystem::path& folder);

/// Adds those that are new or better founded.
void mergeReviews(GameSummaries& into, const GameSummaries& more);

/// Merges under a lock, so that two copies of the program add up. Throws std::runtime_error, and
/// never writes over a file that storedReviews() refuses.
void storeReviews(const std::filesystem::path& folder, const GameSummaries& more);

}  // namespace connect4
