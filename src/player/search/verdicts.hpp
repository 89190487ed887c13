// Reading the engine's answers so that neither an estimate nor a bound passes as exact.
#pragma once

#include <cstdint>
#include <optional>

#include "player/search/engine.hpp"

namespace connect4 {

/// Who wins, and not how soon. Unlike a score or points it is no number, so they cannot be mixed.
enum class Outcome : std::int8_t { LOSS = -1, DRAW = 0, WIN = 1 };

constexpr Outcome outcomeOfScore(int score) {
    return static_cast<Outcome>(outcomeOf(score));
}

/// The score of the last move for the side that made it, if it ended the game.
std::optional<int> scoreIfFinished(const Board& board);

/// Throws std::bad_optional_access for a column that has none.
inline const Verdict& verdictOn(const Analysis& analysis, int column) {
    return analysis.at(column).value();
}

/// What the whole position is worth. The best column's score is only a lower bound while another
/// that is unsolved could do better, and then this is an estimate.
Verdict verdictOnPosition(const Board& board, const Analysis& analysis);

int countUnsolved(const Analysis& analysis);

}  // namespace connect4
