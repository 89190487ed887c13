#include "features/coach/reasons/forcing.hpp"

#include <algorithm>
#include <utility>

#include "player/search/bits/position.hpp"

namespace connect4 {
namespace {

using search::Bits128;
using search::WideGeometry;

/// A large board can hold so many harmless threats that trying every order would take for ever.
constexpr int MAX_FORCING_TRIES = 50000;

class ForcingSearch {
public:
    explicit ForcingSearch(const Rules& rules) : geo_(rules) {}

    std::vector<int> shortest(const Board& board, const std::vector<int>& columns, bool afterPass) {
        const auto start = positionOf(geo_, board);
        const auto position = afterPass ? start.after(0) : start;
        const auto anyWinsWithin = [&](int moves) {
            return std::ranges::any_of(columns,
                                       [&](int column) { return wins(position, column, moves); });
        };
        // Most positions have none, which one deep search shows.
        if (!anyWinsWithin(board.emptySquares())) return {};
        std::vector<int> found = std::exchange(line_, {});
        for (int moves = 1; 2 * moves - 1 < std::ssize(found); ++moves) {
            if (anyWinsWithin(moves)) return line_;
        }
        return found;
    }

private:
    int columnOf(Bits128 squares) const {
        return search::countBits(search::lowestBit(squares) - 1) / geo_.stride;
    }

    bool wins(const search::Position<Bits128>& position, int column, int moves) {
        const Bits128 move = moveIn(geo_, position, column);
        if (move == 0 || ++tries_ > MAX_FORCING_TRIES) return false;
        line_.push_back(column);
        const bool winsNow = (winningMoves(geo_, position) & move) != 0;
        if (winsNow || (moves > 1 && forces(position.after(move), moves - 1))) return true;
        line_.pop_back();
        return false;
    }

    bool forces(const search::Position<Bits128>& defence, int moves) {
        const Bits128 threats = winningMoves(geo_, defence.after(0));
        if (threats == 0 || winningMoves(geo_, defence) != 0) return false;
        const auto blocked = defence.after(search::lowestBit(threats));
        line_.push_back(columnOf(threats));
        if (const Bits128 winning = winningMoves(geo_, blocked)) {
            line_.push_back(columnOf(winning));
            return true;
        }
        for (int rank = 0; rank < geo_.columns; ++rank) {
            if (wins(blocked, centreFirst(geo_.columns, rank), moves)) return true;
        }
        line_.pop_back();
        return false;
    }

    WideGeometry geo_;
    std::vector<int> line_;
    int tries_ = 0;
};

}  // namespace

std::vector<int> shortestForcingLine(const Board& board, const std::vector<int>& columns) {
    return ForcingSearch(board.rules()).shortest(board, columns, false);
}

std::vector<int> threatenedLine(const Board& board) {
    return ForcingSearch(board.rules()).shortest(board, centreFirstColumns(board), true);
}

bool hasForcingWin(const Board& board) {
    return !shortestForcingLine(board, board.legalColumns()).empty();
}

}  // namespace connect4
