// When each position of the openings is asked. Days are counted from 1970-01-01.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "features/learn/openings/repertoire.hpp"
#include "features/learn/course_progress.hpp"

namespace connect4 {

/// By the person's own clock.
int dayNow();

/// Its key in CourseProgress::cards.
std::string cardNameOf(const RepertoireEntry& entry);

/// A right answer puts a card off for longer each time, and a miss makes it due at once.
CourseProgress::Card cardAfter(CourseProgress::Card card, bool right, int today);

/// One side's positions on one day.
struct DrillDeck {
    static constexpr std::size_t MAX_NEW_IN_A_ROUND = 8;
    static constexpr std::size_t MAX_IN_A_ROUND = 20;

    DrillDeck(const Repertoire& repertoire, Side side, const CourseProgress& progress, int today);

    /// What is due, and new positions if that leaves room.
    std::vector<RepertoireEntry> round() const;

    /// The longest overdue first.
    std::vector<RepertoireEntry> due;
    /// In the repertoire's order.
    std::vector<RepertoireEntry> unseen;
    /// Until the first of the others is due.
    std::optional<int> daysToWait;
};

}  // namespace connect4
