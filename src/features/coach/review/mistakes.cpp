#include "features/coach/review/mistakes.hpp"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <tuple>
#include <utility>

#include "features/coach/reasons/forcing.hpp"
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
    /// Its place among the game's moves, from 0.
    std::size_t index = 0;
    Phase phase = Phase::OPENING;
    /// If it was a mistake: one of MISTAKE_IDEAS.
    std::optional<Idea> overlooked{};
    /// As Mistake::cost, and nothing if it is unproven.
    std::optional<int> cost{};
};

struct CheckedGame {
    std::vector<CheckedMove> moves;
    std::optional<Side> winner{};
    bool isOver = false;
    Phase lastPhase = Phase::OPENING;
};

/// It uses bits, since it sees every move of every game however little time there is.
std::optional<Idea> mistakeOnTheBoard(const search::WideGeometry& geo,
                                      const search::Position<search::Bits128>& position,
                                      search::Bits128 move) {
    if (const auto wins = winningMoves(geo, position); wins != 0) {
        return (wins & move) != 0 ? std::nullopt : std::optional(Idea::WINS_NOW);
    }
    const auto threats = threatsOf(geo, position.opponent(), position.occupied);
    const auto safe = safeMoves(geo, position.occupied, threats);
    if (safe == 0 || (safe & move) != 0) return std::nullopt;
    return (threats & playableSquares(geo, position.occupied)) != 0 ? Idea::IGNORES_THREAT
                                                                    : Idea::GIVES_SQUARE_ABOVE;
}

/// What can be seen with no search.
CheckedGame lookAt(const GameRecord& game) {
    Board board = analysisBoard(game.rules);
    const search::WideGeometry geo(game.rules);
    auto position = positionOf(geo, board);
    CheckedGame checked;
    for (std::size_t i = 0; i < game.moves.size(); ++i) {
        const auto move = moveIn(geo, position, game.moves[i]);
        if (i >= game.given) {
            checked.moves.push_back({i, phaseOf(board), mistakeOnTheBoard(geo, position, move)});
        }
        position = position.after(move);
        board.drop(game.moves[i]);
    }
    checked.isOver = board.isOver() || game.isOver();
    checked.winner = board.isOver() ? board.winner() : game.winner();
    checked.lastPhase = phaseOf(board);
    return checked;
}

/// 1, 0 or -1 for the side to move after each number of moves from `first` on, where it is proven.
std::vector<std::optional<int>> outcomesAlong(const GameRecord& game, std::size_t first,
                                              const Engine& engine, const SearchLimits& limits) {
    const Budget budget(limits);
    const std::atomic<bool> atOnce = true;
    std::vector<std::optional<int>> outcomes(game.moves.size() + 1);
    bool inTime = true;
    // From the end backwards, since each search fills the table for the one before. Once time has
    // run out, the book may still know the first moves.
    for (Board board = game.board();; board.undo()) {
        std::optional<int>& outcome = outcomes[board.moves().size()];
        const std::optional<int> ended = scoreIfFinished(board);
        outcome = ended ? -outcomeOf(*ended)
                        : engine.solveWeakly(
                              board, inTime ? budget.left() : SearchLimits{.stop = &atOnce});
        inTime = inTime && outcome;
        if (board.moves().size() == first) return outcomes;
    }
}

Board boardBefore(const GameRecord& game, std::size_t index) {
    return analysisBoard(
        game.rules, {game.moves.begin(), game.moves.begin() + static_cast<std::ptrdiff_t>(index)});
}

/// Adds the costs, and the mistakes that only a search shows.
void solveMoves(const GameRecord& game, std::vector<CheckedMove>& moves, const Engine& engine,
                const SearchLimits& limits) {
    if (moves.empty()) return;
    const auto outcomes = outcomesAlong(game, moves.front().index, engine, limits);
    for (CheckedMove& move : moves) {
        const std::optional<int> before = outcomes[move.index];
        const std::optional<int> after = outcomes[move.index + 1];
        // Nothing can be thrown away from a lost position, or by a move that leaves one.
        if (before == -1 || after == -1) move.cost = 0;
        if (before && after) move.cost = *before + *after;
        if (!move.overlooked && move.cost > 0) {
            const bool forced = hasForcingWin(boardBefore(game, move.index + 1));
            move.overlooked = forced ? Idea::FORCING_SEQUENCE : Idea::NONE;
        }
    }
}

std::size_t kindOf(Idea overlooked) {
    return std::ranges::find(MISTAKE_IDEAS, overlooked) - MISTAKE_IDEAS.begin();
}

/// One player's games, added up.
class MistakeTally {
public:
    explicit MistakeTally(std::string player) : report_{std::move(player)} {}

