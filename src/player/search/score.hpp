// The exact value of a position for the side to move, on the scale that public solvers share:
// 0 is a draw, a win is positive and a loss negative, and a quicker win is worth more.
#pragma once

namespace connect4 {

/// The score for winning with a disc dropped while `empties` squares are empty.
constexpr int winScore(int empties) {
    return (empties + 1) / 2;
}

/// How many more discs the winner drops, the winning one included. `score` must not be 0.
constexpr int movesToWin(int score, int empties) {
    return score > 0 ? winScore(empties) - score + 1 : winScore(empties - 1) + score + 1;
}

/// 1 for a win, 0 for a draw and -1 for a loss.
constexpr int outcomeOf(int score) {
    return static_cast<int>(score > 0) - static_cast<int>(score < 0);
}

/// What is proven about a score: lower <= score <= upper.
struct ScoreBounds {
    /// Beyond every score of every board.
    static constexpr int UNKNOWN = 64;

    int lower = -UNKNOWN;
    int upper = UNKNOWN;

    /// What the answer to "is the score at least `goal`?" proves.
    static ScoreBounds of(int answer, int goal) {
        return answer >= goal ? ScoreBounds{.lower = answer} : ScoreBounds{.upper = answer};
    }
};

}  // namespace connect4
