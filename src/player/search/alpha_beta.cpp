#include "player/search/alpha_beta.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>
#include <vector>

namespace connect4::search {
namespace {

/// Negamax with alpha-beta pruning, move ordering and a transposition table.
template <class Geometry>
class AlphaBeta {
public:
    using Bits = Geometry::Bits;

    AlphaBeta(const Geometry& geo, Watch& watch) : geo_(geo), watch_(watch) {}
    AlphaBeta(const AlphaBeta&) = delete;
    AlphaBeta& operator=(const AlphaBeta&) = delete;
    ~AlphaBeta() { watch_.count(nodes_ % Watch::NODES_PER_CHECK); }

    /// The table grows with the depth, so that a shallow search starts at once.
    void prepareFor(int depth) {
        const int bits = std::min(8 + depth / 4 * 3, MAX_TABLE_BITS);
        if (bits == tableBits_) return;
        tableBits_ = bits;
        const std::vector<Entry> old = std::exchange(table_, std::vector<Entry>(1U << bits));
        for (const Entry& entry : old) {
            if (entry.key != 0) slotFor(entry.key) = entry;
        }
    }

    /// The value of a legal move, `depth` counting the move itself. A result at or outside the
    /// window is only a bound. Throws Stopped.
    int valueOfMove(const PositionOn<Geometry>& position, int column, int depth, int alpha,
                    int beta) {
        const Bits move = moveIn(geo_, position, column);
        if ((winningMoves(geo_, position) & move) != 0) return valueOfWinningNow(position.empties);
        const PositionOn<Geometry> next = position.after(move);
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

    Entry& slotFor(Bits key) { return table_[scrambled(key) >> (64 - tableBits_)]; }

    Geometry geo_;
    Watch& watch_;
    std::vector<Entry> table_;
    int tableBits_ = 0;
    std::uint64_t nodes_ = 0;
};

/// Calls `searchTo(depth)` with growing depths while it returns true. Returns false if stopped.
/// Depth 1 always finishes, because it is over before the watch is first checked.
template <class Search, class SearchTo>
bool deepen(Search& search, int lastDepth, Watch& watch, SearchTo searchTo) {
    if (lastDepth < 1) throw std::invalid_argument("the depth must be at least 1");
    try {
        bool goOn = true;
        for (int depth = 1; depth <= lastDepth && goOn; ++depth) {
            search.prepareFor(depth);
            goOn = searchTo(depth);
            watch.setDepth(depth);
        }
        return true;
    } catch (const Stopped&) {
        return false;
    }
}

template <class Geometry>
Choice lookAheadOn(const Geometry& geo, const Board& board, int lastDepth, Watch& watch) {
    AlphaBeta search(geo, watch);
    const PositionOn<Geometry> position = positionOf(geo, board);
    std::vector<int> columns = centreFirstColumns(board);
    Choice choice;
    const bool finished =
        deepen(search, std::min(lastDepth, position.empties), watch, [&](int depth) {
            // A move must be better to replace the one from the last depth. So where every move
            // loses alike, it keeps to the one that looked best before the loss came into view.
            auto best = columns.begin();
            int value =
                search.valueOfMove(position, *best, depth, -BEYOND_ANY_VALUE, BEYOND_ANY_VALUE);
            for (auto column = best + 1; column != columns.end(); ++column) {
                if (search.valueOfMove(position, *column, depth, value, value + 1) <= value) {
                    continue;
                }
                value = search.valueOfMove(position, *column, depth, value, BEYOND_ANY_VALUE);
                best = column;
            }
            std::rotate(columns.begin(), best, best + 1);
            choice = {columns.front(), verdictOfValue(value, depth, position.empties)};
            return !choice.verdict.score;
        });
    choice.cutShort = !finished;
    return choice;
}

template <class Geometry>
Analysis estimateOn(const Geometry& geo, const Board& board, int lastDepth, Watch& watch) {
    AlphaBeta search(geo, watch);
    const PositionOn<Geometry> position = positionOf(geo, board);
    Analysis finished(geo.columns);
    deepen(search, std::min(lastDepth, position.empties), watch, [&](int depth) {
        Analysis analysis = finished;
        bool anyOpen = false;
        for (const int column : board.legalColumns()) {
            std::optional<Verdict>& verdict = analysis[column];
            if (verdict && verdict->score) continue;
            const int value =
                search.valueOfMove(position, column, depth, -BEYOND_ANY_VALUE, BEYOND_ANY_VALUE);
            verdict = verdictOfValue(value, depth, position.empties);
            anyOpen = true;
        }
        finished = std::move(analysis);
        return anyOpen;
    });
    return finished;
}

}  // namespace

Choice lookAhead(const Board& board, int depth, Watch& watch) {
    return withGeometry(board.rules(),
                        [&](const auto& geo) { return lookAheadOn(geo, board, depth, watch); });
}

Analysis estimateColumns(const Board& board, int depth, bool seeDiagonals, Watch& watch) {
    const Rules& real = board.rules();
    const Rules seen(real.columns(), real.rows(), real.toConnect(),
                     real.diagonals() && seeDiagonals);
    Analysis analysis =
        withGeometry(seen, [&](const auto& geo) { return estimateOn(geo, board, depth, watch); });
    for (std::optional<Verdict>& verdict : analysis) {
        if (verdict && seen != real) verdict = {std::nullopt, verdict->merit(), verdict->depth};
    }
    return analysis;
}

}  // namespace connect4::search
