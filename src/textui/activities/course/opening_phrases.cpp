#include "textui/activities/course/opening_phrases.hpp"

#include <fmt/format.h>

namespace connect4 {

std::string describeAim(Outcome result) {
    if (result == Outcome::LOSS) return "lasts longest against perfect play";
    return result == Outcome::WIN ? "keeps the win" : "holds the draw";
}

std::string describeReplies(const RepertoireEntry& entry, const Notation& notation) {
    std::string list;
    for (const auto& [column, percent] : entry.replies) {
        list +=
            fmt::format("{}{} ({}%)", list.empty() ? "" : ", ", notation.column(column), percent);
    }
    return fmt::format("Likely {}: {}.", entry.replies.size() == 1 ? "reply" : "replies", list);
}

std::string describeOtherMove(const RepertoireEntry& entry, int column, Outcome outcome,
                              const Notation& notation) {
    const std::string move = "Column " + notation.column(column);
    if (outcome < entry.result)
        return move + (outcome == Outcome::DRAW ? " only draws." : " loses.");
    if (outcome == Outcome::LOSS) {
        return move +
               " is not the repertoire's move. All lose to perfect play, and that one lasts "
               "as long as any.";
    }
    return fmt::format("{} also {}, but it is not the repertoire's move.", move,
                       outcome == Outcome::WIN ? "wins" : "draws");
}

}  // namespace connect4
