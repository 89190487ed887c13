// A person's games against the computer, added up and put into words.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "features/learn/record/rating.hpp"
#include "textui/json.hpp"
#include "textui/terminal/section.hpp"

namespace connect4::learn {

struct GamesReport {
    struct Results {
        int wins = 0;
        int draws = 0;
        int losses = 0;
        /// These are among the wins and the losses.
        int helpedWins = 0;
        int abandoned = 0;

        int games() const { return wins + draws + losses; }
        void add(const PastGame& game);
    };

    struct Accuracy {
        std::string day;
        BarChart::Bar bar;
    };

    struct MissedIdea {
        Idea idea = Idea::NONE;
        int times = 0;
    };

    /// The games are the latest first.
    explicit GamesReport(const std::vector<PastGame>& games = {});

    Results total;
    /// By PastGame::level.
    std::map<int, Results> byLevel;
    std::optional<Rating> rating;
    int levelToPlay = LEVEL_TO_BEGIN_WITH;
    /// Whether the last three rated games were wins against a level below that.
    bool movesUp = false;

    /// Of each reviewed game that had no help, the oldest first.
    std::vector<Accuracy> accuracies;
    /// In the latest `gamesForIdeas` reviewed games, the commonest first.
    std::vector<MissedIdea> missed;
    int gamesForIdeas = 0;
    int unreviewed = 0;
    /// Reviewed, but in too short a time to solve every move.
    int hurried = 0;

    /// "1390, nearest to level 3", or how many more games it takes.
    std::string describeRating() const;
    /// "12 games not yet reviewed, 3 only estimated", or nothing.
    std::string describeBacklog() const;
    /// The rating's range, the results by level, the accuracy and the ideas missed.
    std::vector<Section> details() const;
    /// An object for each level, and last one for all the games.
    std::vector<Json> asJson() const;
};

}  // namespace connect4::learn
