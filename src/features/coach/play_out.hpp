// "Play it out": a person carries out a plan against varied defences, or tries to beat it.
#pragma once

#include "features/coach/reasons/explain.hpp"
#include "textui/activity.hpp"

namespace connect4 {

namespace actions::coach {
inline constexpr Action PLAY_OUT{"out", 'o', "play it out",
                                 "carry out the plan, or try to beat it"};
}  // namespace actions::coach

/// Whether there is a reason, with a proven win or draw that takes more than its one move.
inline bool canPlayOut(const std::optional<Reason>& reason) {
    return reason && reason->outcome > Outcome::LOSS && reason->idea != Idea::WINS_NOW;
}

/// The coach gives a new reason at each turn, until a plan's rule takes over.
Next playOut(const Board& board, const Reason& reason, View& view, const Context& context);

}  // namespace connect4
