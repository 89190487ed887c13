#pragma once

#include <memory>

#include "features/online/connection.hpp"
#include "textui/activity.hpp"

namespace connect4::online {

/// The latest game of a meeting whose two sides have met, for TextUI to play.
GameStart gameWithFriend(std::unique_ptr<Connection> connection);

}  // namespace connect4::online
