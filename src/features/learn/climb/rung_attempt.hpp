#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "textui/activity.hpp"

namespace connect4 {

/// "a board with 34 discs", or "the empty board".
std::string describeRung(int rung);

/// One game of the climb, until the person asks for the next or leaves. `onCounted` is called if it
/// is won with no slip and no move given away. Throws OutOfTime if no position can be proven.
Next attemptRung(int rung, std::uint64_t seed, View& view, const Context& context,
                 const std::function<void()>& onCounted);

}  // namespace connect4
