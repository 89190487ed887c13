#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "textui/game.hpp"
#include "features/coach/review/review.hpp"

namespace connect4 {

/// What a record keeps of a game's review. The arrays are for Red, then Black.
struct GameSummary {
    enum class Basis : std::uint8_t {
        /// Some moves are estimates, and a longer review may solve them.
        HURRIED,
        /// Some moves are estimates, even after a full review.
        ESTIMATE,
        SOLVED
    };

    std::array<std::optional<int>, 2> accuracy{};
    /// One for each proven mistake or blunder that an idea explains.
    std::array<std::vector<Idea>, 2> missed{};
    Basis basis = Basis::SOLVED;

    bool isEstimate() const { return basis != Basis::SOLVED; }

    friend bool operator==(const GameSummary&, const GameSummary&) = default;
};

/// Looks for missed ideas only in the moves of people. `ifUnsolved` is the basis if the review has
/// an estimate.
GameSummary summarize(const GameRecord& game, const Review& review, GameSummary::Basis ifUnsolved,
                      const Engine& engine, const SearchLimits& limits);

/// The same for two games only if they have the same review, and the same sides were people.
std::uint64_t reviewKeyOf(const GameRecord& game);

}  // namespace connect4
