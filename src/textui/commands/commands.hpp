// Each command returns its exit status, and throws for an error that ends it.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "textui/commands/options.hpp"
#include "textui/view/console.hpp"

namespace connect4 {

class TextUI;

/// The whole program. `arguments` does not hold its name.
int runCommandLine(std::vector<std::string> arguments, const Console& console);

int menuCommand(const Options& options, const Console& console);
int playCommand(const Options& options, const Console& console);
int moveCommand(const Options& options, const Console& console);
int solveCommand(const Options& options, const Console& console);
int analyzeCommand(const Options& options, const Console& console);
int reviewCommand(const Options& options, const Console& console);
int puzzleCommand(const Options& options, const Console& console);
int matchCommand(const Options& options, const Console& console);
int benchCommand(const Options& options, const Console& console);
int buildBookCommand(const Options& options, const Console& console);
int verifyBookCommand(const Options& options, const Console& console);

/// Hands `use` a TextUI on the full screen where there can be one, and on the plain view elsewhere.
int withTextUI(const Options& options, const Console& console,
               const std::function<void(TextUI&)>& use);

}  // namespace connect4
