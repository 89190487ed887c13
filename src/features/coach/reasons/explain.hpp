// The facts behind a move. reason_phrases.hpp puts them into words.
#pragma once

#include <chrono>
#include <optional>
#include <vector>

#include "features/coach/reasons/ideas.hpp"
#include "features/coach/reasons/plan.hpp"

namespace connect4 {

struct Reason {
    Idea idea = Idea::NONE;
    /// The squares that the idea is about.
    std::vector<Square> squares{};
    /// The move and what follows: the plan's line, or else best play as far as it is proven.
    std::vector<int> line{};
    /// How many moves of the line to draw. The squares belong to the position after them.
    std::size_t shown = 0;
    /// What proves that the move wins, or holds the draw.
    std::optional<Plan> plan{};
    /// For STOPS_THREAT: the opponent's line, and whether the move lands on a square of it.
    std::vector<int> threat{};
    bool takesItsSquare = false;
    /// The columns that keep the win or the draw, where all were solved.
    std::vector<int> keeping{};
    /// If every move loses at once: where the opponent wins after this one.
    std::vector<Square> losesAt{};
};

/// What can be seen of a legal move with no search.
Reason immediateReason(const Board& board, int column);

/// Whether the opponent can win at once after any move.
bool everyMoveLosesAtOnce(const Board& board);

/// The move and best play after it, as far as that is proven.
std::vector<int> bestLineFrom(const Board& board, int column, const Verdict& verdict,
                              const Engine& engine, const SearchLimits& limits = {});

/// The plainest true reason for a legal move that the engine has given this verdict. It names a
/// flaw of the move only if another move avoids it.
Reason explainMove(const Board& board, int column, const Verdict& verdict, const Engine& engine,
                   const SearchLimits& limits = {});

/// The same for whichever move keeps the result and reaches a plan soonest, or else for the best.
Reason teachMove(const Board& board, int bestColumn, const Verdict& verdict, const Engine& engine,
                 const SearchLimits& limits = {});

/// How the side to move wins or holds the draw, if there is a plan for it.
std::optional<Reason> explainResult(const Board& board, Outcome goal, const Engine& engine,
                                    const SearchLimits& limits = {});

/// A position with a verdict and a reason for its best move.
struct Advice {
    Analysis analysis{};
    /// Of the position, which may be unproven though that of the move is.
    Verdict verdict{};
    int column = 0;
    Reason reason{};

    const Verdict& ofMove() const { return verdictOn(analysis, column); }
};

/// A person waits for each explanation, so one may not take a whole move time.
inline constexpr std::chrono::milliseconds TIME_TO_EXPLAIN{1000};

Advice adviceFrom(const Board& board, const Analysis& analysis, const Engine& engine,
                  const SearchLimits& limits);

Advice advise(const Board& board, const Engine& engine, const SearchLimits& limits = {});

/// The same for the move that reaches a plan soonest, which is often not the quickest win.
Advice teach(const Board& board, const Engine& engine, const SearchLimits& limits = {});

}  // namespace connect4
