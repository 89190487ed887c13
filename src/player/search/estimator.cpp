#include "player/search/estimator.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "player/search/bits/position.hpp"
#include "player/search/bits/team.hpp"
#include "player/support/parallel.hpp"

namespace connect4::search {
namespace {

/// One thread's search of one position.
template <class Geometry>
class SelectiveSearch {
public:
    using Bits = Geometry::Bits;

    /// `team` is null when working alone.
    SelectiveSearch(const Geometry& geo, const Board& board, Evaluator evaluator,
                    EstimateTable& table, Watch& watch, Team* team)
        : geo_(geo),
          root_(positionOf(geo, board)),
          evaluator_(std::move(evaluator)),
          table_(table),
          watch_(watch),
          team_(team) {
        evaluator_.setUp(board);
    }

    /// Iterative deepening. If it is stopped, the best move may come from an unfinished depth.
    Ranking rank(const RankingRequest& request, bool reportsDepth) {
        Ranking ranking;
        for (const int column : request.columns) ranking.moves.push_back({column});
        const auto decided = [](const Ranking::Move& move) { return isDecisive(move.value); };
        try {
            // Reduced lines fall short of the full depth, so the depth may pass the end of the
            // game.
            for (int depth = 1; depth <= std::min(request.lastDepth, 2 * root_.empties); ++depth) {
                request.everyValue ? valueEveryMove(ranking.moves, depth)
                                   : findBestMove(ranking.moves, depth);
                ranking.depth = depth;
                if (reportsDepth) watch_.setDepth(depth);
                if (request.everyValue ? std::ranges::all_of(ranking.moves, decided)
                                       : decided(ranking.moves.front()))
                    break;
            }
        } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): the ranking so far stands
        }
        watch_.count(nodes_ % NODES_PER_CHECK);
        return ranking;
    }

private:
    /// A node takes several times as long as one of the solver's.
    static constexpr std::uint64_t NODES_PER_CHECK = Watch::NODES_PER_CHECK / 4;
    static constexpr int MIN_DEPTH_TO_SHARE = 4;
    /// Near the horizon, one more ply is not expected to change a value by more than this.
    static constexpr int POINTS_PER_PLY = 70;
    static constexpr int MAX_DEPTH_TO_PRUNE = 5;

    struct Move {
        Bits square;
        Bits threats;
        Bits replies;
        int column;
        /// The network's value once any forced moves have been played.
        int staticValue;
    };

    struct Moves {
        std::array<Move, Rules::MAX_COLUMNS> items;
        int count = 0;

        /// Inserts it after the moves that look at least as good.
        void insertInOrder(const Move& move) {
            int place = count++;
            for (; place > 0 && items[place - 1].staticValue < move.staticValue; --place)
                items[place] = items[place - 1];
            items[place] = move;
        }
    };

    struct Best {
        int value = -BEYOND_ANY_ESTIMATE;
        int column = 0;

        /// Returns the best value so far.
        int consider(const Move& move, int itsValue) {
            if (itsValue > value) *this = {itsValue, move.column};
            return value;
        }
    };

    /// Aspiration: tries a narrow window around the value from the last depth first.
    int exactValueOf(const Ranking::Move& move, int depth) {
        constexpr int MIN_ASPIRATION_DEPTH = 5;
        int expected = move.value;
        for (int margin = depth < MIN_ASPIRATION_DEPTH ? 2 * BEYOND_ANY_ESTIMATE : 25;;
             margin *= 3) {
            const int alpha = std::max(expected - margin, -BEYOND_ANY_ESTIMATE);
            const int beta = std::min(expected + margin, BEYOND_ANY_ESTIMATE);
            expected = valueOfRootMove(move.column, depth, alpha, beta);
            if (alpha < expected && expected < beta) return expected;
        }
    }

    void valueEveryMove(std::vector<Ranking::Move>& moves, int depth) {
        std::vector<Ranking::Move> valued;
        for (Ranking::Move move : moves) {
            if (!isDecisive(move.value)) move.value = exactValueOf(move, depth);
            valued.insert(
                std::ranges::upper_bound(valued, move.value, std::greater{}, &Ranking::Move::value),
                move);
        }
        moves = std::move(valued);
    }

    void findBestMove(std::vector<Ranking::Move>& moves, int depth) {
        moves.front().value = exactValueOf(moves.front(), depth);
        for (auto move = moves.begin() + 1; move != moves.end(); ++move) {
            const int best = moves.front().value;
            move->value = valueOfRootMove(move->column, depth, best, best + 1);
            if (move->value <= best) continue;
            // Put it first now, in case time runs out, and back if the full search disagrees.
            std::rotate(moves.begin(), move, move + 1);
            moves.front().value = exactValueOf(moves.front(), depth);
            if (moves[0].value <= best) std::swap(moves[0], moves[1]);
        }
    }

    /// For the side that plays in `column`, which may be any legal move.
    int valueOfRootMove(int column, int depth, int alpha, int beta) {
        const Bits move = moveIn(geo_, root_, column);
        if ((winningMoves(geo_, root_) & move) != 0) return valueOfWin(root_.empties);
        if (root_.empties == 1) return 0;
        if (winningMoves(geo_, root_.after(move)) != 0) return -valueOfWin(root_.empties - 1);

        const Node<Bits> node{root_, 0, threatsOf(geo_, root_.opponent(), root_.occupied), move};
        return valueOf(node, moveTo(node, column, move), depth - 1, alpha, beta);
    }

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
        if (depth <= 0) return evaluate();

