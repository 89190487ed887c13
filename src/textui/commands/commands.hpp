// Each command returns its exit status, and throws for an error that ends it.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "textui/activities/activity.hpp"
#include "textui/commands/options.hpp"
#include "textui/view/console.hpp"

namespace connect4 {

/// The whole program. `arguments` does not hold its name.
int runCommandLine(std::vector<std::string> arguments, const Console& console);

int menuCommand(const Options& options, const Console& console);
int playCommand(const Options& options, const Console& console);
int moveCommand(const Options& options, const Console& console);
int solveCommand(const Options& options, const Console& console);
int analyzeCommand(const Options& options, const Console& console);
int treeCommand(const Options& options, const Console& console);
int reviewCommand(const Options& options, const Console& console);
int puzzleCommand(const Options& options, const Console& console);
int matchCommand(const Options& options, const Console& console);
int benchCommand(const Options& options, const Console& console);
int buildBookCommand(const Options& options, const Console& console);
int verifyBookCommand(const Options& options, const Console& console);

/// Opens the full screen where there can be one, and the plain view elsewhere. There it runs
/// `first`, and then a TextUI from whatever that leads to.
int withTextUI(const Options& options, const Console& console,
               const std::function<Next(View&, const Context&)>& first);

}  // namespace connect4
