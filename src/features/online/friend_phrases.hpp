// The words of a game with a friend.
#pragma once

#include <string>

#include "features/online/party.hpp"

namespace connect4 {

/// "4:05", rounded up.
std::string describeTime(friends::Millis time);

/// The rules, and the clock if there is one.
std::string describeTerms(const friends::Terms& terms);

/// "a draw".
std::string describeOffer(const friends::Entry& offer, const friends::Standing& standing);

std::string describeNotice(const friends::Notice& notice, const friends::Standing& standing);

/// "You: 2, Ann: 1".
std::string describeScore(const friends::Standing& standing);

}  // namespace connect4
