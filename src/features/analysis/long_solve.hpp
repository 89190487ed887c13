#pragma once

#include <optional>
#include <string>

#include "player/search/column_scores.hpp"
#include "features/formats/position_list.hpp"
#include "features/analysis/checkpoint.hpp"

namespace connect4 {

/// Solves one listed position, and tells what it has proven as it goes and if it is stopped.
class LongSolve {
public:
    /// `checkpoint` may be null. Throws BadInput if it is for other rules.
    LongSolve(const ListedPosition& position, Solution solution, const Engine& engine,
              const SearchLimits& limits, Checkpoint* checkpoint, const Notation& notation);
    LongSolve(const LongSolve&) = delete;
    LongSolve& operator=(const LongSolve&) = delete;
    ~LongSolve();

    /// Both throw OutOfTime.
    int score();
    ColumnScores columnScores();

private:
    std::optional<int> solve(const Board& board, const SearchLimits& limits);
    void report(const SearchProgress& progress);
    std::string describe(SolveLog::Range range) const;
    [[noreturn]] void giveUp() const;

    const ListedPosition& position_;
    Solution solution_;
    const Engine& engine_;
    const SearchLimits& limits_;
    Checkpoint* checkpoint_;
    const Notation& notation_;

    /// Of the position, or of the column at hand, for the side to move in the position.
    SolveLog::Range range_;
    std::optional<int> column_;
    /// The columns that are done, in words.
    std::string done_;
    std::uint64_t nodesBefore_ = 0;
    std::uint64_t nodes_ = 0;
    bool reported_ = false;
};

}  // namespace connect4
