// The facts behind a move. reason_phrases.hpp puts them into words.
#pragma once

#include <chrono>
#include <optional>
#include <vector>

#include "features/coach/reasons/ideas.hpp"
#include "features/coach/reasons/plan.hpp"
#include "features/coach/reasons/purpose.hpp"
#include "features/coach/strategy/strategy.hpp"

namespace connect4 {

/// A worse move, and the answer that shows why it is worse.
struct Trap {
    int column = 0;
    int answer = 0;
    Purpose purpose{};
};

struct Reason {
    Idea idea = Idea::NONE;
    /// The squares that the idea is about.
    std::vector<Square> squares{};
    /// The move and what follows: the plan's line, or else best play as far as it is proven.
    std::vector<int> line{};
    /// How many moves of the line to draw: threats and their blocks, and then the move that the
    /// rule or the purpose belongs to.
    std::size_t shown = 1;
    /// What proves that the move wins, or holds the draw.
    std::optional<Plan> plan{};
    /// Only where there is no plan: what the move can be seen to do, and the card that plays it.
    Purpose purpose{};
    std::optional<CardInPlay> card{};
    /// What the move is proven to get.
    std::optional<Outcome> outcome{};
    /// Where all were solved: the columns that keep the win or the draw, or that last longest.
    std::vector<int> keeping{};
    std::optional<Trap> trap{};
    /// A worse move that was played instead.
    std::optional<int> played{};

    const Diagram* diagram() const { return card && !card->column ? &card->diagram : nullptr; }

    /// Whether the move shows nothing of its own.
    bool isWait() const {
        return idea == Idea::NONE && purpose.kind == Purpose::Kind::NONE && diagram() == nullptr;
    }

    /// Whether it has a threat or a plan to show, and not only a good square or a wait.
    bool isTelling() const { return idea != Idea::NONE || purpose.kind >= Purpose::Kind::SPOILS; }
};

/// Where each move of a line lands.
std::vector<Square> squaresOfLine(const Board& board, const std::vector<int>& line);

/// What can be seen of a legal move with no search.
Reason immediateReason(const Board& board, int column);

/// Whether the opponent can win at once after any move.
bool everyMoveLosesAtOnce(const Board& board);

/// Whether the move shows nothing of its own, so that the marks are on the moves that are worse.
bool showsWhatToAvoid(const Board& board, const Reason& reason);

/// Nothing unless the best answer to the move can be seen to do harm, or takes a better square
/// that is strong.
std::optional<Trap> trapIn(const Board& board, int column, int better, const Engine& engine,
                           const SearchLimits& limits);

Reason reasonFromPlan(const Board& board, const Plan& plan, Outcome goal);

/// A move's purpose and best line, with no search for a plan.
Reason reasonWithoutPlan(const Board& board, int column, const Verdict& verdict,
                         const Engine& engine, const SearchLimits& limits = {});

/// The plainest true reason for a legal move that the engine has given this verdict. It names a
/// flaw of the move only if another move avoids it.
Reason explainMove(const Board& board, int column, const Verdict& verdict, const Engine& engine,
                   const SearchLimits& limits = {});

/// The same for whichever move keeps the result and is the plainest to explain.
Reason teachMove(const Board& board, int bestColumn, const Verdict& verdict, const Engine& engine,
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

/// The same for the move that is the plainest to explain, which is often not the quickest win.
Advice teach(const Board& board, const Engine& engine, const SearchLimits& limits = {});

}  // namespace connect4
