// What the solver, the coach and the strong levels say of early positions. Each is asked once, and
// only when a repertoire might want the answer.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "player/search/verdicts.hpp"

namespace connect4::learn {

/// The opponents that a repertoire prepares for.
inline constexpr std::array STRONG_LEVELS{7, 8, 9, 10};
/// Their habits are sampled with the seeds below this.
inline constexpr int SEEDS_SAMPLED = 200;

/// The levels keep to few lines. This share of games is against the climb's defence instead, after
/// any first reply at all.
inline constexpr double SHARE_OF_OTHER_DEFENCES = 0.1;

/// A probability against each of those levels, and last against that defence. One opponent plays a
/// whole game, so they stay apart.
struct Chances {
    std::array<double, STRONG_LEVELS.size() + 1> byOpponent{};

    double mean() const;
    Chances operator+(const Chances& other) const;
    Chances operator*(const Chances& other) const;
};

class OpeningGraph {
public:
    struct Node;

    struct Reply {
        int column = 0;
        Chances chances{};
        /// None if the reply ends the game.
        Node* next = nullptr;
    };

    struct Move {
        int column = 0;
        int score = 0;
        /// Nothing until it is explored.
        std::optional<std::vector<Reply>> replies{};
    };

    /// A position with the learner to move. It stands for all that have its shape.
    struct Node {
        Board board;
        /// Those that keep the result, or in a loss last longest. None where a line ends well.
        std::vector<Move> moves{};
    };

    /// A line ends well where the coach has a plan, or with `horizon` discs on the board.
    OpeningGraph(Engine engine, int horizon);

    Node& nodeFor(const Board& board);
    void explore(const Node& node, Move& move);

private:
    std::vector<Move> soundMoves(const Board& board) const;

    Engine engine_;
    int horizon_;
    std::map<std::string, Node> nodes_;
};

}  // namespace connect4::learn
