// From a board to a game: an order of dropping its discs in which the sides take turns.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "features/formats/reading.hpp"

namespace connect4 {

/// The discs of one column.
struct Stack {
    int height = 0;
    /// A bit for each disc from the bottom, set if it is Red's.
    unsigned red = 0;

    friend bool operator==(const Stack&, const Stack&) = default;
};

/// The columns beyond the board's are empty.
using Stacks = std::array<Stack, Rules::MAX_COLUMNS>;

struct MoveOrder {
    enum class Search : std::uint8_t { FOUND, THERE_IS_NONE, GAVE_UP };

    Search search = Search::THERE_IS_NONE;
    std::vector<int> moves{};

    bool found() const { return search == Search::FOUND; }
};

/// It does not look for lines: a board with none has had none on the way.
MoveOrder findMoveOrder(const Stacks& stacks, int columns, Side first);

/// How many more discs Red has than Black.
int redsLead(const Stacks& stacks);

/// The position with these discs, and a game that reaches it if there is one. Throws BadInput if it
/// cannot occur.
Reading readStacks(const Stacks& stacks, const Rules& rules, Side mover);

}  // namespace connect4
