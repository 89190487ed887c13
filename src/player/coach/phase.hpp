#pragma once

#include <cstdint>

#include "board/board.hpp"

namespace connect4 {

enum class Phase : std::uint8_t { OPENING, MIDDLE, ENDING };

inline Phase phaseOf(const Board& board) {
    return static_cast<Phase>(3 * board.discCount() / (board.rules().squares() + 1));
}

}  // namespace connect4
