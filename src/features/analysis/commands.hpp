// Each function declares one command and its flags, and is in the file of that command's name.
#pragma once

#include "textui/flags.hpp"

namespace connect4 {

void addSolveCommand(const Flags& program);
void addPositionsCommand(const Flags& program);
void addTreeCommand(const Flags& program);
void addBenchCommand(const Flags& program);
void addBookCommand(const Flags& program);

}  // namespace connect4
