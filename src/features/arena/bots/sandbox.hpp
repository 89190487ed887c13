// Decides what a bot may see, and builds the bubblewrap command that shows it nothing else.
#pragma once

#include "features/arena/bots/bots.hpp"

namespace connect4 {

/// Paths in these structs are absolute.
struct HiddenPaths {
    /// Results, reports and the like.
    Paths results;
    /// What the commands of all the seated bots name.
    Paths bots;
};

struct BotFiles {
    /// The programs that its command runs, as found on the PATH, and the interpreters it names.
    Paths tools;
    /// The other files and folders that its command names, and then those beside them that it uses.
    Paths named;
    Paths neighbours;
};

/// Without the neighbours, which depend on who else is seated.
BotFiles namedFiles(const PlayerSpec& bot);
BotFiles ownFiles(const PlayerSpec& bot, const HiddenPaths& hidden);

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
Launch confine(Launch launch, const HiddenPaths& hidden);

/// Throws MachineFault, saying what to do.
[[noreturn]] void refuseToRunBots(const std::string& cause);

}  // namespace connect4
