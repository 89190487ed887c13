#pragma once

#include <optional>
#include <string>

#include "features/coach/analysis_board.hpp"
#include "features/coach/hints.hpp"
#include "features/learn/puzzles/puzzle.hpp"

namespace connect4::learn {

inline constexpr Action NEXT{"next", 'n', "next", "go on to the next position"};

/// The screen on which a person plays a position to its goal, against the best defence. A wrong
/// move is refuted and taken back. Puzzles, lessons, the climb and the drill each derive from it.
/// It ends with NEXT when the person wants another position.
class Exercise : public Activity {
public:
    /// `words` are said in the first position.
    Exercise(Puzzle puzzle, std::string title, std::string words, View& where,
             const Context& settings);

    /// Draws the right move, with its reason.
    void showSolution();

protected:
    /// A line about how the person is doing.
    virtual std::string score() const = 0;
    /// Called once, when the goal is reached. Returns what to say then.
    virtual std::string onSolved() = 0;
    /// Called once, at the first wrong move or the first move that is given away.
    virtual void onMiss() {}

    /// "Red to move and win in 3".
    virtual std::string task() const;
    /// The column is legal.
    virtual void tryMove(int column);
    // These two run as the view's work.
    virtual Advice adviceFor(const Board& board, const SearchLimits& limits) const;
    virtual int defenceTo(const Board& board, const SearchLimits& limits) const;

    void refute(int column);
    void solve(const Board& last);

    /// Whether there has been no wrong move, and none given away.
    bool isUnaided() const { return unaided_; }

private:
    Scene scene() final;
    void addActions(Bindings& bindings) final;

    void giveHint();
    void miss();
    std::string costOfMove(const Verdict& opponents) const;
    GameRecord asGame() const;

    Puzzle puzzle_;
    std::string title_;
    std::string news_;
    Notation notation_ = context.notationFor(puzzle_.rules);
    /// A wrong move is never played on it.
    Board board_ = puzzle_.board();
    /// The board after a wrong move, while that is shown.
    std::optional<Exploration> refutation_;
    Hints hints_;
    bool solved_ = false;
    bool unaided_ = true;
};

}  // namespace connect4::learn
