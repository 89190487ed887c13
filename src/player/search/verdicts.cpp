#include "player/search/verdicts.hpp"

#include <algorithm>
#include <cmath>

#include "player/search/threats.hpp"
#include "player/search/values.hpp"

namespace connect4 {

int Verdict::merit() const {
    return score ? outcomeOf(*score) * PROVEN + *score : estimate;
}

bool Verdict::isDecided() const {
    return score || std::abs(estimate) > PROVEN;
}

int bestColumnOf(const Analysis& analysis) {
    const int columns = static_cast<int>(analysis.size());
    std::pair best{INT32_MIN, 0};
    for (int rank = 0; rank < columns; ++rank) {
        const int column = centreFirst(columns, rank);
        const std::optional<Verdict>& verdict = analysis[column];
        if (verdict && verdict->merit() > best.first) best = {verdict->merit(), column};
    }
    return best.second;
}

std::optional<int> scoreIfFinished(const Board& board) {
    if (!board.isOver()) return std::nullopt;
    return board.winner() ? winScore(board.emptySquares() + 1) : 0;
}

Verdict verdictOnPosition(const Board& board, const Analysis& analysis) {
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

int countUnsolved(const Analysis& analysis) {
    return static_cast<int>(std::ranges::count_if(
        analysis,
        [](const std::optional<Verdict>& verdict) { return verdict && !verdict->score; }));
}

int chanceOfPoints(int points) {
    const double logOdds = static_cast<double>(points) / VERDICT_POINTS_PER_LOG_ODDS;
    return std::clamp(static_cast<int>(std::lround(100 / (1 + std::exp(-logOdds)))), 1, 99);
}

}  // namespace connect4
