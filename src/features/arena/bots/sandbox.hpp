// Decides what a bot may see, and builds the bubblewrap command that shows it nothing else.
#pragma once

#include <memory>
#include <ostream>
#include <string>
#include <vector>

#include "features/arena/bots/paths.hpp"
#include "player/player_spec.hpp"

namespace connect4::arena {

// All paths in these structs are absolute.

struct HiddenPaths {
    /// Results, reports and the like.
    Paths results;
    /// What the commands of all the seated bots name.
    Paths bots;
};

struct BotOptions {
    /// How long a bot may take to start reading its input, in milliseconds.
    int startup = 5000;
    /// For all its processes and the files that it writes, together.
    int megabytes = 1024;
    bool noSandbox = false;
    /// What every bot may read besides its own files.
    Paths paths{};
    /// Gets all that bots print, if it is set.
    std::shared_ptr<std::ostream> log{};
    /// The only part that changes once bots run, so it is used through the functions below.
    HiddenPaths hidden{};
};

/// Those of the command that is running.
BotOptions& botOptions();

/// Keeps a file or a folder, which need not exist yet, from every bot that starts from now on.
/// A bot still sees its PlayerSpec::folder and the files that its command names.
void hideFromBots(const fs::path& path);
/// Keeps this player's files from other bots. Making a bot does this too, so it is needed only
/// for players that are not all made before the first move.
void hideFromRivals(const PlayerSpec& player);
HiddenPaths hiddenPaths();

struct BotFiles {
    /// The programs that its command runs, as found on the PATH, and the interpreters it names.
    Paths tools;
    /// The other files and folders that its command names, and then those beside them that it uses.
    Paths named;
    Paths neighbours;
};

BotFiles ownFiles(const PlayerSpec& bot, const HiddenPaths& hidden);

/// The files and folders that make up a bot, without its tools. Empty for a built-in player.
Paths filesOfBot(const PlayerSpec& player);

/// The names that a main file may have in a folder of several programs, the likeliest first.
inline constexpr std::string_view MAIN_NAMES = "run main submission agent bot player";

/// Ours, and /usr/games, where Debian keeps Fairy-Stockfish.
std::string botSearchPath();
/// Empty if it is not on that path.
fs::path findProgram(const std::string& name);
bool isInterpreter(const fs::path& program);

struct Launch {
    PlayerSpec bot;
    std::vector<std::string> arguments;
    /// NAME=VALUE.
    std::vector<std::string> environment;
    /// A file of ours that it must be able to read.
    fs::path extraFile{};
};

/// The launch that runs this one, in a sandbox unless --no-sandbox was given. It prints an empty
/// line once the sandbox stands. Its descriptor 3 must be a pipe that closes when we end.
Launch confine(Launch launch);

/// Throws MachineFault, saying what to do.
[[noreturn]] void refuseToRunBots(const std::string& cause);

}  // namespace connect4::arena
