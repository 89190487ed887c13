#pragma once

#include <array>
#include <utility>
#include <vector>

#include "player/search/lookahead/evaluation.hpp"
#include "player/search/watch.hpp"

namespace connect4::search {

/// Minimax to a fixed depth. Pruning, ordering and the table only save work: the value is always
/// that of the plain recursion in minimax_player.cpp.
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
        int promise;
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
        if (best.promise > alpha) entry.lower = static_cast<std::int16_t>(best.promise);
        if (best.promise < beta) entry.upper = static_cast<std::int16_t>(best.promise);
        entry.column = best.promise > alpha || firstTry < 0 ? best.column : firstTry;
        slotFor(key) = entry;
        return best.promise;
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
            if (value > best.promise) best = {value, ordered[i].column};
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
            const int promise =
                column == firstTry ? BEYOND_ANY_VALUE : -evaluate(geo_, position.after(move));
            int i = count++;
            for (; i > 0 && ordered[i - 1].promise < promise; --i) ordered[i] = ordered[i - 1];
            ordered[i] = {promise, column};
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

}  // namespace connect4::search
