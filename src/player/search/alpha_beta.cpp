// Minimax to a fixed depth on bitboards, with iterative deepening so that it can stop at any
// moment. It finds the same moves and values as the plain recursion in minimax_player.cpp.

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>
#include <vector>

#include "player/search/bits/position.hpp"
#include "player/search/minimax.hpp"
#include "player/search/verdicts.hpp"

namespace connect4::search {
namespace {

template <class Geometry, class Bits>
int pointsOf(const Geometry& geo, Bits discs, Bits occupied, Bits ownRows) {
    const Bits usable = discs | (geo.board & ~occupied);
    const auto openLines = [&](int step) {
        return countBits(lineStarts(geo, usable, step) & linesThroughTwo(geo, discs, step));
    };
    int lines = openLines(UP);
    forEachSidewaysStep(geo, [&](int step) { lines += openLines(step); });

    const Bits threats = threatsOf(geo, discs, occupied);
    return POINTS_PER_OPEN_LINE * lines + POINTS_PER_THREAT * countBits(threats) +
           POINTS_FOR_PARITY * countBits(threats & ownRows) +
           POINTS_PER_CENTRE_DISC * countBits(discs & geo.middle);
}

/// What a position at the cutoff is worth: the mover's points less the opponent's.
template <class Geometry>
int evaluate(const Geometry& geo, const PositionOn<Geometry>& position) {
    const auto rows = moversRows(geo, position.empties);
    return pointsOf(geo, position.mover, position.occupied, rows) -
           pointsOf(geo, position.opponent(), position.occupied, geo.board ^ rows);
}

/// Negamax with alpha-beta pruning, move ordering and a transposition table.
template <class Geometry>
class AlphaBeta {
public:
    using Bits = Geometry::Bits;

    AlphaBeta(const Geometry& geo, const Board& board, Watch& watch)
        : geo_(geo), root_(positionOf(geo, board)), watch_(watch) {}

    std::uint64_t nodes() const { return nodes_; }

    /// The value of a legal move, `depth` counting the move itself. A result at or outside the
    /// window is only a bound. Throws Stopped.
    int valueOfMove(int column, int depth, int alpha = -BEYOND_ANY_VALUE,
                    int beta = BEYOND_ANY_VALUE) {
        growTableFor(depth);
        const Bits move = moveIn(geo_, root_, column);
        if ((winningMoves(geo_, root_) & move) != 0) return valueOfWinningNow(root_.empties);
        const PositionOn<Geometry> next = root_.after(move);
        if (depth > 1 && winningMoves(geo_, next) != 0) return -valueOfWinningNow(next.empties);
        return -search(next, depth - 1, -beta, -alpha);
    }

private:
    static constexpr int MAX_TABLE_BITS = 20;

    /// Bounds hold for one depth only. The move is a good first try at any depth.
    struct Entry {
        Bits key = 0;
        std::int16_t lower = 0;
        std::int16_t upper = 0;
        std::uint8_t depth = 0;
        std::uint8_t column = 0;
    };

    struct Candidate {
        int value;
        int column;
    };

    /// Unless `depth` is 0, the mover has no win at once.
    int search(const PositionOn<Geometry>& position, int depth, int alpha, int beta) {
        if (++nodes_ % Watch::NODES_PER_CHECK == 0) watch_.check(Watch::NODES_PER_CHECK);
        if (position.empties == 0) return 0;
        if (depth == 0) return evaluate(geo_, position);
        if (depth == 1) return searchLastMove(position, beta);

        // Any other move loses at once, which is the worst that can happen.
        const Bits threats = threatsOf(geo_, position.opponent(), position.occupied);
        const Bits moves = safeMoves(geo_, position.occupied, threats);
        if (moves == 0) return -valueOfWinningNow(position.empties - 1);

        const Bits key = keyOf(geo_, position);
        const Entry known = slotFor(key);
        Entry entry{key, -BEYOND_ANY_VALUE, BEYOND_ANY_VALUE, static_cast<std::uint8_t>(depth)};
        if (known.key == key && known.depth == depth) {
            if (known.lower >= beta || known.lower == known.upper) return known.lower;
            if (known.upper <= alpha) return known.upper;
            entry = known;
        }
        const int firstTry = known.key == key ? known.column : -1;
        const Candidate best = searchMoves(position, moves, firstTry, depth, alpha, beta);
        if (best.value > alpha) entry.lower = static_cast<std::int16_t>(best.value);
        if (best.value < beta) entry.upper = static_cast<std::int16_t>(best.value);
        entry.column = best.value > alpha || firstTry < 0 ? best.column : firstTry;
        slotFor(key) = entry;
        return best.value;
    }

    int searchLastMove(const PositionOn<Geometry>& position, int beta) {
        int best = -BEYOND_ANY_VALUE;
        for (int rank = 0; rank < geo_.columns && best < beta; ++rank) {
            const Bits move = moveIn(geo_, position, centreFirst(geo_.columns, rank));
            if (move != 0) best = std::max(best, -search(position.after(move), 0, 0, 0));
        }
        return best;
    }

