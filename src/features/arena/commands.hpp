// The arena's commands, and what several of them need.
#pragma once

#include <mutex>

#include "features/arena/bots/bot.hpp"
#include "textui/flags.hpp"

namespace connect4::arena {

// Each declares one command, with its flags.
void addMove(const Flags& program);
void addMatch(const Flags& program);
void addTournament(const Flags& program);
void addReplay(const Flags& program);
void addGrade(const Flags& program);

/// A line for standard error.
inline void note(const Console& console, const std::string& text) {
    console.err << "connect4: " << text << '\n';
}

/// The options with these rules, unless the command line gave any.
Options withDefaultRules(Options options, const Rules& rules);

/// The same with the board of the player's own platform.
Options withRulesFor(const PlayerSpec& player, const Options& options);

/// Throws UsageError for a bot that a position without the turns before it might mislead.
void requireSinglePositions(const PlayerSpec& player, bool readsBoard);

/// Keeps copies of a player between positions, since an outside program is slow to start.
class PlayerPool {
public:
    PlayerPool(PlayerSpec spec, Engine engine)
        : spec_(std::move(spec)), engine_(std::move(engine)) {}

    /// Threads may call it at once. Throws Forfeit.
    Choice moveIn(const Board& board, const SearchLimits& limits);

private:
    PlayerSpec spec_;
    Engine engine_;
    std::mutex mutex_;
    std::vector<std::unique_ptr<Player>> idle_;
};

}  // namespace connect4::arena
