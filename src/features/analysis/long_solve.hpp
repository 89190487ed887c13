#pragma once

#include <optional>
#include <string>

#include "features/analysis/checkpoint.hpp"
#include "features/formats/position_list.hpp"
#include "player/search/column_scores.hpp"

namespace connect4 {

/// Solves one listed position. It reports what it has proven so far, both while it runs and if it
/// is stopped.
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
    std::string describe(ScoreBounds bounds) const;
    [[noreturn]] void giveUp() const;

    const ListedPosition& position_;
    Solution solution_;
    const Engine& engine_;
    const SearchLimits& limits_;
    Checkpoint* checkpoint_;
    const Notation& notation_;

    /// Of the position, or of the column at hand, for the side to move in the position.
    ScoreBounds bounds_;
    std::optional<int> column_;
    /// The columns that are done, in words.
    std::string done_;
    std::uint64_t nodesBefore_ = 0;
    std::uint64_t nodes_ = 0;
    bool reported_ = false;
};

}  // namespace connect4
