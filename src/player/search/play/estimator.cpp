#include "player/search/play/estimator.hpp"

#include "player/search/play/play_search.hpp"
#include "player/support/helpers.hpp"

namespace connect4::search {
namespace {

/// Reductions leave lines short, so the depth must pass the end of the game for all to reach it.
constexpr int DEPTHS_PER_EMPTY_SQUARE = 2;

/// One thread's iterative deepening at the root.
template <class Geometry>
class Deepening {
public:
    Deepening(PlaySearch<Geometry>& search, const PositionOn<Geometry>& position,
              const RankingWanted& wanted)
        : search_(search), position_(position), wanted_(wanted) {
        for (const int column : wanted.columns) ranking_.moves.push_back({column});
    }

    /// Also after Stopped, when the best move may come from a depth that was not finished.
    const Ranking& ranking() const { return ranking_; }

    void run(Watch* toldOfDepth) {
        const int lastDepth =
            std::min(wanted_.lastDepth, DEPTHS_PER_EMPTY_SQUARE * position_.empties);
        for (int depth = 1; depth <= lastDepth && (depth == 1 || !isSettled()); ++depth) {
            wanted_.everyValue ? valueEveryMove(depth) : findBestMove(depth);
            ranking_.depth = depth;
            if (toldOfDepth != nullptr) toldOfDepth->setDepth(depth);
        }
    }

private:
    bool isSettled() const {
        const auto decided = [](const Ranking::Move& move) { return isDecisive(move.value); };
        return wanted_.everyValue ? std::ranges::all_of(ranking_.moves, decided)
                                  : decided(ranking_.moves.front());
    }

    /// Tries a narrow window around the value at the last depth first.
    int valueOf(const Ranking::Move& move, int depth) {
        constexpr int LEAST_DEPTH_TO_ASPIRE = 5;
        int expected = move.value;
        for (int margin = depth < LEAST_DEPTH_TO_ASPIRE ? 2 * BEYOND_PLAY_VALUES : 25;;
             margin *= 3) {
            const int alpha = std::max(expected - margin, -BEYOND_PLAY_VALUES);
            const int beta = std::min(expected + margin, BEYOND_PLAY_VALUES);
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
            // It leads at once, in case time runs out, and goes back if a closer look says
            // otherwise.
            std::rotate(moves.begin(), move, move + 1);
            moves.front().value = valueOf(moves.front(), depth);
            if (moves[0].value <= best) std::swap(moves[0], moves[1]);
        }
    }

    PlaySearch<Geometry>& search_;
    PositionOn<Geometry> position_;
    const RankingWanted& wanted_;
    Ranking ranking_;
};

template <class Geometry>
Ranking rankAlone(const Geometry& geo, const Board& board, const RankingWanted& wanted,
                  Evaluator evaluator, PlayTable& table, Watch& watch, Team* team, bool leads) {
    evaluator.setUp(board);
    PlaySearch<Geometry> search(geo, evaluator, table, watch, team);
    Deepening<Geometry> deepening(search, positionOf(geo, board), wanted);
    try {
        deepening.run(leads ? &watch : nullptr);
    } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): the ranking so far stands
    }
    return deepening.ranking();
}

}  // namespace

Ranking Estimator::rank(const Board& board, const RankingWanted& wanted, Watch& watch) {
    table_.beginSearch();
    const auto work = [&](Team* team, bool leads) {
        const auto on = [&](const auto& geo) {
            return rankAlone(geo, board, wanted, Evaluator(network_, path_), table_, watch, team,
                             leads);
        };
        const Rules& rules = board.rules();
        return fitsIn64Bits(rules) ? on(NarrowGeometry{rules}) : on(WideGeometry{rules});
    };
    if (watch.threads() == 1) return work(nullptr, true);

    // The helpers search the same tree, and pass on what they find through the table.
    Team team;
    const Helpers helpers(watch.threads() - 1, [&] {
        try {
            work(&team, false);
        } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the others go on
        }
    });
    const Team::Dismissal dismissal{team};
    return work(&team, true);
}

}  // namespace connect4::search
