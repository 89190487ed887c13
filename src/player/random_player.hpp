#pragma once

#include <cstdint>

#include "player.hpp"

namespace connect4 {

/// Picks any legal column with equal chance. Its choice depends only on the seed and the
/// position, so a game replays exactly: after an undo, from a saved file, with another compiler.
class RandomPlayer final : public Player {
public:
    explicit RandomPlayer(std::uint64_t seed) : seed_(seed) {}

    int suggestMove(const Board& board) override;

private:
    std::uint64_t seed_;
};

}  // namespace connect4
