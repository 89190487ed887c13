#include "features/analysis/long_solve.hpp"

#include <fmt/format.h>

#include <utility>

#include "features/analysis/interrupt_message.hpp"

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
    if (reported_) InterruptMessage::set("");
}

int LongSolve::score() {
    const std::optional<int> score = solve(position_.board, limits_);
    if (!score) giveUp();
    return *score;
}

ColumnScores LongSolve::columnScores() {
    std::optional<ColumnScores> scores =
        scoreEveryColumn(position_.board, limits_, solution_,
                         [&](const Board& next, int column, const SearchLimits& left) {
                             column_ = column;
                             const std::optional<int> reply = solve(next, left);
                             if (reply) done_ += describe({-*reply, -*reply}) + "; ";
                             return reply;
                         });
    if (!scores) giveUp();
    return std::move(*scores);
}

std::optional<int> LongSolve::solve(const Board& board, const SearchLimits& limits) {
    SolveLog log{[this](ScoreBounds bounds) {
        bounds_ = column_ ? ScoreBounds{-bounds.upper, -bounds.lower} : bounds;
    }};
    if (checkpoint_ != nullptr) {
        log.earlier = &checkpoint_->earlier();
        log.onProven = [this](auto key, auto bounds) { checkpoint_->add(key, bounds); };
    }
    const SearchLimits reporting{limits.moveTime, limits.threads, limits.stop,
                                 [this](const SearchProgress& progress) { report(progress); }};
    nodesBefore_ += std::exchange(nodes_, 0);
    const int most = solution_ == Solution::WEAK ? 1 : winScore(board.emptySquares());
    const std::optional<int> score = solveWithLog(engine_, board, {-most, most}, reporting, log);
    if (checkpoint_ != nullptr) checkpoint_->throwIfFailed();
    return score;
}

void LongSolve::report(const SearchProgress& progress) {
    if (checkpoint_ != nullptr) checkpoint_->throwIfFailed();
    reported_ = true;
    nodes_ = progress.nodes;
    const std::string proven = describe(bounds_);
    InterruptMessage::set(
        fmt::format("\nconnect4: stopped while solving {}; {}\n", position_.name, done_ + proven));
    const double seconds = progress.elapsed.count();
    position_.report(fmt::format("{}; {:.0f}M nodes, {:.1f}M/s, {:.0f} s", proven,
                                 static_cast<double>(nodesBefore_ + nodes_) / 1e6,
                                 static_cast<double>(nodes_) / 1e6 / seconds, seconds),
                     progress);
}

std::string LongSolve::describe(ScoreBounds bounds) const {
    const std::string subject = column_ ? "column " + notation_.column(*column_) : "it";
    std::string result = "is open";
    if (bounds.lower >= 0) result = bounds.lower > 0 ? "wins" : "does not lose";
    if (bounds.upper <= 0) result = bounds.upper < 0 ? "loses" : "does not win";
    if (bounds.lower == 0 && bounds.upper == 0) result = "draws";
    // A weak solve only finds who wins, so its bounds are not scores.
    if (solution_ == Solution::WEAK) return fmt::format("{} {}", subject, result);
    if (bounds.lower == bounds.upper) return fmt::format("{} scores {}", subject, bounds.lower);
    return fmt::format("{} {}, with a score from {} to {}", subject, result, bounds.lower,
                       bounds.upper);
}

void LongSolve::giveUp() const {
    throw OutOfTime("not solved within --movetime; " + done_ + describe(bounds_));
}

}  // namespace connect4
