// A person's strength on the scale of the ten levels, and the level that suits them.
// Every list of games has the latest first.
#pragma once

#include <optional>
#include <vector>

#include "features/learn/record/games.hpp"

namespace connect4::learn {

inline constexpr int LEVEL_TO_BEGIN_WITH = 3;

double eloOfLevel(int level);
int levelNearest(double elo);

struct Rating {
    double elo = 0;
    /// Half the width of its 95% interval.
    double margin = 0;
    /// How many rated games it rests on.
    int games = 0;

    double low() const { return elo - margin; }
    double high() const { return elo + margin; }
};

/// Nothing if no game is rated.
std::optional<Rating> ratePerson(const std::vector<PastGame>& games);

/// The latest rated game, if it ended a run of three wins or three losses against one level.
std::optional<PastGame> endOfRun(const std::vector<PastGame>& games);

/// The level nearest to the rating, but at most one above any that the person has beaten. A run of
/// wins or losses moves it past the level of that run. Nothing if no game is rated.
std::optional<int> suitableLevel(const std::vector<PastGame>& games);

}  // namespace connect4::learn
