#pragma once

#include <string>

#include "features/learn/openings/repertoire.hpp"
#include "textui/activity.hpp"

namespace connect4::learn {

/// Steps through one side's repertoire on the board, from the empty board to the plans.
Next browseOpenings(Side side, View& view, const Context& context);

/// "keeps the win", "holds the draw", or that it lasts longest.
std::string describeAim(Outcome result);

/// "Likely replies: 4 (62%), 3 (19%), 5 (19%)."
std::string describeReplies(const RepertoireEntry& entry, const Notation& notation);

/// For a move that gets this outcome and is not the answer.
std::string describeOtherMove(const RepertoireEntry& entry, int column, Outcome outcome,
                              const Notation& notation);

}  // namespace connect4::learn
