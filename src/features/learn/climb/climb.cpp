#include "features/learn/climb/climb.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "features/learn/climb/rungs.hpp"
#include "features/learn/exercise.hpp"
#include "features/learn/menu_loop.hpp"

namespace connect4::learn {
namespace {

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
