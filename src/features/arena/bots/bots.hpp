// Outside programs as players. This header and archive.hpp are all that the rest of the arena
// uses. docs/bots.md describes the protocols and the sandbox.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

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
    std::vector<std::filesystem::path> paths{};
};

/// Those of the command that is running.
const BotOptions& botOptions();

/// Keeps a file or a folder, which need not exist yet, from every bot that starts from now on.
/// A bot still sees its PlayerSpec::folder and the files that its command names.
void hideFromBots(const std::filesystem::path& path);

/// Keeps this player's files from other bots. Making a bot does this too, so it is needed only
/// for players that are not all made before the first move.
void hideFromRivals(const PlayerSpec& player);

/// The files and folders that make up a bot, sorted and absolute, without its interpreter or the
/// hidden paths. Empty for a built-in player.
std::vector<std::filesystem::path> filesOfBot(const PlayerSpec& player);

/// The end of what a bot printed, safe to show and with its line breaks. It outlasts a forfeit.
/// Empty for any other player.
std::string outputOfBot(const Player& player);

/// How much of its latest turn a bot spent on starting, which is not thinking time.
std::chrono::nanoseconds startupTimeOfBot(const Player& player);

/// Whether it follows the game move by move, and so must play from the empty board.
bool needsWholeGames(const PlayerSpec& player);

/// The rules of its platform, if they are not the classic ones.
std::optional<Rules> usualRulesOf(const PlayerSpec& player);

}  // namespace connect4
