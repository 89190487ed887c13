// The facts about each move of a game. review_phrases.hpp puts them into words.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "features/coach/reasons/explain.hpp"
#include "textui/game.hpp"

namespace connect4 {

/// How good a move was, from the best to the worst. A given move was nobody's choice.
enum class Judgement : std::uint8_t { GIVEN, BEST, GOOD, INACCURACY, MISTAKE, BLUNDER };

/// An estimate counts as a win only with a clear lead.
Outcome likelyOutcome(const Verdict& verdict);

struct ReviewedMove {
    /// The position in which it was played.
    Board board;
    int column = 0;
    Verdict played{};
    int bestColumn = 0;
    Verdict best{};
    bool given = false;

    Side side() const { return board.sideToMove(); }
    bool isEstimate() const { return !played.score || !best.score; }

    /// How much of the mover's practical chance it gave away, from 0 to 100. docs/ideas.md has the
    /// scale.
    double cost() const;
    /// The cost, as a word.
    Judgement judgement() const;
    /// Whether a player chose it, and so turned a win or a draw into something worse.
    bool threwResult() const;
};

/// The move in `column`, judged by an analysis of the board.
ReviewedMove reviewMove(const Board& board, int column, const Analysis& analysis);

struct Review {
    std::vector<ReviewedMove> moves;

    /// Of the moves that the players chose.
    std::ptrdiff_t countEstimates() const;

    /// From 0 to 100, by the judgements. Nothing for a side that has not chosen a move.
    std::optional<int> accuracy(Side side) const;

    /// The index of the last move that threw the result.
    std::optional<std::size_t> decidingMove() const;

    /// The indexes of up to three moves to look at, the person's before the others. The first is
    /// the one to learn from. With no one person, the side that made the deciding move comes first.
    std::vector<std::size_t> keyMoments(std::optional<Side> person) const;
};

/// The limits are for the whole review.
Review reviewGame(const GameRecord& game, const Engine& engine, const SearchLimits& limits = {});

/// What there is to say about one move.
struct Commentary {
    /// The move to learn: the one played if that was best, and else the plainest that is better.
    Reason better{};
    /// The opponent's answer to the move that was played, if that teaches more.
    std::optional<Reason> punishment{};

    /// The one that the board shows.
    const Reason& point() const { return punishment ? *punishment : better; }
    Board boardOfPoint(const ReviewedMove& move) const {
        return punishment ? move.board.after(move.column) : move.board;
    }
};

Commentary commentOn(const ReviewedMove& move, const Engine& engine,
                     const SearchLimits& limits = {});

}  // namespace connect4
