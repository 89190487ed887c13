#pragma once

#include <string>
#include <vector>

#include "features/online/ledger.hpp"

namespace connect4::friends {

/// What one side must store to go on after a crash.
struct Standing {
    Role role = Role::HOST;
    std::string name{};
    /// Empty until the two have met.
    std::string friendName{};
    Ledger ledger{};
    /// What this side wants entered next: a move, a resignation, offers and acceptances.
    std::vector<Entry> wishes{};
    /// Whether the game is over, and both sides know it.
    bool concluded = false;

    bool hasMet() const { return !friendName.empty(); }

    /// The ledger as it will be once the host has entered this side's move or resignation.
    Ledger expected() const;

    /// The latest game of that, with its players.
    GameRecord record() const;

    /// Adds the entry, and drops the wishes that it fulfils or answers.
    void enter(const Entry& entry);
};

}  // namespace connect4::friends