        const Bits64 hash = hashOf(node.position);
        const std::optional<EstimateTable::Entry> known = table_.find(hash);
        if (known && (known->depth >= depth || isDecisive(known->value)) &&
            known->causesCutoff(alpha, beta)) {
            return known->value;
        }
        if (depth <= MAX_DEPTH_TO_PRUNE && beta - alpha == 1 && !isDecisive(beta)) {
            // Futility pruning: this far ahead, a shallow search is unlikely to disagree.
            if (const int ahead = evaluate(); ahead - POINTS_PER_PLY * depth >= beta) return ahead;
        }

        const Best best = searchMoves(node, known ? known->column : -1, depth, alpha, beta);
        using enum EstimateTable::Kind;
        const auto kind =
            best.value >= beta ? LOWER_BOUND : (best.value > alpha ? EXACT : UPPER_BOUND);
        table_.store(hash, depth, best.value, kind, best.column);
        return best.value;
    }

    Best searchMoves(const Node<Bits>& node, int tableMove, int depth, int alpha, int beta) {
        // The table's move often settles it, and then the others need not be looked at.
        Best best;
        Bits rest = node.moves;
        if (const Bits square = tableMove < 0 ? 0 : rest & columnMask(geo_, tableMove)) {
            const Move move = moveTo(node, tableMove, square);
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
            move.staticValue = valueOf(node, move, 0, -BEYOND_ANY_ESTIMATE, BEYOND_ANY_ESTIMATE);
            if (depth > 1 && !isDecisive(move.staticValue)) {
                open.insertInOrder(move);
            } else if (best.consider(move, move.staticValue) >= beta) {
                return best;
            }
        }
        return open.count == 0 ? best : searchInOrder(node, open, best, depth, alpha, beta);
    }

    Best searchInOrder(const Node<Bits>& node, const Moves& moves, Best best, int depth, int alpha,
                       int beta) {
        const bool shared = team_ != nullptr && depth >= MIN_DEPTH_TO_SHARE;
        MoveQueue queue(shared ? team_ : nullptr, best.value > -BEYOND_ANY_ESTIMATE);
        for (int i = 0; i < moves.count; ++i) {
            queue.add(shared ? hashOf(node.position.after(moves.items[i].square)) : 0);
        }
        for (int place = 0; best.value < beta && (place = queue.next()) != MoveQueue::NONE;) {
            const Move& move = moves.items[place];
            const int floor = std::max(alpha, best.value);
            if (place == 0 && best.value < -MAX_NETWORK_VALUE) {
                best.consider(move, valueOf(node, move, depth - 1, floor, beta));
                continue;
            }
            const int behind = std::max(moves.items[0].staticValue, floor) - move.staticValue;
            const int reduction = std::min(depth - 1, reductionFor(place, behind));
            best.consider(move, valueOfLateMove(node, move, depth, reduction, floor, beta));
        }
        return best;
    }

    /// A ply less for about every third place in the order, and for every 40 points behind.
    static int reductionFor(int place, int pointsBehind) {
        return (12 * place + pointsBehind) / 40;
    }

    /// Late move reduction: searches the move less deeply, and fully only if it then beats alpha.
    int valueOfLateMove(const Node<Bits>& node, const Move& move, int depth, int reduction,
                        int alpha, int beta) {
        const int shallow = depth - 1 - reduction;
        int value = shallow > 0 ? valueOf(node, move, shallow, alpha, alpha + 1) : move.staticValue;
        if (value > alpha && reduction > 0)
            value = valueOf(node, move, depth - 1, alpha, alpha + 1);
        if (value > alpha && value < beta) value = valueOf(node, move, depth - 1, alpha, beta);
        return value;
    }

    int evaluate() const {
        return std::clamp(evaluator_.value(), -MAX_NETWORK_VALUE, MAX_NETWORK_VALUE);
    }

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
    PositionOn<Geometry> root_;
    Evaluator evaluator_;
    EstimateTable& table_;
    Watch& watch_;
    Team* team_;
    std::uint64_t nodes_ = 0;
};

}  // namespace

Ranking Estimator::rank(const Board& board, const RankingRequest& request, Watch& watch) {
    table_.beginSearch();
    const auto work = [&](Team* team, bool leads) {
        const auto on = [&](const auto& geo) {
            return SelectiveSearch(geo, board, evaluator_, table_, watch, team)
                .rank(request, leads);
        };
        const Rules& rules = board.rules();
        return fitsIn64Bits(rules) ? on(NarrowGeometry{rules}) : on(WideGeometry{rules});
    };
    if (watch.threads() == 1) return work(nullptr, true);

    // The helpers search the same tree, and pass on what they find through the table.
    Team team;
    const HelperThreads helpers(watch.threads() - 1, [&] {
        try {
            work(&team, false);
        } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the others go on
        }
    });
    const Team::FinishGuard guard{team};
    return work(&team, true);
}

}  // namespace connect4::search
