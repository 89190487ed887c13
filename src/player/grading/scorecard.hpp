// The positions on which a player is graded, and how it did beside the levels and random play.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "player/grading/phase.hpp"
#include "player/minimax_player.hpp"

namespace connect4 {

/// The marks are whole numbers, except for random play, which gets its exact average.
struct Marks {
    std::size_t positions = 0;
    double best = 0;
    /// Includes the best.
    double keptResult = 0;

    Marks& operator+=(const Marks& more);
};

/// One for each Phase, and last their total.
using MarksByPhase = std::array<Marks, PHASES_OF_A_GAME + 1>;

struct ExamQuestion {
    Board board;
    /// Every score in it is proven.
    Analysis analysis{};
    /// What each level plays here, by its number.
    std::array<int, Level::PERFECT + 1> levelColumns{};

    /// These two take a legal column.
    int scoreOf(int column) const;
    Marks marksOf(int column) const;
    int bestScore() const { return scoreOf(bestColumnOf(analysis)); }
};

/// Every column's exact score, or nothing if the limits were reached first.
std::optional<Analysis> exactAnalysis(const Engine& engine, const Board& board,
                                      const SearchLimits& limits);

struct Examiner {
    Engine engine;
    /// For the positions and for the levels.
    std::uint64_t seed = 1;

    /// Nothing unless every column is solved within the limits. Threads may call it at once.
    std::optional<ExamQuestion> questionOn(const Board& board, const SearchLimits& limits) const;

    /// Draws `count` positions, or all that can be found, in which some move is worse than another.
    /// The phases take turns, so that the first few are a fair sample. The time limit is for each,
    /// and one that meets it is left out. One thread at a time calls `onDrawn` for each.
    std::vector<ExamQuestion> draw(const Rules& rules, std::size_t count, SearchLimits limits,
                                   const std::function<void()>& onDrawn,
                                   std::size_t& unsolved) const;
};

/// A player's reply to one question. It has a column, unless it is a forfeit or a steal.
struct ExamReply {
    std::optional<int> column{};
    std::optional<std::string> forfeit{};
    std::chrono::duration<double> time{};
};

struct GradedMove {
    ExamQuestion question;
    int column = 0;
};

struct Scorecard {
    /// Of the worst moves, and of the forfeits.
    static constexpr std::size_t MAX_EXAMPLES = 3;
    /// Where `levels` has random play.
    static constexpr int RANDOM_PLAY = 0;

    MarksByPhase player{};
    /// By number, on the same positions.
    std::array<MarksByPhase, Level::PERFECT + 1> levels{};
    /// Worst first: those that changed the result, and then by the score that they gave away.
    std::vector<GradedMove> worst{};
    /// The position and the cause.
    std::vector<std::pair<Board, std::string>> firstForfeits{};
    std::size_t forfeits = 0;
    std::size_t steals = 0;
    std::size_t unsolved = 0;
    std::chrono::duration<double> timeInMoves{};
    std::chrono::duration<double> timeInForfeits{};

    /// A forfeit is a wrong move. A steal is marked for nobody.
    void add(const ExamQuestion& question, const ExamReply& reply);

    /// Whether the player has never moved, or most of a long wait has been for its forfeits.
    bool isFutile() const;

    /// Those of `levels` whose two overall rates are closest to the player's; several if they tie,
    /// and none if it has never moved or the grading is futile.
    std::vector<int> nearestLevels() const;
};

}  // namespace connect4
