// Games with nobody watching: those of matches, of the puzzle miner and of the benchmark.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>

#include "player/match.hpp"
#include "player/support/dice.hpp"
#include "textui/game.hpp"

namespace connect4 {

/// What a player's moves took.
struct Effort {
    std::uint64_t moves = 0;
    /// How many of them the time limit cut short.
    std::uint64_t cutShort = 0;
    std::uint64_t nodes = 0;
    std::chrono::duration<double> time{};

    Effort& operator+=(const Effort& more);
};

struct PlayedGame {
    GameRecord record;
    /// Red's, then Black's.
    std::array<Effort, 2> efforts{};
};

/// Plays on from `start` until the board or a forfeit ends the game. `afterTurn` may correct what a
/// turn took, which is no move if it ended in a forfeit.
PlayedGame playGame(const GameRecord& start,
                    const std::function<std::unique_ptr<Player>(Side)>& makePlayer,
                    const std::function<void(const Player&, Effort&)>& afterTurn = {});

/// A game between two of the levels 3 to 6, which stand in for people, after some random moves.
GameRecord playLikePeople(const Rules& rules, int randomMoves, Dice dice);

}  // namespace connect4
