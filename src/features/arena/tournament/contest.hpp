// What `match` and `tournament` share: their openings, their file of games and their progress.
#pragma once

#include <string>
#include <vector>

#include "features/arena/tournament/schedule.hpp"
#include "textui/flags.hpp"

namespace connect4 {

struct ContestSettings {
    int games = 0;
    /// `balanced`, `start` or a file. Empty for random moves.
    std::string openings{};
    std::string save{};
    bool gauntlet = false;

    /// --openings, --save and --seed.
    void declare(const Flags& command, const std::string& defaultOpenings);
};

class Contest {
public:
    /// Finds the openings, and says on standard error where they fall short.
    Contest(std::vector<PlayerSpec> players, const ContestSettings& settings,
            const Options& options, const Console& console);

    const Schedule& schedule() const { return schedule_; }
    /// "from 30 balanced openings".
    const std::string& origin() const { return origin_; }

    /// Hands over every game of the schedule: those already saved, and then the rest as they end.
    void play(const EngineOptions& engine, const GameSink& onGame) const;

private:
    void balanceOpenings();
    void readOpenings();
    void note(const std::string& text) const;

    std::vector<PlayerSpec> players_;
    const ContestSettings& settings_;
    const Options& options_;
    const Console& console_;
    Schedule schedule_;
    std::string origin_;
};

}  // namespace connect4
