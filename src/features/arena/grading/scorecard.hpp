// How a player did on an exam, beside the levels and random play.
#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "features/analysis/phase.hpp"
#include "features/arena/grading/exam.hpp"
#include "features/arena/player_pool.hpp"

namespace connect4::arena {

/// A player's reply to one question. It has a column, unless it is a forfeit or a steal.
struct ExamReply {
    std::optional<int> column{};
    std::optional<std::string> forfeit{};
    std::chrono::duration<double> time{};
};

/// Throws Interruption if the limits' stop flag ends the wait.
ExamReply replyOf(PlayerPool& players, const Board& board, const SearchLimits& limits);

/// The marks are whole numbers, except for random play, which gets its exact average.
struct Marks {
    std::size_t positions = 0;
    double best = 0;
    /// Includes the best.
    double keptResult = 0;

    Marks& operator+=(const Marks& more);
};

struct MarksByPhase {
    /// In the order of Phase.
    std::array<Marks, PHASES_OF_A_GAME> phases{};

    Marks total() const;
};

/// It takes the same memory however many replies it is given.
struct Scorecard {
    /// Of the worst moves, and of the forfeits.
    static constexpr std::size_t MAX_EXAMPLES = 3;
    static constexpr std::size_t MAX_FORFEITS_WITH_NO_MOVE = 20;
    static constexpr std::chrono::seconds MAX_TIME_IN_FORFEITS{20};
    /// Where `levels` has random play.
    static constexpr int RANDOM_PLAY = 0;

    struct Forfeited {
        Board board;
        std::string cause;
    };

    MarksByPhase player{};
    /// By number, on the same positions.
    std::array<MarksByPhase, Level::PERFECT + 1> levels{};
    /// Worst first: those that changed the result, and then by the score that they gave away.
    std::vector<ReviewedMove> worst{};
    std::vector<Forfeited> firstForfeits{};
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
    /// and none if it has never moved.
    std::vector<int> nearestLevels() const;
};

}  // namespace connect4::arena
