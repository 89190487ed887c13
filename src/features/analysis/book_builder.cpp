#include "features/analysis/book_builder.hpp"

#include <algorithm>
#include <cstdlib>
#include <mutex>
#include <ranges>
#include <unordered_map>
#include <unordered_set>

#include "player/player.hpp"
#include "player/search/score.hpp"
#include "player/search/verdicts.hpp"
#include "player/support/parallel.hpp"

namespace connect4::search {
namespace {

/// A deeper position that took less than this, about a millisecond, is not worth its bytes.
constexpr std::uint64_t MIN_NODES_TO_KEEP = 8000;
constexpr int MAX_SCORE = winScore(NUM_COLUMNS * NUM_ROWS);
/// The choice of what to extend is made afresh after this many positions.
constexpr std::size_t ROUND = 500;

Opening after(Opening opening, int column) {
    const Bits64 move = moveIn(StandardGeometry{}, opening.position, column);
    opening.over = (winningMoves(StandardGeometry{}, opening.position) & move) != 0;
    opening.position = opening.position.after(move);
    opening.moves.push_back(column);
    return opening;
}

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
        if (plan_.extra > 0) keepEarlierResults();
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
        /// For extending it: its chance, times the square of the nodes that its parent's moves
        /// took. Those predict its own cost, and squaring favours the rare positions that take
        /// longest.
        double priority = 0;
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
        const auto known = [&](const Position<Bits64>& parent) -> std::optional<int> {
            const auto found = results_.find(symmetricKeyOf(StandardGeometry{}, parent));
            if (found == results_.end()) return std::nullopt;
            return found->second.score;
        };
        return leastScoreByParents(opening.position, known).value_or(-MAX_SCORE);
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
            prospect.priority += share * nodes * nodes;
        }
    }

    /// Removes and returns the candidates most worth extending.
    std::vector<Opening> takeBest(std::vector<Opening>& candidates, std::size_t count) {
        std::vector<std::pair<double, std::size_t>> ranked;
        ranked.reserve(candidates.size());
        for (std::size_t i = 0; i < candidates.size(); ++i) {
            ranked.emplace_back(-prospects_[candidates[i].key()].priority, i);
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
                if (result.nodes >= MIN_NODES_TO_KEEP &&
                    book_.emplace(child.key(), result.score).second) {
                    candidates.push_back(std::move(child));
                }
            }
            done += chosen.size();
        }
    }

    /// An earlier run may have chosen other positions, and its results are just as useful.
    void keepEarlierResults() {
        for (const SolvedOpening& solved : plan_.alreadySolved) {
            if (solved.nodes < MIN_NODES_TO_KEEP) continue;
            book_.emplace(Opening::of(solved.moves).key(), solved.score);
        }
    }

    const BookPlan& plan_;
    Engine engine_;
    std::unordered_map<Bits64, Result> results_;
    std::unordered_map<Bits64, Prospect> prospects_;
    Book::Scores book_;
};

std::optional<int> scoreOf(const Book& book, const Opening& opening) {
    return opening.over ? -scoreIfFinished(opening.board()).value() : book.find(opening.position);
}

bool agreesWithChildren(const Book& book, const Opening& opening, int score) {
    bool reached = opening.over;
    for (const Opening& child : opening.children()) {
        const std::optional<int> reply = scoreOf(book, child);
        if (reply && -*reply > score) return false;
        reached = reached || !reply || -*reply == score;
    }
    return reached;
}

void addToCensus(const Book& book, const Opening& opening, Census& census) {
    const Bits64 key = keyOf(StandardGeometry{}, opening.position);
    const int images = key == mirrorImage(StandardGeometry{}, key) ? 1 : 2;
    census.all += images;
    if (opening.over) census.alreadyOver += images;

    const std::optional<int> score = scoreOf(book, opening);
    if (!score) {
        census.missing += images;
        return;
    }
    if (!agreesWithChildren(book, opening, *score)) census.inconsistent += images;
    const int forRed = opening.moves.size() % 2 == 0 ? *score : -*score;
    if (forRed > 0) census.redWins += images;
    if (forRed == 0) census.draws += images;
    if (forRed < 0) census.redLoses += images;
}

}  // namespace

Opening Opening::of(const std::vector<int>& moves) {
    Opening opening;
    for (const int column : moves) opening = after(opening, column);
    return opening;
}

Board Opening::board() const {
    return analysisBoard({}, moves);
}

std::vector<Opening> Opening::children() const {
    std::vector<Opening> children;
    for (int rank = 0; rank < NUM_COLUMNS && !over; ++rank) {
        const int column = centreFirst(NUM_COLUMNS, rank);
        if (moveIn(StandardGeometry{}, position, column) != 0)
            children.push_back(after(*this, column));
    }
    return children;
}

std::vector<Opening> nextLayer(const std::vector<Opening>& layer) {
    std::vector<Opening> next;
    std::unordered_set<Bits64> seen;
    for (const Opening& opening : layer) {
        for (Opening& child : opening.children()) {
            if (seen.insert(child.key()).second) next.push_back(std::move(child));
        }
    }
    return next;
}

Book::Scores buildBook(const BookPlan& plan) {
    return BookBuilder(plan).build();
}

std::vector<Census> takeCensus(const Book& book, int discs) {
    std::vector<Census> censuses(discs);
    std::vector<Opening> layer(1);
    for (Census& census : censuses) {
        layer = nextLayer(layer);
        for (const Opening& opening : layer) addToCensus(book, opening, census);
    }
    return censuses;
}

bool randomEntryIsRight(const Book& book, Dice& dice, const Engine& engine,
                        const SearchLimits& limits) {
    // The deepest entry on a random walk: the shallow ones follow from those by minimax.
    Board deepest = analysisBoard();
    std::optional<int> stored;
    for (Board board = deepest; !board.isOver(); board.drop(dice.pick(board.legalColumns()))) {
        if (const auto score = book.find(positionOf(StandardGeometry{}, board))) {
            deepest = board;
            stored = score;
        }
    }
    return stored && engine.solve(deepest, limits) == stored;
}

}  // namespace connect4::search
