#include "features/analysis/book/book_builder.hpp"

#include <algorithm>
#include <cstdlib>
#include <ranges>
#include <unordered_map>

#include "features/analysis/book/openings.hpp"
#include "player/search/score.hpp"
#include "player/search/verdicts.hpp"
#include "player/support/parallel.hpp"

namespace connect4::search {
namespace {

/// A deeper position that took less than this, about a millisecond, is not worth its bytes.
constexpr std::uint64_t LEAST_NODES_TO_KEEP = 8000;
constexpr int MAX_SCORE = winScore(NUM_COLUMNS * NUM_ROWS);
/// The choice of what to extend is made afresh after this many positions.
constexpr std::size_t ROUND = 500;

class BookBuilder {
public:
    explicit BookBuilder(const BookPlan& plan) : plan_(plan), engine_({plan.hashMegabytes, false}) {
        for (const SolvedOpening& solved : plan.alreadySolved) {
            results_[Opening::of(solved.moves).key()] = {solved.score, solved.nodes};
        }
    }

    Book::Scores build() {
        std::vector<std::vector<Opening>> layers{{Opening::of(plan_.root)}};
        for (auto discs = std::ssize(plan_.root); discs < plan_.discs; ++discs) {
            layers.push_back(nextLayer(layers.back()));
        }
        std::vector<Opening> frontier = std::move(layers.back());
        layers.pop_back();
        std::erase_if(frontier, isOver);

        solveAll(frontier, [&](std::size_t done) { report("openings", done, frontier.size()); });
        for (const Opening& opening : frontier) book_[opening.key()] = resultOf(opening).score;
        for (const auto& layer : layers | std::views::reverse) scoreByMinimax(layer);

        prospects_[Opening::of(plan_.root).key()].reach = 1;
        for (const auto& layer : layers) {
            for (const Opening& opening : layer) shareReach(opening);
        }
        extend(std::move(frontier));
        if (plan_.extra > 0) keepAllThatCost();
        return book_;
    }

private:
    struct Result {
        int score = 0;
        std::uint64_t nodes = 0;
    };

    struct Prospect {
        /// The chance that it comes up in a game.
        double reach = 0;
        /// Of extending it. What its own moves will cost is best told by what its parent's did, and
        /// that is squared, since rare but very costly positions set the worst wait.
        double worth = 0;
    };

    static bool isOver(const Opening& opening) {
        return opening.over || opening.position.empties == 0;
    }

    const Result& resultOf(const Opening& opening) const { return results_.at(opening.key()); }

    /// For the side that moved into it.
    int scoreOfChild(const Opening& child) const {
        if (isOver(child)) return scoreIfFinished(child.board()).value();
        return -resultOf(child).score;
    }

    int leastScoreOf(const Opening& opening) const {
        const auto scoreOf = [&](const Position<Bits64>& parent) -> std::optional<int> {
            const auto found = results_.find(symmetricKeyOf(StandardGeometry{}, parent));
            if (found == results_.end()) return std::nullopt;
            return found->second.score;
        };
        return leastScoreByParents(opening.position, scoreOf).value_or(-MAX_SCORE);
    }

    void report(const std::string& stage, std::size_t done, std::size_t total) const {
        if (plan_.onProgress) plan_.onProgress(stage, done, total);
    }

    template <class OnDone>
    void solveAll(std::vector<Opening> openings, OnDone onDone) {
        std::size_t done = std::erase_if(
            openings, [&](const Opening& opening) { return results_.contains(opening.key()); });
        std::vector<int> leastScores;
        std::ranges::transform(openings, std::back_inserter(leastScores),
                               [&](const Opening& opening) { return leastScoreOf(opening); });
        std::mutex mutex;
        parallelFor(openings.size(), plan_.threads, [&](std::size_t i) {
            const Engine engine = engine_.countingApart();
            const int score =
                engine.solveWithin(openings[i].board(), leastScores[i], MAX_SCORE).value();
            const std::uint64_t nodes = engine.nodes();
            const std::scoped_lock lock(mutex);
            results_[openings[i].key()] = {score, nodes};
            if (plan_.onSolved) plan_.onSolved({openings[i].moves, score, nodes});
            onDone(++done);
        });
    }

