#include "features/learn/climb/rungs.hpp"

#include <algorithm>

#include "features/learn/openings/repertoire.hpp"
#include "features/learn/proven_moves.hpp"
#include "player/player.hpp"
#include "player/search/threats.hpp"
#include "player/support/dice.hpp"
#include "player/support/errors.hpp"

namespace connect4::learn {
namespace {

/// Black's first two moves may each shorten the game by a move, or there would be one opening.
/// Every game therefore lasts 37 discs or more.
constexpr int DISCS_OF_LOOSE_DEFENCE = 4;
/// The opening is slow to solve, so further tries at a position keep it.
constexpr int DISCS_KEPT_BETWEEN_TRIES = 12;
constexpr int MAX_TRIES_AT_A_POSITION = 20;

int taughtMove(const Board& board, const Engine& engine, const SearchLimits& limits) {
    if (const auto entry = Repertoire::builtIn().find(board)) return entry->answer;
    if (const auto plan = explainResult(board, Outcome::WIN, engine, limits)) {
        return plan->line.front();
    }
    const Choice best = engine.bestMove(board, limits);
    if (!best.verdict.score) throw OutOfTime("no position could be proven in time");
    return best.column;
}

Board taughtGameUpTo(int discs, Board board, std::uint64_t seed, const Engine& engine,
                     const SearchLimits& limits) {
    while (board.discCount() < discs) {
        board.drop(taughtMove(board, engine, limits));
        board.drop(defenceOnRung(board, seed, engine, limits));
    }
    return board;
}

/// Whether the first move is a real choice: no block, and one that can go wrong.
bool asksAQuestion(const Board& board, const Engine& engine, const SearchLimits& limits) {
    return playableThreatsOf(board, Side::BLACK).empty() &&
           std::ranges::any_of(board.legalColumns(), [&](int column) {
               return outcomeOfMove(board, column, engine, limits) != Outcome::WIN;
           });
}

}  // namespace

Board positionOnRung(int rung, std::uint64_t seed, const Engine& engine,
                     const SearchLimits& limits) {
    const int discs = DISCS_ON_RUNG.at(rung);
    const int kept = discs > DISCS_KEPT_BETWEEN_TRIES ? DISCS_KEPT_BETWEEN_TRIES : 0;
    const Board opening = taughtGameUpTo(kept, analysisBoard(), seed, engine, limits);
    Dice seeds(seed, rung);
    for (int tries = 1;; ++tries) {
        Board board = taughtGameUpTo(discs, opening, seeds.next(), engine, limits);
        if (tries == MAX_TRIES_AT_A_POSITION || asksAQuestion(board, engine, limits)) return board;
    }
}

std::vector<int> defencesOnRung(const Board& board, const Engine& engine,
                                const SearchLimits& limits) {
    return stubbornMoves(board, board.discCount() < DISCS_OF_LOOSE_DEFENCE ? 1 : 0, engine, limits);
}

int defenceOnRung(const Board& board, std::uint64_t seed, const Engine& engine,
                  const SearchLimits& limits) {
    return Dice(seed, board).pick(defencesOnRung(board, engine, limits));
}

Advice adviceOnRung(const Board& board, const Engine& engine, const SearchLimits& limits) {
    const std::optional<RepertoireEntry> entry = Repertoire::builtIn().find(board);
    Advice advice =
        entry ? adviceOnMove(board, entry->answer, engine, limits) : teach(board, engine, limits);
    if (advice.ofMove().score.value_or(0) <= 0) throw OutOfTime("no hint could be proven in time");
    return advice;
}

}  // namespace connect4::learn
