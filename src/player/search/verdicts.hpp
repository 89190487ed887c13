// Helpers for reading the engine's answers, which keep estimates and bounds apart from exact
// scores.
#pragma once

#include <cstdint>
#include <optional>

#include "player/search/engine.hpp"

namespace connect4 {

/// Who wins, but not how soon. It has a type of its own so that it cannot be mistaken for a score.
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

/// In an estimate of Engine::bestMove() or analyze(), this many more points multiply the odds of
/// winning by e. The scale is chosen to be close to that of minimax's points.
inline constexpr int VERDICT_POINTS_PER_LOG_ODDS = 40;

/// Such an estimate as the chance, in percent, that the side wins between strong players, a draw
/// counting as half. It is never 0 or 100, since it is not proven.
int chanceOfPoints(int points);

}  // namespace connect4
