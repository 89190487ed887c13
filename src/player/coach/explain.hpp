#pragma once

#include <chrono>
#include <cstdint>
#include <vector>

#include "player/coach/plan.hpp"

namespace connect4 {

/// Why a move is good or bad. docs/ideas.md draws each of these.
enum class Idea : std::uint8_t {
    WINS_NOW,
    MUST_BLOCK,
    DOUBLE_THREAT,
    STACKED_THREATS,
    FORCING_SEQUENCE,
    /// The winner holds an odd or even threat, and the loser ends by having to play under it.
    PARITY_THREAT,
    IGNORES_THREAT,
    GIVES_SQUARE_ABOVE,
    /// No simple reason holds.
    NONE
};

struct Reason {
    Idea idea = Idea::NONE;
    /// The squares that the idea is about.
    std::vector<Square> squares{};
    /// The move and what follows: the forcing sequence, or else best play as far as it is proven.
    std::vector<int> line{};
    /// How many moves of the line to draw. The squares belong to the position after them.
    std::size_t shown = 0;
    /// What proves that the move wins, or holds the draw.
    std::optional<Plan> plan{};
};

/// What can be seen of a legal move with no search. It has no `line`.
Reason immediateReason(const Board& board, int column);

/// The plainest true reason for a legal move that the engine has given this verdict.
Reason explainMove(const Board& board, int column, const Verdict& verdict, const Engine& engine,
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

}  // namespace connect4
