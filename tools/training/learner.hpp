#pragma once

#include <memory>
#include <vector>

#include "board/board.hpp"
#include "player/search/network/network.hpp"
#include "subject.hpp"

namespace connect4::training {

/// A position, and its label.
struct Example {
    /// The features of each column in turn.
    std::vector<std::uint16_t> features;
    /// Where each column's features end.
    std::vector<std::uint16_t> ends;
    search::SideRole mover = 0;
    float target = 0;
};

/// Lists a position's features from nothing, which the Evaluator never has to do.
Example exampleOf(const Board& board, const std::vector<search::SidewaysLine>& lines);

/// The network in floating point, and gradient descent on it (Kingma and Ba's Adam).
class Learner {
public:
    /// Begins with random weights.
    explicit Learner(Dice& dice);
    explicit Learner(const search::Network& network);

    /// Adds to the gradient, and returns the squared error.
    float study(const Example& example, const Subject& subject);

    /// Steps against the gradient so far, and clears it.
    void step(float rate);

    void exportTo(search::Network& network) const;

private:
    using Floats = search::Weights<float>;

    std::unique_ptr<Floats> weights_ = std::make_unique<Floats>();
    std::unique_ptr<Floats> gradient_ = std::make_unique<Floats>();
    /// Running means of the gradient and of its square.
    std::unique_ptr<Floats> momentum_ = std::make_unique<Floats>();
    std::unique_ptr<Floats> variance_ = std::make_unique<Floats>();
    int steps_ = 0;
};

}  // namespace connect4::training
