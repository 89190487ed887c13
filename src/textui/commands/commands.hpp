#pragma once

#include <functional>
#include <string>
#include <vector>

#include "textui/activity.hpp"
#include "textui/commands/flags.hpp"

namespace connect4 {

/// For --help.
inline const std::string COMPUTER_PLAYERS =
    "random:SEED, minimax:DEPTH, level:N[:SEED], perfect, mcts:PLAYOUTS[:SEED], exec:COMMAND, "
    "kaggle:FILE, codingame:COMMAND or uci:COMMAND; also NAME=PLAYER, and PLAYER@100ms";

/// The whole program. `arguments` does not hold its name.
int runCommandLine(std::vector<std::string> arguments, const Console& console);

// Each adds a command, with its flags, and is in the file of that name.
void addPlay(const Flags& program);
void addHost(const Flags& program);
void addJoin(const Flags& program);
void addMatch(const Flags& program);
void addGrade(const Flags& program);
void addTournament(const Flags& program);
void addMove(const Flags& program);
void addSolve(const Flags& program);
void addPositions(const Flags& program);
void addAnalyze(const Flags& program);
void addTree(const Flags& program);
void addReview(const Flags& program);
void addPuzzle(const Flags& program);
void addLearn(const Flags& program);
void addStats(const Flags& program);
void addBench(const Flags& program);
void addBook(const Flags& program);

// The fuzzers call these two directly.
int menuCommand(const Options& options, const Console& console);
int moveCommand(const Options& given, const Console& console);

/// Opens the full screen where there can be one, and the plain view elsewhere. There it runs
/// `first`, and then a TextUI from whatever that leads to.
int withTextUI(const Options& options, const Console& console,
               const std::function<Next(View&, const Context&)>& first);

}  // namespace connect4
