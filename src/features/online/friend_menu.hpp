// The menu's questions before a game with a friend.
#pragma once

#include "textui/activity.hpp"

namespace connect4 {

Next askToHost(const Rules& rules, View& view, const Context& context);
Next askToJoin(View& view, const Context& context);

}  // namespace connect4
