#pragma once

#include <functional>
#include <memory>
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

    /// The coach's own advice. Where the position may be too hard, it answers quickly with an
    /// estimate, which improves with each request and while improver() runs.
    void giveNext(const Board& board, View& view, const Context& context);

    void giveNext(const Board& board, View& view, const Context& context, const Adviser& adviser);

    Annotation marked() const { return thought_ ? thought_->marks(requests_) : Annotation{}; }

    /// For the scene. It is empty unless more thought could change the hint.
    Improver improver(const Context& context) const;

    /// Nothing until the move has been given away.
    std::optional<Reason> reason() const {
        return thought_ && requests_ > 1 ? std::optional(thought_->advice.reason) : std::nullopt;
    }

private:
    struct Thought {
        Board board;
        Notation notation;
        Advice advice;
        /// What the next thought may take, if there is time for one and it could change the advice.
        std::optional<std::chrono::milliseconds> nextTime{};

        Annotation marks(int requests) const;
        /// A proven win is not given up for an estimate.
        void improve(const Engine& engine, const SearchLimits& limits);
    };

    int requests_ = 0;
    /// Shared with the improver, which never runs at the same time as the functions here.
    std::shared_ptr<Thought> thought_;
};

/// For a scene that shows each column's result. If the view takes them as they come, it gets quick
/// estimates first and then better ones.
Analyser analyserOf(const Board& board, const Context& context);

}  // namespace connect4
