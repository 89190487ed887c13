#include "features/learn/openings/opening_phrases.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "features/coach/reasons/slip_phrases.hpp"

namespace connect4 {

std::string describeAim(Outcome result) {
    if (result == Outcome::LOSS) return "lasts longest against perfect play";
    return result == Outcome::WIN ? "keeps the win" : "holds the draw";
}

std::string describeReplies(const RepertoireEntry& entry, const Notation& notation) {
    constexpr std::size_t MAX_SHOWN = 3;
    std::string list;
    for (std::size_t i = 0; i < std::min(entry.replies.size(), MAX_SHOWN); ++i) {
        const auto& [column, percent] = entry.replies[i];
        list +=
            fmt::format("{}{} ({}%)", list.empty() ? "" : ", ", notation.column(column), percent);
    }
    // On a line of their own they fit the narrowest panel, so no column is parted from its share.
    return fmt::format("Likely {}:\n{}.", entry.replies.size() == 1 ? "reply" : "replies", list);
}

std::string describeOtherMove(const RepertoireEntry& entry, int column, Outcome outcome,
                              const Notation& notation) {
    const std::string move = "Column " + notation.column(column);
    if (outcome < entry.result) return move + ' ' + describeLetdown(outcome) + '.';
    if (outcome == Outcome::LOSS) {
        return move +
               " is not the repertoire's move. All lose to perfect play, and that one lasts "
               "as long as any.";
    }
    return fmt::format("{} also {}, but it is not the repertoire's move.", move,
                       outcome == Outcome::WIN ? "wins" : "draws");
}

}  // namespace connect4
