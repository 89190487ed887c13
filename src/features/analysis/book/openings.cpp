#include "features/analysis/book/openings.hpp"

#include <unordered_set>

#include "player/player.hpp"

namespace connect4::search {
namespace {

constexpr StandardGeometry GEO;

Opening after(Opening opening, int column) {
    const Bits64 move = moveIn(GEO, opening.position, column);
    opening.over = (winningMoves(GEO, opening.position) & move) != 0;
    opening.position = opening.position.after(move);
    opening.moves.push_back(column);
    return opening;
}

}  // namespace

Opening Opening::of(const std::vector<int>& moves) {
    Opening opening;
    for (const int column : moves) opening = after(opening, column);
    return opening;
}

Board Opening::board() const {
    return analysisBoard({}, moves);
}

std::vector<Opening> Opening::children() const {
    std::vector<Opening> children;
    for (int rank = 0; rank < NUM_COLUMNS && !over; ++rank) {
        const int column = centreFirst(NUM_COLUMNS, rank);
        if (moveIn(GEO, position, column) != 0) children.push_back(after(*this, column));
    }
    return children;
}

std::vector<Opening> nextLayer(const std::vector<Opening>& layer) {
    std::vector<Opening> next;
    std::unordered_set<Bits64> seen;
    for (const Opening& opening : layer) {
        for (Opening& child : opening.children()) {
            if (seen.insert(child.key()).second) next.push_back(std::move(child));
        }
    }
    return next;
}

}  // namespace connect4::search