    void scoreByMinimax(const std::vector<Opening>& layer) {
        for (const Opening& opening : layer) {
            if (isOver(opening)) continue;
            int best = INT32_MIN;
            for (const Opening& child : opening.children()) {
                best = std::max(best, scoreOfChild(child));
            }
            book_[opening.key()] = results_[opening.key()].score = best;
        }
    }

    double nodesToSolve(const std::vector<Opening>& openings) const {
        double nodes = 0;
        for (const Opening& opening : openings) {
            if (!isOver(opening)) nodes += static_cast<double>(resultOf(opening).nodes);
        }
        return nodes;
    }

    /// Passes the chance of reaching a position on to its children, for players who favour good
    /// and central moves.
    void shareReach(const Opening& opening) {
        const std::vector<Opening> children = opening.children();
        const auto appeal = [&](const Opening& child) {
            const int best = resultOf(opening).score;
            const int score = scoreOfChild(child);
            const double quality =
                (score == best ? 3 : 1) * (outcomeOf(score) == outcomeOf(best) ? 3 : 1);
            return quality * (NUM_COLUMNS - std::abs(child.moves.back() - NUM_COLUMNS / 2));
        };
        double total = 0;
        for (const Opening& child : children) total += appeal(child);
        const double reach = prospects_[opening.key()].reach;
        const double nodes = nodesToSolve(children);
        for (const Opening& child : children) {
            const double share = reach * appeal(child) / total;
            Prospect& prospect = prospects_[child.key()];
            prospect.reach += share;
            prospect.worth += share * nodes * nodes;
        }
    }

    /// Removes and returns the candidates most worth extending.
    std::vector<Opening> takeBest(std::vector<Opening>& candidates, std::size_t count) {
        std::vector<std::pair<double, std::size_t>> ranked;
        ranked.reserve(candidates.size());
        for (std::size_t i = 0; i < candidates.size(); ++i) {
            ranked.emplace_back(-prospects_[candidates[i].key()].worth, i);
        }
        std::ranges::sort(ranked);
        std::vector<Opening> best;
        std::vector<Opening> rest;
        for (const auto& [priority, i] : ranked) {
            (best.size() < count ? best : rest).push_back(std::move(candidates[i]));
        }
        candidates = std::move(rest);
        return best;
    }

    void extend(std::vector<Opening> candidates) {
        const auto total = static_cast<std::size_t>(plan_.extra);
        for (std::size_t done = 0; done < total && !candidates.empty();) {
            const std::vector<Opening> chosen = takeBest(candidates, std::min(ROUND, total - done));
            std::vector<Opening> children = nextLayer(chosen);
            std::erase_if(children, isOver);
            solveAll(children, [&](std::size_t solved) {
                report("deeper positions", done + chosen.size() * solved / children.size(), total);
            });
            for (const Opening& opening : chosen) shareReach(opening);
            for (Opening& child : children) {
                const Result& result = resultOf(child);
                if (result.nodes >= LEAST_NODES_TO_KEEP &&
                    book_.emplace(child.key(), result.score).second) {
                    candidates.push_back(std::move(child));
                }
            }
            done += chosen.size();
        }
    }

    /// An earlier run may have chosen other positions, and its work is as good.
    void keepAllThatCost() {
        for (const SolvedOpening& solved : plan_.alreadySolved) {
            if (solved.nodes < LEAST_NODES_TO_KEEP) continue;
            book_.emplace(Opening::of(solved.moves).key(), solved.score);
        }
    }

    const BookPlan& plan_;
    Engine engine_;
    std::unordered_map<Bits64, Result> results_;
    std::unordered_map<Bits64, Prospect> prospects_;
    Book::Scores book_;
};

}  // namespace

Book::Scores buildBook(const BookPlan& plan) {
    return BookBuilder(plan).build();
}

}  // namespace connect4::search
