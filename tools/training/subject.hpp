#pragma once

#include <string>

#include "board/rules.hpp"
#include "player/support/dice.hpp"

namespace connect4::training {

/// What a network is to learn. A *label* is a number for the side to move, which the other side
/// sees negated.
struct Subject {
    Rules (*pickRules)(Dice& dice);
    /// The solver labels positions with no more empty squares than this.
    int mostEmptiesToSolve;
    /// The solver need not tell scores beyond this apart.
    int highestScore;
    int randomMovePercent;
    float (*labelOfScore)(int score);
    /// For a value of the estimator that is not decisive.
    float (*labelOfPoints)(float points);
    /// The slope of the loss by the network's output, in log-odds.
    float (*slope)(float predicted, float label);

    /// `chances`, who wins, for play; or `scores`, who wins and how soon, for the solver's order.
    /// Throws std::invalid_argument.
    static const Subject& named(const std::string& name);
};

}  // namespace connect4::training
