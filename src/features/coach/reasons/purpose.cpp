#include "features/coach/reasons/purpose.hpp"

#include <algorithm>
#include <optional>

#include "features/coach/reasons/plan.hpp"
#include "player/search/threats.hpp"

namespace connect4 {
namespace {

/// The best new threat that a disc of `side` in the column would make for later. One just above the
/// other side's threat is worthless, and so is one above its own, since play never gets there.
std::optional<Square> lastingThreat(const Board& board, Side side, int column) {
    const Board next = board.after(column);
    const Square played{column, board.height(column)};
    std::optional<Square> best;
    for (const Line& line : board.winningLines().through(played)) {
        std::vector<Square> lacking = line;
        std::erase_if(lacking,
                      [&](Square each) { return each == played || board.sideAt(each) == side; });
        if (lacking.size() != 1) continue;
        const Square threat = lacking.front();
        if (threat.row <= next.height(threat.column) || board.wouldWin(side, threat)) continue;
        bool isReached = !next.wouldWin(opponentOf(side), {threat.column, threat.row - 1});
        for (int row = threat.row - 2; row >= next.height(threat.column); row -= 2) {
            isReached = isReached && !board.wouldWin(side, {threat.column, row});
        }
        if (isReached && (!best || rowFallsTo(board, side, threat.row))) best = threat;
    }
    return best;
}

}  // namespace

std::vector<Line> openLinesIn(const Board& board, int column) {
    const auto isOpponents = [&](Square at) {
        return board.sideAt(at) == opponentOf(board.sideToMove());
    };
    std::vector<Line> lines;
    for (const Line& line : board.winningLines().through({column, board.height(column)})) {
        if (std::ranges::none_of(line, isOpponents)) lines.push_back(line);
    }
    return lines;
}

std::vector<Square> discsInLineWith(const Board& board, int column) {
    std::vector<Square> discs;
    for (const Line& line : openLinesIn(board, column)) {
        for (const Square square : line) {
            if (board.sideAt(square) && std::ranges::count(discs, square) == 0)
                discs.push_back(square);
        }
    }
    return discs;
}

bool isStrongSquare(const Board& board, int column) {
    constexpr std::size_t MANY_LINES = 5;
    return board.discCount() < board.emptySquares() &&
           openLinesIn(board, column).size() >= MANY_LINES;
}

Purpose purposeOf(const Board& board, int column) {
    using enum Purpose::Kind;
    const Side mover = board.sideToMove();
    const Board next = board.after(column);
    const std::vector<Square> toBlock = playableThreatsOf(next, mover);
    std::vector<Purpose> all{{}};

    if (const std::optional<Square> own = lastingThreat(board, mover, column)) {
        all.push_back({rowFallsTo(board, mover, own->row) ? BUILDS_ENDING : BUILDS, *own});
    }
    if (const std::optional<Square> theirs = lastingThreat(board, opponentOf(mover), column)) {
        all.push_back({rowFallsTo(board, mover, theirs->row) ? SPOILS : SPOILS_ENDING, *theirs});
    }
    // A threat to win at once only puts the opponent's sequence off, and is no preparation either.
    if (!toBlock.empty()) {
        all.push_back({FORCES, toBlock.front()});
    } else if (!hasForcingWin(next)) {
        const bool corners = std::ranges::all_of(next.legalColumns(), [&](int reply) {
            return !next.after(reply).isOver() && hasForcingWin(next.after(reply));
        });
        // A longer run that may never be played is only a string of digits.
        constexpr std::size_t MAX_PREPARED = 5;
        std::vector<int> own = threatenedLine(next);
        if (own.size() > MAX_PREPARED) own.clear();
        if (corners || !own.empty()) all.push_back({corners ? CORNERS : PREPARES, {}, own});
        if (auto theirs = threatenedLine(board); !theirs.empty())
            all.push_back({STOPS, {}, theirs});
    }
    const std::size_t lines = openLinesIn(board, column).size();
    const auto hasMore = [&](int other) { return openLinesIn(board, other).size() > lines; };
    if (toBlock.empty() && isStrongSquare(board, column) &&
        std::ranges::none_of(board.legalColumns(), hasMore))
        all.push_back({CENTRAL});
    return std::ranges::max(all, {}, &Purpose::kind);
}

}  // namespace connect4
