#pragma once

#include <vector>

#include "learner.hpp"
#include "player/search/estimator.hpp"
#include "player/search/solver/solver.hpp"

namespace connect4::training {

/// A board after a few random moves, with its game not over.
Board randomOpening(const Rules& rules, Dice& dice);

/// Games of a network against itself, under one set of rules.
class SelfPlay {
public:
    SelfPlay(const Subject& subject, const search::Network& network, const Rules& rules, int depth);

    /// The positions of one game. Late ones are labelled by the solver. The others get the value of
    /// their search, blended with the labels that follow (Richard Sutton's TD(lambda)).
    std::vector<Example> play(Dice& dice);

private:
    float labelOf(int value) const;

    const Subject& subject_;
    Rules rules_;
    int depth_;
    std::vector<search::SidewaysLine> lines_;
    search::Estimator estimator_;
    std::shared_ptr<search::Solver> solver_;
};

}  // namespace connect4::training
