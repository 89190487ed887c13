#include "features/learn/climb.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "features/learn/exercise.hpp"
#include "features/learn/menu_loop.hpp"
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

std::string describeRung(int rung) {
    const int discs = DISCS_ON_RUNG.at(rung);
    return discs == 0 ? "the empty board" : "a board with " + counted(discs, "disc");
}

class RungExercise final : public Exercise {
public:
    RungExercise(int rung, const Board& start, std::uint64_t seed, View& where,
                 const Context& settings)
        : Exercise({.moves = start.moves(),
                    .goal = Puzzle::Goal::KEEP_WIN,
                    .playFor = Puzzle::TO_THE_END},
                   fmt::format("The climb, rung {} of {}", rung + 1, RUNG_COUNT),
                   "Any move that keeps the win will do. The rung counts if you win with no wrong "
                   "move and none shown to you. The first hint for each move is free.",
                   where, settings),
          rung_(rung),
          seed_(seed) {}

    bool isWon() const { return won_; }

private:
    std::string score() const override {
        return isUnaided() ? "This try counts" : "This try is practice";
    }

    Advice adviceFor(const Board& board, const SearchLimits& limits) const override {
        return adviceOnRung(board, context.engine, limits);
    }

    int defenceTo(const Board& board, const SearchLimits& limits) const override {
        return defenceOnRung(board, seed_, context.engine, limits);
    }

    std::string onSolved() override {
        won_ = isUnaided();
        Progress(context).finishRung(rung_, won_);
        if (!won_) return "That was practice. Win a fresh position unaided, and the rung counts.";
        if (rung_ + 1 == RUNG_COUNT) {
            return "You have beaten the perfect player from the empty board. This is the top.";
        }
        return fmt::format("Rung {} is yours. The next begins from {}.", rung_ + 1,
                           describeRung(rung_ + 1));
    }

    int rung_;
    std::uint64_t seed_;
    bool won_ = false;
};

/// Each try takes the next seed.
Next climbFrom(int rung, std::uint64_t& seed, View& view, const Context& context) {
    while (true) {
        const Board start =
            view.resultOf("Setting up the rung", context.limits, [&](const SearchLimits& limits) {
                return positionOnRung(rung, seed, context.engine, limits);
            });
        RungExercise exercise(rung, start, seed++, view, context);
        Next next = exercise.run();
        if (next.action != NEXT) return next;
        if (exercise.isWon()) rung = std::min(rung + 1, RUNG_COUNT - 1);
    }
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

std::string describeClimb(const Progress& progress) {
    return fmt::format("{} of {} rungs won", std::min(progress.rungsWon(), RUNG_COUNT), RUNG_COUNT);
}

Next openClimb(View& view, const Context& context, std::uint64_t seed) {
    const Progress progress(context);
    return loopMenu(view, [&] {
        const int highestOpen = std::min(progress.rungsWon(), RUNG_COUNT - 1);
        Choices choices{{"The climb: " + describeClimb(progress), {}, highestOpen}};
        for (int rung = 0; rung <= highestOpen; ++rung) {
            choices.add({fmt::format("Rung {}", rung + 1), "win as Red from " + describeRung(rung)},
                        [&, rung] { return climbFrom(rung, seed, view, context); });
        }
        return choices;
    });
}

}  // namespace connect4::learn
