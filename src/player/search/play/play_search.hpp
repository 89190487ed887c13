// The search for play: alpha-beta over safe moves, with the network's value at its horizon. It
// spends its depth on the moves that look best, so its results are estimates, even its wins.
#pragma once

#include <algorithm>
#include <array>

#include "player/search/bits/node.hpp"
#include "player/search/bits/team.hpp"
#include "player/search/network/evaluator.hpp"
#include "player/search/play/play_table.hpp"
#include "player/search/play/play_values.hpp"
#include "player/search/watch.hpp"

namespace connect4::search {

/// One thread's search. The Evaluator must hold the position that is asked about.
template <class Geometry>
class PlaySearch {
public:
    using Bits = Geometry::Bits;

    /// `team` is null when working alone.
    PlaySearch(const Geometry& geo, Evaluator& evaluator, PlayTable& table, Watch& watch,
               Team* team)
        : geo_(geo), evaluator_(evaluator), table_(table), watch_(watch), team_(team) {}
    PlaySearch(const PlaySearch&) = delete;
    PlaySearch& operator=(const PlaySearch&) = delete;
    ~PlaySearch() { watch_.count(nodes_ % NODES_PER_CHECK); }

    /// For the side that plays in `column`, which may be any legal move. Throws Stopped.
    int valueOfMove(const PositionOn<Geometry>& position, int column, int depth, int alpha,
                    int beta) {
        const Bits move = moveIn(geo_, position, column);
        if ((winningMoves(geo_, position) & move) != 0) return valueOfWin(position.empties);
        if (position.empties == 1) return 0;
        const PositionOn<Geometry> next = position.after(move);
        if (winningMoves(geo_, next) != 0) return -valueOfWin(next.empties);

        const Node<Bits> node{position, 0, threatsOf(geo_, position.opponent(), position.occupied),
                              move};
        return valueOf(node, moveTo(node, column, move), depth - 1, alpha, beta);
    }

private:
    /// A node takes several times as long as one of the solver's.
    static constexpr std::uint64_t NODES_PER_CHECK = Watch::NODES_PER_CHECK / 4;
    static constexpr int LEAST_DEPTH_TO_SHARE = 4;
    /// Near the horizon, one more ply is not expected to change a value by more than this.
    static constexpr int POINTS_PER_PLY = 70;
    static constexpr int MAX_DEPTH_TO_PRUNE = 5;

    struct Move {
        Bits square;
        Bits threats;
        Bits replies;
        int column;
        /// Its value with no search but of forced moves.
        int glance;
    };

    struct Moves {
        std::array<Move, Rules::MAX_COLUMNS> items;
        int count = 0;

        /// After those that look as good.
        void insertInOrder(const Move& move) {
            int place = count++;
            for (; place > 0 && items[place - 1].glance < move.glance; --place)
                items[place] = items[place - 1];
            items[place] = move;
        }
    };

    struct Best {
        int value = -BEYOND_PLAY_VALUES;
        int column = 0;

        /// Returns the best value so far.
        int consider(const Move& move, int itsValue) {
            if (itsValue > value) *this = {itsValue, move.column};
            return value;
        }
    };

    Move moveTo(const Node<Bits>& node, int column, Bits square) const {
        const MoveEffects<Bits> effects = effectsOf(geo_, node.position, square);
        return {square, effects.threats, effects.replies, column, 0};
    }

    /// For the side that makes the move, with `depth` left after it.
    int valueOf(const Node<Bits>& node, const Move& move, int depth, int alpha, int beta) {
        if (node.position.empties <= 2) return 0;
        if (move.replies == 0) return valueOfWin(node.position.empties - 2);
        const Node<Bits> child = node.child(move.square, move.threats, move.replies);
        if (depth > 0) table_.prefetch(hashOf(child.position));
        evaluator_.drop(move.column);
        const int value = -search(child, depth, -beta, -alpha);
        evaluator_.undo(move.column);
        return value;
    }