    void add(const GameToCheck& game, Side own, const CheckedGame& checked) {
        ++report_.games;
        if (checked.isOver) {
            ++(!checked.winner         ? report_.draws
               : checked.winner == own ? report_.wins
                                       : report_.losses);
        }
        if (!game.record.forfeit.empty() && checked.winner != own) {
            report_.forfeits.emplace_back(game.number, game.record.forfeit);
            for (MistakeCounts* counts : countsIn(checked.lastPhase)) ++counts->forfeits;
        }
        for (const CheckedMove& move : checked.moves) {
            if (move.index % 2 == indexOf(own)) addMove(game, move);
        }
    }

    /// First one of each kind and then any others, each in a position of its own.
    void chooseWorst() {
        std::ranges::sort(found_, {}, [](const Found& each) {
            return std::tuple(-each.cost, each.kind, each.game->number, each.index);
        });
        std::vector<Mistake>& worst = report_.worst;
        for (const bool anyKind : {false, true}) {
            for (const auto& [game, index, kind, cost] : found_) {
                if (worst.size() == MAX_WORST) return;
                if (!anyKind && std::ranges::count(worst, kind, &Mistake::kind) > 0) continue;
                const Board board = boardBefore(game->record, index);
                const auto isSame = [&](const Mistake& other) {
                    return other.board.grid() == board.grid();
                };
                if (std::ranges::any_of(worst, isSame)) continue;
                worst.push_back({game->number, board, game->record.moves[index], kind, cost});
            }
        }
    }

    MistakeReport& report() { return report_; }

private:
    struct Found {
        const GameToCheck* game;
        std::size_t index;
        std::size_t kind;
        int cost;
    };

    std::array<MistakeCounts*, 2> countsIn(Phase phase) {
        return {&report_.total, &report_.phases.at(static_cast<std::size_t>(phase))};
    }

    void addMove(const GameToCheck& game, const CheckedMove& move) {
        for (MistakeCounts* counts : countsIn(move.phase)) {
            ++counts->moves;
            if (!move.overlooked && !move.cost) ++counts->unsolved;
        }
        if (!move.overlooked) return;
        const std::size_t kind = kindOf(*move.overlooked);
        for (MistakeCounts* counts : countsIn(move.phase)) {
            ++counts->mistakes.at(kind);
            if (move.cost > 0) ++counts->costly.at(kind);
        }
        found_.push_back({&game, move.index, kind, move.cost.value_or(0)});
    }

    MistakeReport report_;
    std::vector<Found> found_;
};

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
    std::map<std::string, MistakeTally> tallies;
    for (const std::string& player : players) tallies.emplace(player, player);
    std::vector<const GameToCheck*> wanted;
    for (const GameToCheck& game : games) {
        if (tallies.contains(game.names[0]) || tallies.contains(game.names[1]))
            wanted.push_back(&game);
    }

    // 1. Look at every game, which is quick.
    std::vector<CheckedGame> checked(wanted.size());
    parallelFor(wanted.size(), limits.threads,
                [&](std::size_t i) { checked[i] = lookAt(wanted[i]->record); });

    // 2. Solve games for as long as there is time, one on each thread.
    const auto time = whole.left(withWorst ? SHARE_FOR_THE_GAMES : 1).moveTime;
    const Budget solving({.moveTime = time, .stop = limits.stop});
    std::mutex mutex;
    std::size_t done = 0;
    parallelFor(wanted.size(), limits.threads, [&](std::size_t i) {
        if (solving.isSpent()) return;
        const double share =
            SHARES_FOR_A_GAME * limits.threads / static_cast<double>(wanted.size() - i);
        solveMoves(wanted[i]->record, checked[i].moves, engine, solving.left(std::min(1.0, share)));
        const std::scoped_lock lock(mutex);
        if (onGame) onGame(++done, wanted.size());
    });

    // 3. Add them up for each player, and find a better move for each of its worst.
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        for (const Side side : BOTH_SIDES) {
            const auto tally = tallies.find(wanted[i]->names.at(indexOf(side)));
            if (tally != tallies.end()) tally->second.add(*wanted[i], side, checked[i]);
        }
    }
    std::vector<MistakeReport> reports;
    for (const std::string& player : players) {
        if (withWorst) tallies.at(player).chooseWorst();
        reports.push_back(tallies.at(player).report());
    }
    auto left = static_cast<double>(MAX_WORST * reports.size());
    for (MistakeReport& report : reports) {
        for (Mistake& mistake : report.worst) {
            const SearchLimits own = whole.left(1 / left--);
            mistake.better = adviceInsteadOf(
                mistake, engine, time.count() > 0 ? limitedTo(own, 2 * TIME_TO_EXPLAIN) : own);
        }
    }
    return reports;
}

}  // namespace connect4
