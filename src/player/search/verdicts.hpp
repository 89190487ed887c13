// Helpers for reading the engine's answers, which keep estimates and bounds apart from exact
// scores.
#pragma once

#include <algorithm>
#include <cmath>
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
inline std::optional<int> scoreIfFinished(const Board& board) {
    if (!board.isOver()) return std::nullopt;
    return board.winner() ? winScore(board.emptySquares() + 1) : 0;
}

/// Throws std::bad_optional_access for a column that has none.
inline const Verdict& verdictOn(const Analysis& analysis, int column) {
    return analysis.at(column).value();
}

/// What the whole position is worth. The best column's score is only a lower bound while another
/// that is unsolved could do better, and then this is an estimate.
inline Verdict verdictOnPosition(const Board& board, const Analysis& analysis) {
    const Verdict& best = verdictOn(analysis, bestColumnOf(analysis));
    if (!best.score) return best;
    std::optional<Verdict> rival;
    for (const std::optional<Verdict>& other : analysis) {
        if (!other || other->score) continue;
        // Beside a proven win, an estimate's depth is one within which it does not win.
        const int seen = *best.score > 0 ? other->depth : 1;
        const int quickestWin = winScore(board.emptySquares() - (seen + 1) / 2 * 2);
        if (quickestWin > *best.score && (!rival || other->estimate > rival->estimate))
            rival = other;
    }
    if (!rival) return best;
    return {std::nullopt, std::max(rival->estimate, best.merit()), rival->depth};
}

inline int countUnsolved(const Analysis& analysis) {
    return static_cast<int>(std::ranges::count_if(
        analysis,
        [](const std::optional<Verdict>& verdict) { return verdict && !verdict->score; }));
}

/// In an estimate of Engine::bestMove() or analyze(), this many more points multiply the odds of
/// winning by e. The scale is chosen to be close to that of minimax's points.
inline constexpr int VERDICT_POINTS_PER_LOG_ODDS = 40;

/// Such an estimate as the chance, in percent, that the side wins between strong players, a draw
/// counting as half. It is never 0 or 100, since it is not proven.
inline int chanceOfPoints(int points) {
    const double logOdds = static_cast<double>(points) / VERDICT_POINTS_PER_LOG_ODDS;
    return std::clamp(static_cast<int>(std::lround(100 / (1 + std::exp(-logOdds)))), 1, 99);
}

}  // namespace connect4
