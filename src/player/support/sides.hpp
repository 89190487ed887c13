#pragma once

#include <array>

#include "board/rules.hpp"

namespace connect4 {

inline constexpr std::array BOTH_SIDES{Side::RED, Side::BLACK};

/// For whatever is kept as Red's, then Black's.
constexpr std::size_t indexOf(Side side) {
    return side == Side::RED ? 0 : 1;
}

}  // namespace connect4
