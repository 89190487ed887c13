#pragma once

#include <memory>

#include "textui/activity.hpp"
#include "features/online/friend_line.hpp"

namespace connect4 {

/// The game that goes on over this line, on which the two have met. The view and the context must
/// outlive it.
GameStart gameOnLine(std::unique_ptr<FriendLine> line, View& view, const Context& context);

}  // namespace connect4
