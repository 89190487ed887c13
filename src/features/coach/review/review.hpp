#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "features/coach/reasons/explain.hpp"
#include "features/coach/review/judgement.hpp"

namespace connect4 {

enum class Grade : std::uint8_t { BEST, KEPT_RESULT, THREW_WIN, THREW_DRAW };

/// An estimate counts as a win only with a clear lead.
Outcome likelyOutcome(const Verdict& verdict);

struct ReviewedMove {
    /// The position in which it was played.
    Board board;
    int column = 0;
    Verdict played{};
    int bestColumn = 0;
    Verdict best{};
    /// Part of an opening that the players were given, and so nobody's mistake.
    bool given = false;
    Judgement judgement = Judgement::BEST;

    Side side() const { return board.sideToMove(); }
    bool isEstimate() const { return !played.score || !best.score; }
    Grade grade() const;
    bool isMistake() const { return !given && grade() >= Grade::THREW_WIN; }
};

struct Review {
    std::vector<ReviewedMove> moves;

    /// The index of a move of the loser's after which the winner had a plan: the one to learn from.
    std::optional<std::size_t> losersLesson{};

    /// From 0 to 100, by the judgements. Nothing for a side that has not chosen a move.
    std::optional<int> accuracy(Side side) const;

    /// The index of the last mistake, after which the result never changed again.
    std::optional<std::size_t> decidingMove() const;

    /// The indexes of up to three moves to look at, the gravest first and the person's before the
    /// others. With no one person, the loser's come first.
    std::vector<std::size_t> keyMoments(std::optional<Side> person) const;
};

/// Grades the moves() of a board, of which the first `given` were not chosen by the players. The
/// limits are for the whole review.
Review reviewGame(const Board& game, const Engine& engine, const SearchLimits& limits = {},
                  std::size_t given = 0);

/// What there is to learn from one move.
struct Lesson {
    /// The move to learn: the one played if that was best, and else one that reaches a plan soon.
    Reason better{};
    /// How the opponent wins, or escapes with a draw, after the move that was played, if there is a
    /// plan for it.
    std::optional<Reason> punishment{};
    /// Whether the punishment teaches more than the better move.
    bool isAboutPunishment = false;
    /// Whichever that is, as a line from the position before the move.
    Reason point{};
};

Lesson lessonOf(const ReviewedMove& move, const Engine& engine, const SearchLimits& limits = {});

/// A move and the answer to it, as one line.
Reason afterMove(int column, Reason answer);

}  // namespace connect4
