// Decides what a bot may see, and builds the bubblewrap command that shows it nothing else.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "player/player_spec.hpp"

namespace connect4 {

using Paths = std::set<std::filesystem::path>;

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

std::filesystem::path homeFolder();
/// Ours, and /usr/games, where Debian keeps Fairy-Stockfish.
std::string botSearchPath();
/// Empty if it is not on that path.
std::filesystem::path findProgram(const std::string& name);
bool isInterpreter(const std::filesystem::path& program);
/// Whether the path is the folder or lies under it.
bool isWithin(const std::filesystem::path& path, const std::filesystem::path& folder);
/// With its links followed, as far as it exists.
std::filesystem::path realPath(const std::filesystem::path& path);
/// Without `..` or a final slash.
std::filesystem::path normalPath(const std::filesystem::path& path);
/// These three follow links, and never throw.
bool isFile(const std::filesystem::path& path);
bool isFolder(const std::filesystem::path& path);
std::string firstBytes(const std::filesystem::path& file, std::size_t count);

struct Launch {
    PlayerSpec bot;
    std::vector<std::string> arguments;
    /// NAME=VALUE.
    std::vector<std::string> environment;
    /// A file of ours that it must be able to read.
    std::filesystem::path extraFile{};
};

/// The launch that runs this one, in a sandbox unless --no-sandbox was given. It prints an empty
/// line once the sandbox stands. Its descriptor 3 must be a pipe that closes when we end.
Launch confine(Launch launch, const HiddenPaths& hidden);

/// Throws MachineFault, saying what to do.
[[noreturn]] void refuseToRunBots(const std::string& cause);

}  // namespace connect4