    /// Returns the best column and its value. After the first move, a null window shows cheaply
    /// that the others are no better.
    Candidate searchMoves(const PositionOn<Geometry>& position, Bits moves, int firstTry, int depth,
                          int alpha, int beta) {
        std::array<Candidate, Rules::MAX_COLUMNS> ordered{};
        const int count = order(position, moves, firstTry, ordered);
        Candidate best{-BEYOND_ANY_VALUE, 0};
        for (int i = 0; i < count && alpha < beta; ++i) {
            const auto next = position.after(moves & columnMask(geo_, ordered[i].column));
            int value = -search(next, depth - 1, i == 0 ? -beta : -alpha - 1, -alpha);
            if (i > 0 && value > alpha && value < beta) {
                value = -search(next, depth - 1, -beta, -value + 1);
            }
            if (value > best.value) best = {value, ordered[i].column};
            alpha = std::max(alpha, value);
        }
        return best;
    }

    /// Sorts the moves by how good they look at once, and returns how many there are.
    int order(const PositionOn<Geometry>& position, Bits moves, int firstTry,
              std::array<Candidate, Rules::MAX_COLUMNS>& ordered) const {
        int count = 0;
        for (int rank = 0; rank < geo_.columns; ++rank) {
            const int column = centreFirst(geo_.columns, rank);
            const Bits move = moves & columnMask(geo_, column);
            if (move == 0) continue;
            const int value =
                column == firstTry ? BEYOND_ANY_VALUE : -evaluate(geo_, position.after(move));
            int i = count++;
            for (; i > 0 && ordered[i - 1].value < value; --i) ordered[i] = ordered[i - 1];
            ordered[i] = {value, column};
        }
        return count;
    }

    /// The table grows with the depth, so that a shallow search starts at once.
    void growTableFor(int depth) {
        const int bits = std::min(8 + depth / 4 * 3, MAX_TABLE_BITS);
        if (bits == tableBits_) return;
        tableBits_ = bits;
        for (const Entry& entry : std::exchange(table_, std::vector<Entry>(1U << bits))) {
            if (entry.key != 0) slotFor(entry.key) = entry;
        }
    }

    Entry& slotFor(Bits key) { return table_[scrambled(key) >> (64 - tableBits_)]; }

    Geometry geo_;
    PositionOn<Geometry> root_;
    Watch& watch_;
    std::vector<Entry> table_;
    int tableBits_ = 0;
    std::uint64_t nodes_ = 0;
};

/// Calls `searchTo(search, depth)` with growing depths while it returns true. Returns false if
/// stopped. Depth 1 always finishes, because it is over before the watch is first checked.
template <class SearchTo>
bool deepen(const Rules& rules, const Board& board, int lastDepth, Watch& watch,
            SearchTo searchTo) {
    if (lastDepth < 1) throw std::invalid_argument("the depth must be at least 1");
    return withGeometry(rules, [&](const auto& geo) {
        AlphaBeta search(geo, board, watch);
        bool finished = true;
        try {
            bool goOn = true;
            for (int depth = 1; goOn && depth <= std::min(lastDepth, board.emptySquares());
                 ++depth) {
                goOn = searchTo(search, depth);
                watch.setDepth(depth);
            }
        } catch (const Stopped&) {
            finished = false;
        }
        watch.count(search.nodes() % Watch::NODES_PER_CHECK);
        return finished;
    });
}

}  // namespace

Choice alphaBetaMove(const Board& board, int lastDepth, Watch& watch) {
    std::vector<int> columns = centreFirstColumns(board);
    Choice choice;
    const bool finished =
        deepen(board.rules(), board, lastDepth, watch, [&](auto& search, int depth) {
            // A move must be better to replace the one from the last depth. So where every move
            // loses alike, it keeps to the one that looked best before the loss came into view.
            auto best = columns.begin();
            int value = search.valueOfMove(*best, depth);
            for (auto column = best + 1; column != columns.end(); ++column) {
                if (search.valueOfMove(*column, depth, value, value + 1) <= value) continue;
                value = search.valueOfMove(*column, depth, value);
                best = column;
            }
            std::rotate(columns.begin(), best, best + 1);
            choice = {columns.front(), verdictOfValue(value, depth, board.emptySquares())};
            return !choice.verdict.score;
        });
    choice.cutShort = !finished;
    return choice;
}

Analysis alphaBetaColumns(const Board& board, int lastDepth, bool seeDiagonals, Watch& watch) {
    const Rules& real = board.rules();
    const Rules seen(real.columns(), real.rows(), real.toConnect(),
                     real.diagonals() && seeDiagonals);
    Analysis finished(real.columns());
    deepen(seen, board, lastDepth, watch, [&](auto& search, int depth) {
        Analysis analysis = finished;
        for (const int column : board.legalColumns()) {
            std::optional<Verdict>& verdict = analysis[column];
            if (verdict && verdict->score) continue;
            verdict =
                verdictOfValue(search.valueOfMove(column, depth), depth, board.emptySquares());
        }
        finished = std::move(analysis);
        return countUnsolved(finished) > 0;
    });
    // What holds without the diagonals is not proven with them.
    for (std::optional<Verdict>& verdict : finished) {
        if (verdict && seen != real) verdict = {std::nullopt, verdict->merit(), verdict->depth};
    }
    return finished;
}

}  // namespace connect4::search
