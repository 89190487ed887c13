#pragma once

#include <functional>
#include <optional>

#include "features/coach/reasons/explain.hpp"
#include "textui/context.hpp"
#include "textui/terminal/view.hpp"

namespace connect4 {

namespace actions::coach {
inline constexpr Action HINT{"hint", 'h', "hint", "get a nudge, and then the move"};
}  // namespace actions::coach

/// The hints for one position: first a nudge, then the move and its reason.
class Hints {
public:
    using Adviser = std::function<Advice(const Board&, const Engine&, const SearchLimits&)>;

    /// With no adviser it gives the coach's own advice. Where the position may be too hard, that is
    /// a quick estimate, and a third request takes the whole move time.
    void giveNext(const Board& board, View& view, const Context& context,
                  const Adviser& adviser = {});

    const Annotation& marked() const { return marked_; }

    /// Nothing until the move has been given away.
    std::optional<Reason> reason() const {
        return advice_ && requests_ > 1 ? std::optional(advice_->reason) : std::nullopt;
    }

private:
    int requests_ = 0;
    std::optional<Advice> advice_;
    /// Whether more thought could change the advice.
    bool isRough_ = false;
    Annotation marked_;
};

/// For a scene that shows each column's result. Where that may be slow, estimates come first.
Analyser analyserOf(const Board& board, const Context& context);

}  // namespace connect4
