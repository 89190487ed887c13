// How a person has done against the computer, and what to do next.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "features/arena/tournament/results.hpp"
#include "features/learn/record/game_summary.hpp"
#include "features/learn/record/ladder.hpp"
#include "features/learn/lessons/lesson.hpp"

namespace connect4 {

/// By reviewKeyOf().
using GameSummaries = std::map<std::uint64_t, GameSummary>;

struct PlayingRecord {
    struct Results : WinsAndLosses {
        /// Those of the wins that had help.
        int helpedWins = 0;
    };

    struct Accuracy {
        std::string day;
        int percent = 0;
        bool estimate = false;
    };

    struct MissedIdea {
        Idea idea = Idea::NONE;
        int times = 0;
    };

    /// Older mistakes say little of what there is still to learn.
    static constexpr int GAMES_FOR_IDEAS = 20;

    Results total{};
    std::map<int, Results> byLevel{};
    /// Against other computer players, or under other rules.
    Results others{};
    std::optional<PlayingRating> rating{};
    /// The level against which the last three rated games were all won, if there is one.
    std::optional<int> outgrownLevel{};

    /// Of each reviewed game that had no help, the oldest first.
    std::vector<Accuracy> accuracies{};
    /// In the latest `gamesForIdeas` reviewed games, the commonest first.
    std::vector<MissedIdea> missed{};
    int gamesForIdeas = 0;
    int unreviewed = 0;
    /// Reviewed, but in too short a time to solve every move.
    int hurried = 0;
};

/// The games are the latest first.
PlayingRecord recordOf(const std::vector<PastGame>& games, const GameSummaries& summaries);

struct NextStep {
    enum class Kind : std::uint8_t { PLAY, MOVE_UP, LESSON, PUZZLES, CLIMB };

    Kind kind = Kind::PLAY;
    /// For PLAY and MOVE_UP.
    int level = LEVEL_TO_BEGIN_WITH;
    /// For LESSON and PUZZLES.
    Idea idea = Idea::NONE;
    const CourseLesson* lesson = nullptr;
};

/// `done` holds the keys of the lessons that are finished.
NextStep nextStepFor(const PlayingRecord& record, const std::vector<CourseLesson>& lessons,
                     const std::set<std::string>& done);

}  // namespace connect4
