#include "features/coach/review/mistakes.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>
#include <tuple>
#include <utility>

#include "features/coach/reasons/forcing.hpp"
#include "player/search/budget.hpp"
#include "player/search/threats.hpp"

namespace connect4 {
namespace {

bool sideToMoveCanWinNow(const Board& board) {
    return !board.isOver() && !playableThreatsOf(board, board.sideToMove()).empty();
}

std::optional<SlipKind> slipOnTheBoard(const Board& board, const Board& next) {
    if (next.isOver()) return std::nullopt;
    if (sideToMoveCanWinNow(board)) return SlipKind::MISSED_WIN;
    const auto losesAtOnce = [&](int column) { return sideToMoveCanWinNow(board.after(column)); };
    if (!sideToMoveCanWinNow(next) || std::ranges::all_of(board.legalColumns(), losesAtOnce)) {
        return std::nullopt;
    }
    return playableThreatsOf(board, next.sideToMove()).empty() ? SlipKind::GAVE_SQUARE_ABOVE
                                                               : SlipKind::MISSED_BLOCK;
}

/// 1, 0 or -1 for the side to move in each position, where that can be proven.
std::vector<std::optional<int>> outcomesAlong(const std::vector<Board>& boards,
                                              const Engine& engine, const SearchLimits& limits) {
    std::vector<std::optional<int>> outcomes(boards.size());
    const auto solve = [&](std::size_t i, const SearchLimits& within) {
        const std::optional<int> ended = scoreIfFinished(boards[i]);
        outcomes[i] = ended ? -outcomeOf(*ended) : engine.solveWeakly(boards[i], within);
        return outcomes[i].has_value();
    };
    // From the end backwards, since each search fills the table for the one before.
    const Budget budget(limits);
    std::size_t unsolved = boards.size();
    while (unsolved > 0 && solve(unsolved - 1, budget.left())) --unsolved;
    // The book may still know the first moves, which takes no search.
    const std::atomic<bool> atOnce = true;
    for (std::size_t i = 0; i < unsolved && solve(i, {.stop = &atOnce});) ++i;
    return outcomes;
}

auto gravityOf(const Slip& slip) {
    return std::tuple(-slip.cost.value_or(0), slip.kind, slip.game, slip.board.discCount());
}

}  // namespace

std::vector<CheckedMove> checkMoves(const PlayedGame& game, const Engine& engine,
                                    const SearchLimits& limits) {
    const std::vector<int>& moves = game.record.moves;
    const std::size_t given = game.movesNotChosen();
    if (given >= moves.size()) return {};
    std::vector<Board> boards{analysisBoard(
        game.record.rules, {moves.begin(), moves.begin() + static_cast<std::ptrdiff_t>(given)})};
    for (std::size_t i = given; i < moves.size(); ++i) {
        boards.push_back(boards.back().after(moves[i]));
    }
    const std::vector<std::optional<int>> outcomes = outcomesAlong(boards, engine, limits);

    std::vector<CheckedMove> checked;
    for (std::size_t i = 0; i + 1 < boards.size(); ++i) {
        CheckedMove move{given + i, phaseOf(boards[i]), slipOnTheBoard(boards[i], boards[i + 1])};
        // Nothing can be thrown away from a lost position, or by a move that leaves one.
        if (outcomes[i] == -1 || outcomes[i + 1] == -1) move.cost = 0;
        if (outcomes[i] && outcomes[i + 1]) move.cost = *outcomes[i] + *outcomes[i + 1];
        if (!move.slip && move.cost > 0) {
            move.slip = hasForcingWin(boards[i + 1]) ? SlipKind::ALLOWED_FORCING : SlipKind::DEEPER;
        }
        checked.push_back(move);
    }
    return checked;
}

Advice adviceInsteadOf(const Slip& slip, const Engine& engine, const SearchLimits& limits) {
    const Budget budget(limits);
    Analysis analysis = engine.analyze(slip.board, budget.left(0.9));
    analysis.at(slip.column).reset();
    return adviceFrom(slip.board, analysis, engine, budget.left());
}

int SlipCounts::allSlips() const {
    return std::accumulate(slips.begin(), slips.end(), 0);
}

int SlipCounts::allCostly() const {
    return std::accumulate(costly.begin(), costly.end(), 0);
}

void MistakeSummary::add(const ScheduledGame& game, Side own,
                         const std::vector<CheckedMove>& moves) {
    const auto countsIn = [&](Phase phase) {
        return std::array{&total_, &byPhase_.at(static_cast<std::size_t>(phase))};
    };
    results_.addGame(game, own);
    const Board end = game.record.board();
    if (!game.record.forfeit.empty() && end.sideToMove() == own) {
        for (SlipCounts* counts : countsIn(phaseOf(end))) ++counts->forfeits;
    }
    for (const CheckedMove& move : moves) {
        if (move.index % 2 != indexOf(own)) continue;
        for (SlipCounts* counts : countsIn(move.phase)) {
            ++counts->moves;
            if (!move.slip && !move.cost) ++counts->unsolved;
            if (!move.slip) continue;
            ++counts->slips.at(static_cast<std::size_t>(*move.slip));
            if (move.cost > 0) ++counts->costly.at(static_cast<std::size_t>(*move.slip));
        }
        if (!move.slip) continue;
        Board board = end;
        while (board.moves().size() > move.index) board.undo();
        keepIfAmongWorst({game.number, board, end.moves()[move.index], *move.slip, move.cost});
    }
}

void MistakeSummary::keepIfAmongWorst(Slip slip) {
    std::vector<Slip>& kept = worstByKind_.at(static_cast<std::size_t>(slip.kind));
    const auto same = std::ranges::find_if(
        kept, [&](const Slip& other) { return other.board.grid() == slip.board.grid(); });
    if (same == kept.end()) {
        kept.push_back(std::move(slip));
    } else if (gravityOf(slip) < gravityOf(*same)) {
        *same = std::move(slip);
    }
    std::ranges::sort(kept, {}, gravityOf);
    if (kept.size() > MAX_SHOWN) kept.pop_back();
}

std::vector<Slip> MistakeSummary::worst() const {
    std::vector<Slip> chosen;
    for (std::size_t place = 0; place < MAX_SHOWN; ++place) {
        std::vector<Slip> ofEachKind;
        for (const std::vector<Slip>& kept : worstByKind_) {
            if (place < kept.size()) ofEachKind.push_back(kept[place]);
        }
        std::ranges::sort(ofEachKind, {}, gravityOf);
        for (const Slip& slip : ofEachKind) {
            const bool isNew = std::ranges::none_of(
                chosen, [&](const Slip& other) { return other.board.grid() == slip.board.grid(); });
            if (isNew && chosen.size() < MAX_SHOWN) chosen.push_back(slip);
        }
    }
    return chosen;
}

}  // namespace connect4
