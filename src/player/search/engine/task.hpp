#pragma once

#include <vector>

#include "player/search/engine/shared.hpp"

namespace connect4 {

/// One call to the engine: its clock, and the steps that the public functions are made of.
class Engine::Task {
public:
    /// Throws std::invalid_argument if the game is over.
    Task(const Engine& engine, const Board& board, const SearchLimits& limits);
    Task(const Task&) = delete;
    Task& operator=(const Task&) = delete;
    ~Task() { *engine_.nodes_ += watch.progress().nodes; }

    /// Runs `solving` until this share of the time has passed, and returns false if it was stopped.
    template <class Solving>
    bool attempt(double shareOfTime, Solving solving) {
        watch.allowShareOfTime(shareOfTime);
        watch.setSolving(true);
        bool finished = true;
        try {
            solving();
        } catch (const search::Stopped&) {
            finished = false;
        }
        watch.setSolving(false);
        watch.allowShareOfTime(1);
        return finished;
    }

    /// The share that the solver gets before an estimate takes over.
    double shareForSolving(const Board& board) const;

    /// The share at which to stop, so that the answer arrives within the time.
    double shareInTime() const;

    /// These three throw Stopped.
    int solve(const Board& board, search::Bounds window = {}, const SolveLog* log = nullptr);
    int scoreOfMove(const Board& board, int column, search::Bounds window = {});

    /// A move that achieves the position's known score: a block if one does, since a line in
    /// which the loser ignores a threat looks wrong, and otherwise the most central.
    int moveThatScores(const Board& board, int score);

    /// If a column is a proven win, asks whether each estimated one wins sooner, which is cheap.
    /// It gets its score if so, and otherwise a depth within which it is known not to win.
    void ruleOutQuickerWins(const Board& board, Analysis& analysis);

    /// The search for play, until this share of the time has passed.
    search::Ranking rank(const Board& board, const search::RankingWanted& wanted,
                         double shareOfTime);

    search::Watch watch;

private:
    const Engine& engine_;
    std::chrono::milliseconds moveTime_;
};

}  // namespace connect4