    int search(const Node<Bits>& node, int depth, int alpha, int beta) {
        countNode();
        if (withoutLowestBit(node.moves) == 0) {  // A forced move costs no depth.
            const int column = columnOf(geo_, node.moves);
            return valueOf(node, moveTo(node, column, node.moves), depth, alpha, beta);
        }
        if (depth <= 0) return guess();

        const Bits64 hash = hashOf(node.position);
        const std::optional<PlayTable::Entry> known = table_.find(hash);
        if (known && (known->depth >= depth || isDecisive(known->value)) &&
            known->settles(alpha, beta)) {
            return known->value;
        }
        if (depth <= MAX_DEPTH_TO_PRUNE && beta - alpha == 1 && !isDecisive(beta)) {
            // So far ahead that a shallow search will hardly tell otherwise.
            if (const int ahead = guess(); ahead - POINTS_PER_PLY * depth >= beta) return ahead;
        }

        const Best best = searchMoves(node, known ? known->column : -1, depth, alpha, beta);
        using enum PlayTable::Kind;
        const auto kind = best.value >= beta ? AT_LEAST : (best.value > alpha ? EXACT : AT_MOST);
        table_.store(hash, depth, best.value, kind, best.column);
        return best.value;
    }

    Best searchMoves(const Node<Bits>& node, int favourite, int depth, int alpha, int beta) {
        // The table's move often settles it, and then the others need not be looked at.
        Best best;
        Bits rest = node.moves;
        if (const Bits square = favourite < 0 ? 0 : rest & columnMask(geo_, favourite)) {
            const Move move = moveTo(node, favourite, square);
            if (best.consider(move, valueOf(node, move, depth - 1, alpha, beta)) >= beta)
                return best;
            rest ^= square;
        }

        Moves open;
        for (int rank = 0; rank < geo_.columns; ++rank) {
            const int column = centreFirst(geo_.columns, rank);
            const Bits square = rest & columnMask(geo_, column);
            if (square == 0) continue;
            Move move = moveTo(node, column, square);
            move.glance = valueOf(node, move, 0, -BEYOND_PLAY_VALUES, BEYOND_PLAY_VALUES);
            if (depth > 1 && !isDecisive(move.glance)) {
                open.insertInOrder(move);
            } else if (best.consider(move, move.glance) >= beta) {
                return best;
            }
        }
        return open.count == 0 ? best : searchInOrder(node, open, best, depth, alpha, beta);
    }

    Best searchInOrder(const Node<Bits>& node, const Moves& moves, Best best, int depth, int alpha,
                       int beta) {
        const bool shared = team_ != nullptr && depth >= LEAST_DEPTH_TO_SHARE;
        Turns turns(shared ? team_ : nullptr, best.value > -BEYOND_PLAY_VALUES);
        for (int i = 0; i < moves.count; ++i) {
            turns.add(shared ? hashOf(node.position.after(moves.items[i].square)) : 0);
        }
        for (int place = 0; best.value < beta && (place = turns.next()) != Turns::NONE;) {
            const Move& move = moves.items[place];
            const int floor = std::max(alpha, best.value);
            if (place == 0 && best.value < -HIGHEST_GUESS) {
                best.consider(move, valueOf(node, move, depth - 1, floor, beta));
                continue;
            }
            const int behind = std::max(moves.items[0].glance, floor) - move.glance;
            const int reduction = std::min(depth - 1, reductionFor(place, behind));
            best.consider(move, valueOfLateMove(node, move, depth, reduction, floor, beta));
        }
        return best;
    }

    /// A ply less for about every third place in the order, and for every 40 points behind.
    static int reductionFor(int place, int pointsBehind) {
        return (12 * place + pointsBehind) / 40;
    }

    /// Expects the move to fall short, and searches it fully only if it does not.
    int valueOfLateMove(const Node<Bits>& node, const Move& move, int depth, int reduction,
                        int alpha, int beta) {
        const int shallow = depth - 1 - reduction;
        int value = shallow > 0 ? valueOf(node, move, shallow, alpha, alpha + 1) : move.glance;
        if (value > alpha && reduction > 0)
            value = valueOf(node, move, depth - 1, alpha, alpha + 1);
        if (value > alpha && value < beta) value = valueOf(node, move, depth - 1, alpha, beta);
        return value;
    }

    int guess() const { return std::clamp(evaluator_.value(), -HIGHEST_GUESS, HIGHEST_GUESS); }

    Bits64 hashOf(const PositionOn<Geometry>& position) const {
        const Bits64 hash = scrambled(keyOf(geo_, position));
        return scrambled(hash ^ hash >> 32);  // so that every bit depends on every column
    }

    void countNode() {
        if (++nodes_ % NODES_PER_CHECK != 0) return;
        watch_.check(NODES_PER_CHECK);
        if (team_ != nullptr && team_->finished()) throw Stopped{};
    }

    Geometry geo_;
    Evaluator& evaluator_;
    PlayTable& table_;
    Watch& watch_;
    Team* team_;
    std::uint64_t nodes_ = 0;
};

}  // namespace connect4::search
