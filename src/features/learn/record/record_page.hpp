#pragma once

#include "features/learn/record/playing_record.hpp"
#include "textui/activity.hpp"
#include "features/learn/record/game_history.hpp"
#include "features/learn/record/review_keeper.hpp"

namespace connect4 {

/// The person's record, with a suggestion that Enter starts.
Next showRecord(View& view, const Context& context);

/// The stored games and their reviews, of which it makes as many as there is time for.
class StoredRecord {
public:
    /// `warn` hears of files that cannot be used.
    StoredRecord(const Context& context, const ReviewKeeper::Warn& warn);

    PlayingRecord record() const { return recordOf(history_.games, keeper_.summaries()); }
    NextStep nextStep(const PlayingRecord& record) const;

    /// Runs one game's review, under a label that says how far the work has come.
    using Runner = std::function<void(const std::string& label, const View::Work& work)>;

    /// Reviews all that are left, and keeps what is done if it is stopped or `run` throws.
    void finishReviews(const Runner& run);

private:
    GameHistory history_;
    ReviewKeeper keeper_;
    std::set<std::string> lessonsDone_;
};

}  // namespace connect4
