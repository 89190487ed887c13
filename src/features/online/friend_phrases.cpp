#include "features/online/friend_phrases.hpp"

#include <fmt/format.h>

namespace connect4 {

std::string describeTime(friends::Millis time) {
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(time).count();
    return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

std::string describeTerms(const friends::Terms& terms) {
    const auto increment = std::chrono::ceil<std::chrono::seconds>(terms.clock.increment).count();
    std::string text = terms.rules.describe();
    if (terms.clock.isOn()) text += ", clock " + describeTime(terms.clock.start);
    return increment > 0 ? fmt::format("{}+{}", text, increment) : text;
}

std::string describeOffer(const friends::Entry& offer, const friends::Standing& standing) {
    switch (offer.kind) {
        case friends::Entry::Kind::DRAW: return "a draw";
        case friends::Entry::Kind::HINTS: return "hints and analysis for both";
        case friends::Entry::Kind::REMATCH: return "a rematch";
        default: return "an undo of " + nameOf(standing.ledger.sideOf(offer.who)) + "'s last move";
    }
}

std::string describeNotice(const friends::Notice& notice, const friends::Standing& standing) {
    using enum friends::Notice::Kind;
    const std::string& name = standing.friendName;
    const bool isHost = standing.role == friends::Role::HOST;
    std::string outlook =
        isHost ? " The same line joins again." : " The game goes on when they are back.";
    if (standing.ledger.isOver()) outlook.clear();
    switch (notice.kind) {
        case JOINED: return isHost ? name + " has joined." : "You have joined " + name + '.';
        case BEGAN_ANEW: return name + " has begun another game. The unfinished one is stored.";
        case LEFT: return name + " has left." + outlook;
        case LOST: return "The connection to " + name + " is lost." + outlook;
        case SAID: return name + ": " + notice.text;
        case DECLINED: return name + " declines " + describeOffer(notice.entry, standing) + '.';
        default: return "Agreed: " + describeOffer(notice.entry, standing) + '.';
    }
}

std::string describeScore(const friends::Standing& standing) {
    const friends::Ledger& ledger = standing.ledger;
    return fmt::format("You: {}, {}: {}{}", ledger.winsOf(standing.role), standing.friendName,
                       ledger.winsOf(otherThan(standing.role)),
                       ledger.draws() > 0 ? fmt::format(", drawn: {}", ledger.draws()) : "");
}

}  // namespace connect4
