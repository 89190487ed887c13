#pragma once

#include <functional>
#include <optional>

#include "player/coach/explain.hpp"
#include "textui/activities/context.hpp"
#include "textui/view/view.hpp"

namespace connect4 {

/// The hints for one position: first a nudge, then the move and its reason.
class Hints {
public:
    using Adviser = std::function<Advice(const Board&, const Engine&, const SearchLimits&)>;

    void giveNext(const Board& board, View& view, const Context& context,
                  const Adviser& adviser = teach);

    const CoachMarks& marked() const { return marked_; }

    /// Nothing until the move has been given away.
    std::optional<Reason> reason() const {
        return advice_ && !marked_.empty() ? std::optional(advice_->reason) : std::nullopt;
    }

private:
    int requests_ = 0;
    std::optional<Advice> advice_;
    CoachMarks marked_;
};

/// For a scene that shows each column's result.
Analyser analyserOf(const Board& board, const Context& context);

}  // namespace connect4
