// A person's strength, on the scale of the ten levels.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "textui/game.hpp"
#include "features/arena/tournament/ratings.hpp"

namespace connect4 {

/// A finished game between a person and a computer.
struct PastGame {
    GameRecord record;
    Side person = Side::RED;
    std::optional<Side> winner{};
    /// "2026-12-25".
    std::string day{};

    /// Nothing for any other game.
    static std::optional<PastGame> of(GameRecord record);

    /// The opponent's, under the standard rules. Perfect play is the last level.
    std::optional<int> level() const;

    /// Whether it tells how strong the person is.
    bool isRated() const;
};

/// A rating follows so many of the latest rated games, since people improve.
inline constexpr std::size_t GAMES_IN_A_RATING = 30;
inline constexpr int LEVEL_TO_BEGIN_WITH = 3;

double eloOfLevel(int level);
int levelNearest(double elo);

struct PlayingRating {
    EloRating rating;
    int games = 0;
    /// The level to play now: the nearest, but not far above any that the person has beaten.
    int suitingLevel = LEVEL_TO_BEGIN_WITH;
};

/// The games are the latest first. Nothing if none is rated.
std::optional<PlayingRating> ratePerson(const std::vector<PastGame>& games);

}  // namespace connect4
