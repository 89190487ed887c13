#include "player/search/estimator.hpp"

#include <algorithm>
#include <array>

#include "player/search/bits/position.hpp"
#include "player/search/bits/team.hpp"
#include "player/search/network/evaluator.hpp"
#include "player/support/parallel.hpp"

namespace connect4::search {
namespace {

/// One thread's search. The Evaluator must hold the position that is asked about.
template <class Geometry>
class SelectiveSearch {
public:
    using Bits = Geometry::Bits;

    /// `team` is null when working alone.
    SelectiveSearch(const Geometry& geo, Evaluator& evaluator, EstimateTable& table, Watch& watch,
                    Team* team)
        : geo_(geo), evaluator_(evaluator), table_(table), watch_(watch), team_(team) {}
    SelectiveSearch(const SelectiveSearch&) = delete;
    SelectiveSearch& operator=(const SelectiveSearch&) = delete;
    ~SelectiveSearch() { watch_.count(nodes_ % NODES_PER_CHECK); }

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
    Evaluator& evaluator_;
    EstimateTable& table_;
    Watch& watch_;
    Team* team_;
    std::uint64_t nodes_ = 0;
};

/// Reduced lines fall short of the full depth, so the last depth lies beyond the end of the game.
constexpr int DEPTHS_PER_EMPTY_SQUARE = 2;

/// One thread's iterative deepening at the root.
template <class Geometry>
class Deepening {
public:
    Deepening(SelectiveSearch<Geometry>& search, const PositionOn<Geometry>& position,
              const RankingRequest& request)
        : search_(search), position_(position), request_(request) {
        for (const int column : request.columns) ranking_.moves.push_back({column});
    }

    /// Also after Stopped, when the best move may come from a depth that was not finished.
    const Ranking& ranking() const { return ranking_; }

    void run(Watch* depthListener) {
        const int lastDepth =
            std::min(request_.lastDepth, DEPTHS_PER_EMPTY_SQUARE * position_.empties);
        for (int depth = 1; depth <= lastDepth && (depth == 1 || !isSettled()); ++depth) {
            request_.everyValue ? valueEveryMove(depth) : findBestMove(depth);
            ranking_.depth = depth;
            if (depthListener != nullptr) depthListener->setDepth(depth);
        }
    }

private:
    bool isSettled() const {
        const auto decided = [](const Ranking::Move& move) { return isDecisive(move.value); };
        return request_.everyValue ? std::ranges::all_of(ranking_.moves, decided)
                                   : decided(ranking_.moves.front());
    }

    /// Aspiration: tries a narrow window around the value from the last depth first.
    int valueOf(const Ranking::Move& move, int depth) {
        constexpr int MIN_ASPIRATION_DEPTH = 5;
        int expected = move.value;
        for (int margin = depth < MIN_ASPIRATION_DEPTH ? 2 * BEYOND_ANY_ESTIMATE : 25;;
             margin *= 3) {
            const int alpha = std::max(expected - margin, -BEYOND_ANY_ESTIMATE);
            const int beta = std::min(expected + margin, BEYOND_ANY_ESTIMATE);
            expected = search_.valueOfMove(position_, move.column, depth, alpha, beta);
            if (alpha < expected && expected < beta) return expected;
        }
    }

    void valueEveryMove(int depth) {
        std::vector<Ranking::Move> valued;
        for (Ranking::Move move : ranking_.moves) {
            if (!isDecisive(move.value)) move.value = valueOf(move, depth);
            valued.insert(
                std::ranges::upper_bound(valued, move.value, std::greater{}, &Ranking::Move::value),
                move);
        }
        ranking_.moves = std::move(valued);
    }

    void findBestMove(int depth) {
        std::vector<Ranking::Move>& moves = ranking_.moves;
        moves.front().value = valueOf(moves.front(), depth);
        for (auto move = moves.begin() + 1; move != moves.end(); ++move) {
            const int best = moves.front().value;
            move->value = search_.valueOfMove(position_, move->column, depth, best, best + 1);
            if (move->value <= best) continue;
            // Put it first now, in case time runs out, and back if the full search disagrees.
            std::rotate(moves.begin(), move, move + 1);
            moves.front().value = valueOf(moves.front(), depth);
            if (moves[0].value <= best) std::swap(moves[0], moves[1]);
        }
    }

    SelectiveSearch<Geometry>& search_;
    PositionOn<Geometry> position_;
    const RankingRequest& request_;
    Ranking ranking_;
};

template <class Geometry>
Ranking rankAlone(const Geometry& geo, const Board& board, const RankingRequest& request,
                  Evaluator evaluator, EstimateTable& table, Watch& watch, Team* team, bool leads) {
    evaluator.setUp(board);
    SelectiveSearch<Geometry> search(geo, evaluator, table, watch, team);
    Deepening<Geometry> deepening(search, positionOf(geo, board), request);
    try {
        deepening.run(leads ? &watch : nullptr);
    } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): the ranking so far stands
    }
    return deepening.ranking();
}

}  // namespace

Ranking Estimator::rank(const Board& board, const RankingRequest& request, Watch& watch) {
    table_.beginSearch();
    const auto work = [&](Team* team, bool leads) {
        const auto on = [&](const auto& geo) {
            return rankAlone(geo, board, request, Evaluator(network_, path_), table_, watch, team,
                             leads);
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
