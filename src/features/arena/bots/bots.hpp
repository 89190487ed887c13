// Outside programs as players. docs/bots.md describes the protocols and the sandbox.
#pragma once

#include <chrono>

#include "features/arena/bots/paths.hpp"
#include "player/player_spec.hpp"

namespace connect4 {

struct Registry;

/// Adds the kinds exec, kaggle, codingame and uci, and the flags that fill in botOptions().
/// Where a bot cannot be confined, making it or asking it to move throws MachineFault.
void addBots(Registry& registry);

struct BotOptions {
    /// How long a bot may take to start reading its input, in milliseconds.
    int startup = 5000;
    /// For all its processes and the files that it writes, together.
    int megabytes = 1024;
    bool noSandbox = false;
    /// What every bot may read besides its own files. The paths are absolute.
    Paths paths{};
};

/// Those of the command that is running.
const BotOptions& botOptions();

/// Keeps a file or a folder, which need not exist yet, from every bot that starts from now on.
/// A bot still sees its PlayerSpec::folder and the files that its command names.
void hideFromBots(const fs::path& path);

/// Keeps this player's files from other bots. Making a bot does this too, so it is needed only
/// for players that are not all made before the first move.
void hideFromRivals(const PlayerSpec& player);

/// The files and folders that make up a bot, without its interpreter or the hidden paths. Empty for
/// a built-in player.
Paths filesOfBot(const PlayerSpec& player);

struct BotNotes {
    /// The end of what it printed, safe to show and with its line breaks. It outlasts a forfeit.
    std::string output{};
    /// How much of its latest turn it spent on starting, which is not thinking time.
    std::chrono::nanoseconds startupTime{};
};

/// Empty for a player that is no bot.
BotNotes notesOf(const Player& player);

/// The names that a main file may have in a folder of several programs, the likeliest first.
inline constexpr std::string_view MAIN_NAMES = "run main submission agent bot player";

/// Such a bot expects CodinGame's board, and may follow the game move by move from its start.
inline bool isCodinGame(const PlayerSpec& player) {
    return player.kind == "codingame";
}

inline Rules codinGameRules() {
    return {9, 7};
}

}  // namespace connect4
