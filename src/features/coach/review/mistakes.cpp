#include "features/coach/review/mistakes.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <tuple>

#include "player/grading/phase.hpp"
#include "player/search/bits/position.hpp"
#include "player/search/budget.hpp"
#include "player/support/parallel.hpp"

namespace connect4 {
namespace {

constexpr std::size_t MAX_WORST = 3;
/// Most games need far less than an even share of the time, so a hard one may take this many.
constexpr double SHARES_FOR_A_GAME = 3;
/// The rest is kept for finding better moves.
constexpr double SHARE_FOR_THE_GAMES = 0.85;

/// A move that a player chose.
struct CheckedMove {
    const GameToCheck* game;
    /// Its place among the game's moves, from 0.
    std::size_t index;
    std::optional<MistakeKind> kind;
    /// 2 if it turned a win into a loss, 0 if it kept the result, and nothing if that is unproven.
    std::optional<int> cost{};

    Board board(std::size_t later = 0) const {
        std::vector<int> moves = game->record.moves;
        moves.resize(index + later);
        return analysisBoard(game->record.rules, moves);
    }
};

/// What can be seen with no search. It uses bits, since it sees every move of every game however
/// little time there is.
std::vector<CheckedMove> lookAt(const GameToCheck& game) {
    const search::WideGeometry geo(game.record.rules);
    search::Position<search::Bits128> position{.empties = game.record.rules.squares()};
    std::vector<CheckedMove> checked;
    for (std::size_t i = 0; i < game.record.moves.size(); ++i) {
        const auto move = moveIn(geo, position, game.record.moves[i]);
        const auto wins = winningMoves(geo, position);
        const auto threats = threatsOf(geo, position.opponent(), position.occupied);
        const auto right = wins != 0 ? wins : safeMoves(geo, position.occupied, threats);
        std::optional<MistakeKind> kind;
        if (right != 0 && (right & move) == 0) {
            kind = wins != 0 ? MISSED_WIN : (right & threats) != 0 ? MISSED_BLOCK : GAVE_ABOVE;
        }
        if (i >= game.record.given) checked.push_back({&game, i, kind});
        position = position.after(move);
    }
    return checked;
}

/// Adds the costs, and the mistakes that only a search shows.
void solveMoves(std::vector<CheckedMove>& moves, const Engine& engine, const SearchLimits& limits) {
    const Budget budget(limits);
    const std::atomic<bool> atOnce = true;
    bool inTime = true;
    // Once time has run out, the book may still know the first moves.
    const auto outcomeFor = [&](const Board& board) -> std::optional<int> {
        if (const std::optional<int> ended = scoreIfFinished(board)) return -outcomeOf(*ended);
        const std::optional<int> outcome =
            engine.solveWeakly(board, inTime ? budget.left() : SearchLimits{.stop = &atOnce});
        inTime = inTime && outcome;
        return outcome;
    };
    // From the end backwards, since each search fills the table for the one before.
    Board board = moves.back().board(1);
    std::optional<int> after = outcomeFor(board);
    for (auto move = moves.rbegin(); move != moves.rend(); ++move) {
        board.undo();
        const std::optional<int> before = outcomeFor(board);
        // Nothing can be thrown away from a lost position, or by a move that leaves one.
        if (before == -1 || after == -1) move->cost = 0;
        if (before && after) move->cost = *before + *after;
        if (!move->kind && move->cost > 0) {
            move->kind = hasForcingWin(move->board(1)) ? ALLOWED_FORCING : DEEPER;
        }
        after = before;
    }
}

/// Adds one side of a game to its player's report, and its mistakes to those `found`.
void addUp(const GameToCheck& game, Side own, const std::vector<CheckedMove>& moves,
           MistakeReport& report, std::vector<CheckedMove>& found) {
    const auto countsAt = [&](std::size_t discs) {
        const Phase phase = phaseOf(game.record.rules, static_cast<int>(discs));
        return std::array{&report.total, &report.phases.at(static_cast<std::size_t>(phase))};
    };
    const std::optional<Side> winner = game.record.winner();
    ++report.games;
    if (game.record.isOver())
        ++(!winner ? report.draws : winner == own ? report.wins : report.losses);
    if (!game.record.forfeit.empty() && winner != own) {
        report.forfeits.emplace_back(game.number, game.record.forfeit);
        for (MistakeCounts* counts : countsAt(game.record.moves.size())) ++counts->forfeits;
    }
    for (const CheckedMove& move : moves) {
        if (move.index % 2 != indexOf(own)) continue;
        if (move.kind) found.push_back(move);
        for (MistakeCounts* counts : countsAt(move.index)) {
            ++counts->moves;
            counts->unsolved += static_cast<int>(!move.kind && !move.cost);
            if (!move.kind) continue;
            ++counts->mistakes.at(*move.kind);
            counts->costly.at(*move.kind) += static_cast<int>(move.cost > 0);
        }
    }
}

/// First one of each kind and then any others, each in a position of its own.
std::vector<Mistake> worstOf(std::vector<CheckedMove> found) {
    std::ranges::sort(found, {}, [](const CheckedMove& move) {
        return std::tuple(-move.cost.value_or(0), move.kind, move.game->number, move.index);
    });
    std::vector<Mistake> worst;
    for (const bool anyKind : {false, true}) {
        for (const CheckedMove& move : found) {
            const MistakeKind kind = move.kind.value();
            if (worst.size() == MAX_WORST) return worst;
            if (!anyKind && std::ranges::count(worst, kind, &Mistake::kind) > 0) continue;
            const Board board = move.board();
            const auto gridOf = [](const Mistake& other) { return other.board.grid(); };
            if (std::ranges::count(worst, board.grid(), gridOf) > 0) continue;
            worst.push_back({move.game->number, board, move.game->record.moves[move.index], kind});
        }
    }
    return worst;
}

Advice adviceInsteadOf(const Mistake& mistake, const Engine& engine, const SearchLimits& limits) {
    const Budget budget(limits);
    Analysis analysis = engine.analyze(mistake.board, budget.left(0.9));
    analysis.at(mistake.column).reset();
    return adviceFrom(mistake.board, analysis, engine, budget.left());
}

}  // namespace

std::vector<MistakeReport> findMistakes(
    const std::vector<GameToCheck>& games, const std::vector<std::string>& players, bool withWorst,
    const Engine& engine, const SearchLimits& limits,
    const std::function<void(std::size_t, std::size_t)>& onGame) {
    const Budget whole(limits);
    std::vector<const GameToCheck*> wanted;
    for (const GameToCheck& game : games) {
        if (std::ranges::find_first_of(players, game.names) != players.end())
            wanted.push_back(&game);
    }

    // 1. Look at every game, and solve them for as long as there is time, one on each thread.
    std::vector<std::vector<CheckedMove>> checked(wanted.size());
    const auto time = whole.left(withWorst ? SHARE_FOR_THE_GAMES : 1).moveTime;
    const Budget solving({.moveTime = time, .stop = limits.stop});
    std::mutex mutex;
    std::size_t done = 0;
    parallelFor(wanted.size(), limits.threads, [&](std::size_t i) {
        checked[i] = lookAt(*wanted[i]);
        if (solving.isSpent() || checked[i].empty()) return;
        const double share =
            SHARES_FOR_A_GAME * limits.threads / static_cast<double>(wanted.size() - i);
        solveMoves(checked[i], engine, solving.left(std::min(1.0, share)));
        const std::scoped_lock lock(mutex);
        if (onGame) onGame(++done, wanted.size());
    });

    // 2. Add them up for each player, and find a better move for each of its worst.
    std::vector<MistakeReport> reports;
    for (const std::string& player : players) {
        const auto toExplain = static_cast<double>(MAX_WORST * (players.size() - reports.size()));
        MistakeReport& report = reports.emplace_back(MistakeReport{player});
        std::vector<CheckedMove> found;
        for (std::size_t i = 0; i < wanted.size(); ++i) {
            for (const Side side : BOTH_SIDES) {
                if (wanted[i]->names.at(indexOf(side)) != player) continue;
                addUp(*wanted[i], side, checked[i], report, found);
            }
        }
        SearchLimits each = whole.left(1 / toExplain);
        if (time.count() > 0) each = limitedTo(each, 2 * TIME_TO_EXPLAIN);
        if (withWorst) report.worst = worstOf(std::move(found));
        for (Mistake& mistake : report.worst)
            mistake.better = adviceInsteadOf(mistake, engine, each);
    }
    return reports;
}

}  // namespace connect4
