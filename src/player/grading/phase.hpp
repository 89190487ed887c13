#pragma once

#include <cstddef>
#include <cstdint>

#include "board/board.hpp"

namespace connect4 {

/// The first, second and last third of the board filling up.
enum class Phase : std::uint8_t { OPENING, MIDDLE, ENDING };

inline constexpr std::size_t PHASES_OF_A_GAME = 3;

inline Phase phaseOf(const Rules& rules, int discs) {
    return static_cast<Phase>(3 * discs / (rules.squares() + 1));
}

inline Phase phaseOf(const Board& board) {
    return phaseOf(board.rules(), board.discCount());
}

}  // namespace connect4
