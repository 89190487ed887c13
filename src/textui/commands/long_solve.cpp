#include "textui/commands/long_solve.hpp"

#include <fmt/format.h>

#include <utility>

#include "textui/commands/last_words.hpp"

namespace connect4 {

LongSolve::LongSolve(const ListedPosition& position, Solution solution, const Engine& engine,
                     const SearchLimits& limits, Checkpoint* checkpoint, const Notation& notation)
    : position_(position),
      solution_(solution),
      engine_(engine),
      limits_(limits),
      checkpoint_(checkpoint),
      notation_(notation) {
    if (checkpoint != nullptr && checkpoint->rules() != position.board.rules()) {
        throw BadInput("the checkpoint is for " + checkpoint->rules().describe());
    }
}

LongSolve::~LongSolve() {
    if (reported_) LastWords::set("");
}

int LongSolve::score() {
    const std::optional<int> score = solve(position_.board, limits_);
    if (!score) giveUp();
    return *score;
}

ColumnScores LongSolve::columnScores() {
    std::optional<ColumnScores> scores = scoreEveryColumn(
        position_.board, limits_, solution_,
        [&](const Board& next, int column, const SearchLimits& left) {
            column_ = column;
            const std::optional<int> reply = solve(next, left);
            if (reply)
                done_ += fmt::format("column {} scores {}, ", notation_.column(column), -*reply);
            return reply;
        });
    if (!scores) giveUp();
    return std::move(*scores);
}

std::optional<int> LongSolve::solve(const Board& board, const SearchLimits& limits) {
    SolveLog log{[this](SolveLog::Range range) {
        range_ = column_ ? SolveLog::Range{-range.highest, -range.lowest} : range;
    }};
    if (checkpoint_ != nullptr) {
        log.earlier = &checkpoint_->earlier();
        log.onLemma = [this](const auto& key, auto range) { checkpoint_->add(key, range); };
    }
    const SearchLimits reporting{limits.moveTime, limits.threads, limits.stop,
                                 [this](const SearchProgress& progress) { report(progress); }};
    nodesBefore_ += std::exchange(nodes_, 0);
    const int most = solution_ == Solution::WEAK ? 1 : winScore(board.emptySquares());
    const std::optional<int> score = engine_.solveWithLog(board, -most, most, reporting, &log);
    if (checkpoint_ != nullptr) checkpoint_->throwIfFailed();
    return score;
}

void LongSolve::report(const SearchProgress& progress) {
    if (checkpoint_ != nullptr) checkpoint_->throwIfFailed();
    reported_ = true;
    nodes_ = progress.nodes;
    const std::string proven = describeProven();
    LastWords::set(fmt::format("\nconnect4: stopped. Proven for {}: {}\n", position_.name, proven));
    const double seconds = progress.elapsed.count();
    position_.report(
        fmt::format("{}; {:.0f}M nodes, {:.1f}M/s, {:.0f} s", proven.substr(done_.size()),
                    static_cast<double>(nodesBefore_ + nodes_) / 1e6,
                    static_cast<double>(nodes_) / 1e6 / seconds, seconds),
        progress);
}

std::string LongSolve::describeProven() const {
    const std::string what = column_ ? "column " + notation_.column(*column_) : "it";
    const char* meaning = "";
    if (range_.lowest >= 0) meaning = range_.lowest > 0 ? " (a win)" : " (no loss)";
    if (range_.highest <= 0) meaning = range_.highest < 0 ? " (a loss)" : " (no win)";
    return fmt::format("{}{} scores from {} to {}{}", done_, what, range_.lowest, range_.highest,
                       meaning);
}

void LongSolve::giveUp() const {
    throw OutOfTime("not solved within --movetime; " + describeProven());
}

}  // namespace connect4
