#pragma once

#include <cstdint>
#include <string>

#include "features/learn/progress.hpp"
#include "textui/activity.hpp"

namespace connect4::learn {

/// "3 of 12 rungs won".
std::string describeClimb(const Progress& progress);

/// Offers the rungs that are open. The positions and the defences follow from the seed.
Next openClimb(View& view, const Context& context, std::uint64_t seed = freshSeed());

}  // namespace connect4::learn
