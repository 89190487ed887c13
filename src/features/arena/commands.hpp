// The arena's commands. Each function declares one, with its flags.
#pragma once

#include "textui/flags.hpp"

namespace connect4::arena {

void addMove(const Flags& program);
void addMatch(const Flags& program);
void addTournament(const Flags& program);
void addReplay(const Flags& program);
void addGrade(const Flags& program);

}  // namespace connect4::arena
