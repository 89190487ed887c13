#pragma once

#include <functional>
#include <string>
#include <vector>

#include "textui/registry.hpp"

namespace connect4 {

using AddFeatures = void (*)(Registry&);

/// The whole program, on the standard streams. `arguments` does not hold its name.
int runProgram(std::vector<std::string> arguments, AddFeatures addFeatures);

/// The same on other streams.
int runCommandLine(std::vector<std::string> arguments, const Console& console,
                   AddFeatures addFeatures);

/// Opens the full screen where there can be one, and the plain view elsewhere. There it runs
/// `first`, and then a TextUI from wherever that leads. Returns the exit status.
int withTextUI(const Options& options, const Console& console,
               const std::function<Next(View&, const Context&)>& first);

void addPlayCommand(const Flags& program);

}  // namespace connect4
