// The arena: outside programs as players, and the commands that set players against each other.

#include <unistd.h>

#include <fstream>
#include <iostream>

#include "features/arena/commands.hpp"
#include "features/arena/tournament/games_file.hpp"
#include "player/referee.hpp"
#include "textui/registry.hpp"

namespace connect4 {
namespace arena {
namespace {

void addBotPath(const std::string& name) {
    if (!fileExists(name)) throw BadInput("--bot-path: there is no file or folder " + shown(name));
    botOptions().paths.insert(normalPath(fs::absolute(name)));
}

void openBotLog(Options& options, const std::string& name) {
    if (name == "-") {
        botOptions().log = std::make_shared<std::ostream>(std::cerr.rdbuf());
        // The lines would spoil the full screen.
        if (isatty(STDIN_FILENO) != 0 && isatty(STDERR_FILENO) != 0) options.plain = true;
        return;
    }
    botOptions().log = std::make_shared<std::ofstream>(name, std::ios::app);
    if (!*botOptions().log) throw BadInput("--bot-log cannot write to " + shown(name));
    hideFromBots(name);
}

void addBotFlags(const Flags& flags) {
    BotOptions& options = botOptions();
    const std::vector<Flag> group{
        flags.number("--bot-startup", options.startup, 0, MAX_MOVE_TIME,
                     "Time for a bot to start reading its input (default: 5000)", "MS"),
        flags.number("--bot-memory", options.megabytes, 1, 1 << 30,
                     "Memory for a bot and the files that it writes (default: 1024)", "MB"),
        flags.add("--bot-path", "PATH", "Let bots read this too; may be repeated", addBotPath)
            .repeatable(),
        flags.add("--bot-log", "FILE", "Add what bots print to this file, or show it live with -",
                  std::bind_front(openBotLog, std::ref(flags.options()))),
        flags.toggle("--no-sandbox", options.noSandbox, "Run bots with all your rights")};
    for (const Flag& flag : group) flag.group("Bots");
}

}  // namespace

Options withDefaultRules(Options options, const Rules& rules) {
    if (options.rulesGiven) return options;
    options.columns = rules.columns();
    options.rows = rules.rows();
    options.connect = rules.toConnect();
    options.noDiagonals = !rules.diagonals();
    return options;
}

Options withRulesFor(const PlayerSpec& player, const Options& options) {
    return isCodinGame(player) ? withDefaultRules(options, codinGameRules()) : options;
}

void requireSinglePositions(const PlayerSpec& player, bool readsBoard) {
    if (!isCodinGame(player) || readsBoard) return;
    throw UsageError(
        "this command asks about single positions, and cannot give a CodinGame bot a whole game. "
        "Use `match` or `tournament`, or give --reads-board if it reads the board on every turn");
}

Choice PlayerPool::moveIn(const Board& board, const SearchLimits& limits) {
    std::unique_lock lock(mutex_);
    if (idle_.empty()) idle_.push_back(spec_.makeComputer(engine_, {}));
    std::unique_ptr<Player> player = std::move(idle_.back());
    idle_.pop_back();
    lock.unlock();
    const Choice choice = refereedMove(*player, board, limits);
    lock.lock();
    idle_.push_back(std::move(player));
    return choice;
}

}  // namespace arena

void addArena(Registry& registry) {
    arena::botOptions() = {};
    // The results may be on their way to a file that lies beside a bot.
    if (arena::isFile("/dev/stdout")) arena::hideFromBots("/dev/stdout");

    for (const PlayerKind& kind : arena::botKinds()) registry.playerKinds.push_back(kind);
    registry.playerFlags.emplace_back(arena::addBotFlags);
    for (const auto add : {arena::addMove, arena::addMatch, arena::addTournament, arena::addReplay,
                           arena::addGrade}) {
        registry.commands.emplace_back(add);
    }
    registry.readGamesFile = arena::readGamesFile;
}

}  // namespace connect4
