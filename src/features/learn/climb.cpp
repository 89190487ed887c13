// The climb: Red must win against the best defence, from earlier and earlier in a game.
// Whatever searches throws OutOfTime rather than guess.

#include <algorithm>
#include <functional>

#include "features/learn/course.hpp"
#include "player/search/threats.hpp"
#include "player/support/dice.hpp"

namespace connect4::learn {
namespace {

/// Black's first two moves may each shorten the game by a move, or there would be one opening.
/// Every game therefore lasts 37 discs or more.
constexpr int DISCS_OF_LOOSE_DEFENCE = 4;
/// The opening is slow to solve, so further tries at a position keep it.
constexpr int DISCS_KEPT_BETWEEN_TRIES = 12;
constexpr int MAX_TRIES_AT_A_POSITION = 20;

Board taughtGameUpTo(int discs, Board board, std::uint64_t seed, const Engine& engine,
                     const SearchLimits& limits) {
    while (board.discCount() < discs) {
        board.drop(strategyMoves(board).front());
        board.drop(perfectDefence(seed, engine, board, limits));
    }
    return board;
}

/// Whether Red is not forced to block, and can go wrong.
bool hasRealChoice(const Board& board, const Engine& engine, const SearchLimits& limits) {
    return playableThreatsOf(board, Side::BLACK).empty() &&
           std::ranges::any_of(board.legalColumns(), [&](int column) {
               return outcomeOfMove(board, column, engine, limits) != Outcome::WIN;
           });
}

std::string describeRung(int rung) {
    const int discs = DISCS_ON_RUNG.at(rung);
    return discs == 0 ? "the empty board" : "a board with " + counted(discs, "disc");
}

std::string describeWin(int rung, bool unaided) {
    if (!unaided) return "That was practice. Win a fresh position unaided, and the rung counts.";
    if (rung + 1 == RUNG_COUNT) {
        return "You have beaten the perfect player from the empty board. This is the top.";
    }
    return fmt::format("Rung {} is yours. The next begins from {}.", rung + 1,
                       describeRung(rung + 1));
}

/// Each try takes the next seed.
Next climbFrom(int rung, std::uint64_t& nextSeed, View& view, const Context& context) {
    while (true) {
        const std::uint64_t seed = nextSeed++;
        const Board start =
            view.resultOf("Setting up the rung", context.limits, [&](const SearchLimits& limits) {
                return positionOnRung(rung, seed, context.engine, limits);
            });
        Exercise exercise{
            {.moves = start.moves(), .goal = Puzzle::Goal::KEEP_WIN, .length = Puzzle::TO_THE_END},
            fmt::format("The climb, rung {} of {}", rung + 1, RUNG_COUNT),
            "Any move that keeps the win will do. The rung counts if you win with no wrong "
            "move and none shown to you. The first hint for each move is free."};
        exercise.score = [](bool unaided) {
            return unaided ? "This try counts" : "This try is practice";
        };
        exercise.defend = std::bind_front(perfectDefence, seed, context.engine);
        bool counts = false;
        exercise.onSolved = [&](bool unaided) {
            counts = unaided;
            Progress(context).finishRung(rung, counts);
            return describeWin(rung, counts);
        };
        if (Next next = playExercise(exercise, view, context); next.action != NEXT) return next;
        if (counts) rung = std::min(rung + 1, RUNG_COUNT - 1);
    }
}

}  // namespace

int perfectDefence(std::uint64_t seed, const Engine& engine, const Board& board,
                   const SearchLimits& limits) {
    const int slack = board.discCount() < DISCS_OF_LOOSE_DEFENCE ? 1 : 0;
    return Dice(seed, board).pick(stubbornMoves(board, 1, slack, engine, limits));
}

Board positionOnRung(int rung, std::uint64_t seed, const Engine& engine,
                     const SearchLimits& limits) {
    const int discs = DISCS_ON_RUNG.at(rung);
    const int kept = discs > DISCS_KEPT_BETWEEN_TRIES ? DISCS_KEPT_BETWEEN_TRIES : 0;
    const Board opening = taughtGameUpTo(kept, analysisBoard(), seed, engine, limits);
    Dice seeds(seed, rung);
    for (int tries = 1;; ++tries) {
        Board board = taughtGameUpTo(discs, opening, seeds.next(), engine, limits);
        if (tries == MAX_TRIES_AT_A_POSITION || hasRealChoice(board, engine, limits)) return board;
    }
}

Next openClimb(std::uint64_t seed, View& view, const Context& context) {
    return loopMenu(view, context, [&] {
        const int won = Progress(context).rungsWon();
        const int highestOpen = std::min(won, RUNG_COUNT - 1);
        Choices choices{
            {fmt::format("The climb: {} of {} rungs won", won, RUNG_COUNT), {}, highestOpen}};
        for (int rung = 0; rung <= highestOpen; ++rung) {
            choices.add({fmt::format("Rung {}", rung + 1), "win as Red from " + describeRung(rung)},
                        std::bind_front(climbFrom, rung, std::ref(seed)));
        }
        return choices;
    });
}

}  // namespace connect4::learn
