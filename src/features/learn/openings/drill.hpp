// Learning the repertoire by spaced repetition. Days are counted from 1970-01-01.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "features/learn/openings/repertoire.hpp"
#include "features/learn/progress.hpp"
#include "textui/activity.hpp"

namespace connect4::learn {

/// By the person's own clock.
int dayNow();

/// A right answer puts a card off for longer each time, and a miss makes it due at once.
Card cardAfter(Card card, bool right, int today);

/// One side's positions on one day.
struct Deck {
    static constexpr std::size_t MAX_NEW_IN_A_ROUND = 8;
    static constexpr std::size_t MAX_IN_A_ROUND = 20;

    Deck(Side side, const Progress& progress, int today);

    /// What is due, and new positions if that leaves room.
    std::vector<RepertoireEntry> round() const;

    /// The longest overdue first.
    std::vector<RepertoireEntry> due;
    /// In the repertoire's order.
    std::vector<RepertoireEntry> unseen;
    /// Until the first of the others is due.
    std::optional<int> daysToWait;
};

/// One round of a side's positions. A new one is taught first, and asked a little later. A missed
/// one comes back until it is answered.
Next drillOpenings(Side side, int today, View& view, const Context& context);

/// Offers each side's repertoire to browse and to drill.
Next openOpenings(View& view, const Context& context);

}  // namespace connect4::learn
