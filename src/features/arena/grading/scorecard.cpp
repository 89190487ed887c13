#include "features/arena/grading/scorecard.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace connect4::arena {
namespace {

bool isBest(const ReviewedMove& move) {
    return move.played.score == move.best.score;
}

Marks marksFor(const ReviewedMove& move) {
    return {1, isBest(move) ? 1.0 : 0.0, move.threwResult() ? 0.0 : 1.0};
}

std::pair<bool, int> harmOf(const ReviewedMove& move) {
    return {move.threwResult(), move.best.score.value() - move.played.score.value()};
}

void keepIfAmongWorst(std::vector<ReviewedMove>& worst, ReviewedMove move) {
    const auto isSame = [&](const ReviewedMove& other) {
        return other.board.grid() == move.board.grid();
    };
    if (isBest(move) || std::ranges::any_of(worst, isSame)) return;
    const auto milder = std::ranges::find_if(
        worst, [&](const ReviewedMove& other) { return harmOf(other) < harmOf(move); });
    worst.insert(milder, std::move(move));
    if (worst.size() > Scorecard::MAX_EXAMPLES) worst.pop_back();
}

}  // namespace

ExamReply replyOf(PlayerPool& players, const Board& board, const SearchLimits& limits) {
    const auto start = std::chrono::steady_clock::now();
    ExamReply reply;
    try {
        reply.column = players.moveIn(board, limits).column;
    } catch (const Steal&) {
        return reply;
    } catch (const Forfeit& forfeit) {
        reply.forfeit = forfeit.what();
    }
    reply.time = std::chrono::steady_clock::now() - start;
    return reply;
}

Marks& Marks::operator+=(const Marks& more) {
    positions += more.positions;
    best += more.best;
    keptResult += more.keptResult;
    return *this;
}

Marks MarksByPhase::total() const {
    Marks sum;
    for (const Marks& marks : phases) sum += marks;
    return sum;
}

void Scorecard::add(const ExamQuestion& question, const ExamReply& reply) {
    if (!reply.column && !reply.forfeit) {
        ++steals;
        return;
    }
    const auto phase = static_cast<std::size_t>(phaseOf(question.board));
    std::vector<Marks> ofColumn(question.analysis.size());
    Marks ofAll;
    for (const int column : question.board.legalColumns()) {
        ofColumn[column] = marksFor(reviewMove(question.board, column, question.analysis));
        ofAll += ofColumn[column];
    }
    const auto choices = static_cast<double>(ofAll.positions);
    levels[RANDOM_PLAY].phases.at(phase) += {1, ofAll.best / choices, ofAll.keptResult / choices};
    for (int level = Level::WEAKEST; level <= Level::PERFECT; ++level) {
        levels.at(level).phases.at(phase) +=
            ofColumn.at(question.levelColumns.at(level - Level::WEAKEST));
    }

    if (reply.column) {
        player.phases.at(phase) += ofColumn.at(*reply.column);
        keepIfAmongWorst(worst, reviewMove(question.board, *reply.column, question.analysis));
        timeInMoves += reply.time;
    } else {
        ++player.phases.at(phase).positions;
        if (++forfeits <= MAX_EXAMPLES) firstForfeits.push_back({question.board, *reply.forfeit});
        timeInForfeits += reply.time;
    }
}

bool Scorecard::isFutile() const {
    return (forfeits >= MAX_FORFEITS_WITH_NO_MOVE && forfeits == player.total().positions) ||
           (timeInForfeits >= MAX_TIME_IN_FORFEITS && timeInForfeits > timeInMoves);
}

std::vector<int> Scorecard::nearestLevels() const {
    const Marks own = player.total();
    std::vector<int> nearest;
    if (forfeits == own.positions) return nearest;
    double least = std::numeric_limits<double>::infinity();
    for (int level = RANDOM_PLAY; level <= Level::PERFECT; ++level) {
        const Marks other = levels.at(level).total();
        const double distance =
            std::abs(own.best - other.best) + std::abs(own.keptResult - other.keptResult);
        if (distance < least) nearest.clear();
        if (distance <= least) nearest.push_back(level);
        least = std::min(least, distance);
    }
    return nearest;
}

}  // namespace connect4::arena
