#include "player/search/solver/solver.hpp"

#include <algorithm>
#include <mutex>
#include <optional>

#include "player/search/score.hpp"
#include "player/search/solver/proof.hpp"
#include "player/support/parallel.hpp"

namespace connect4::search {
namespace {

/// How much work goes into looking for a quick win or loss before assuming a long game.
constexpr std::uint64_t QUICK_RESULT_NODES = 4000;
/// With fewer empty squares, even a long game is solved too soon for that to pay.
constexpr int MIN_EMPTIES_FOR_QUICK_RESULT = 29;

template <class Geometry>
auto* proofFor([[maybe_unused]] VectorPath path) {
#ifdef CONNECT4_X86_VECTORS
    if constexpr (std::is_same_v<Geometry, WideGeometry>) {
        if (path != VectorPath::PORTABLE) return &prove<Avx2WideLanes, Geometry>;
    } else {
        if (path == VectorPath::AVX512) return &prove<Avx512Lanes, Geometry>;
        if (path == VectorPath::AVX2) return &prove<Avx2Lanes, Geometry>;
    }
#endif
    return &prove<PortableLanes<typename Geometry::Bits>, Geometry>;
}

/// The next question to ask about a score. Extreme goals are cheap, since they only look a few
/// moves ahead, and settle short games. For a long one it pays to work outwards from the draw.
int nextGoal(ScoreBounds score, bool tryQuickResult) {
    if (tryQuickResult) {
        return score.upper >= -score.lower ? std::max(score.lower + 1, score.upper - 1)
                                           : std::min(score.upper, score.lower + 2);
    }
    return std::clamp(1, score.lower + 1, score.upper);
}

template <class Geometry>
class SolverOn final : public Solver {
public:
    SolverOn(const Geometry& geo, const Rules& rules, std::size_t tableBytes, const Setup& setup)
        : geo_(geo),
          rules_(rules),
          tables_(geo, tableBytes, setup.mostlyBrief),
          path_(setup.path),
          prove_(proofFor<Geometry>(setup.path)),
          book_(std::is_same_v<Geometry, StandardGeometry> ? setup.book : nullptr),
          weights_(setup.weights != nullptr ? setup.weights
                                            : &orderWeightsFor(rules.columns(), rules.rows())) {}

    int solve(const Board& board, ScoreBounds window, Watch& watch, const SolveLog* log) override {
        const auto clamped = [&](int score) {
            return std::clamp(score, window.lower, window.upper);
        };
        const PositionOn<Geometry> position = positionOf(geo_, board);
        if (const std::optional<int> score = withoutSearch(position)) return clamped(*score);

        ScoreBounds score{clamped(leastScore(position)), clamped(winScore(position.empties - 2))};
        Prover<Geometry> prover{geo_, tables_, watch, book_, weights_};
        if (log != nullptr && log->earlier != nullptr) prover.log = log;
        while (score.lower < score.upper) {
            if (log != nullptr && log->onBounds) log->onBounds(score);
            const bool quick = prover.nodes < QUICK_RESULT_NODES &&
                               position.empties >= MIN_EMPTIES_FOR_QUICK_RESULT;
            const int goal = nextGoal(score, quick);
            const bool alone = watch.threads() == 1 || (quick && std::abs(goal) > 1);
            const int bound = alone ? proveAlone(prover, board, position, goal)
                                    : proveTogether(prover, board, position, goal);
            (bound >= goal ? score.lower : score.upper) = clamped(bound);
        }
        watch.count(prover.nodes % Watch::NODES_PER_CHECK);
        return score.lower;
    }

private:
    std::optional<int> withoutSearch(const PositionOn<Geometry>& position) const {
        if (const std::optional<int> score = scoreAtOnce(geo_, position)) return score;
        if constexpr (std::is_same_v<Geometry, StandardGeometry>) {
            if (book_ != nullptr) return book_->find(position);
        }
        return std::nullopt;
    }

    /// For a position with a safe move.
    int leastScore(const PositionOn<Geometry>& position) const {
        const int least = -winScore(position.empties - 3);
        if constexpr (std::is_same_v<Geometry, StandardGeometry>) {
            if (book_ != nullptr)
                return std::max(least, book_->leastScore(position).value_or(least));
        }
        return least;
    }

    int proveAlone(Prover<Geometry>& prover, const Board& board,
                   const PositionOn<Geometry>& position, int goal) {
        // The move-ordering network was trained only on connect 4 with diagonals.
        if (!prover.guide && position.empties >= minEarlyEmpties(goal) &&
            geo_.toConnect == NUM_TO_CONNECT && geo_.diagonals) {
            std::call_once(guideBuilt_,
                           [&] { guide_.emplace(Network::forOrder(), rules_, path_); });
            prover.guide = guide_;
            prover.guide.value().setUp(board);
        }
        return prove_(prover, position, goal);
    }

    int proveTogether(Prover<Geometry>& leader, const Board& board,
                      const PositionOn<Geometry>& position, int goal) {
        Team team;
        std::atomic<int> answer = NO_ANSWER;
        const auto work = [&](Prover<Geometry>& prover) {
            prover.team = &team;
            try {
                answer = proveAlone(prover, board, position, goal);
            } catch (const Stopped&) {
                prover.guide.reset();  // it was left in mid-search
            }
            prover.team = nullptr;
            team.finish();
        };
        {
            const HelperThreads helpers(leader.watch.threads() - 1, [&] {
                Prover<Geometry> helper{geo_, tables_, leader.watch, book_, weights_, leader.log};
                try {
                    work(helper);
                } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the others go on
                }
                helper.watch.count(helper.nodes % Watch::NODES_PER_CHECK);
            });
            const Team::FinishGuard guard{team};
            work(leader);
        }
        if (answer == NO_ANSWER) throw Stopped{};
        return answer;
    }

    static constexpr int NO_ANSWER = ScoreBounds::UNKNOWN;

    Geometry geo_;
    Rules rules_;
    TableSupply<Geometry> tables_;
    VectorPath path_;
    int (*prove_)(Prover<Geometry>&, const PositionOn<Geometry>&, int);
    const Book* book_;
    const OrderWeights* weights_;
    /// Each prover takes a copy. It is built when first needed, since late positions do not use it.
    std::optional<Evaluator> guide_;
    std::once_flag guideBuilt_;
};

}  // namespace

std::shared_ptr<Solver> Solver::create(const Rules& rules, std::size_t tableBytes,
                                       const Setup& setup) {
    return withGeometry(rules, [&]<class Geometry>(const Geometry& geo) -> std::shared_ptr<Solver> {
        if (tableBytes < Tables<Geometry>::minBytes(geo)) {
            // One-word entries could not stay exact in so small a table.
            return std::make_shared<SolverOn<WideGeometry>>(WideGeometry{rules}, rules, tableBytes,
                                                            setup);
        }
        return std::make_shared<SolverOn<Geometry>>(geo, rules, tableBytes, setup);
    });
}

}  // namespace connect4::search
