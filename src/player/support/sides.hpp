#pragma once

#include <array>

#include "board/rules.hpp"

namespace connect4 {

inline constexpr std::array BOTH_SIDES{Side::RED, Side::BLACK};

/// The index into an array that holds Red's value and then Black's.
constexpr std::size_t indexOf(Side side) {
    return side == Side::RED ? 0 : 1;
}

}  // namespace connect4
