#include "player/grading/position_sampler.hpp"

#include <algorithm>
#include <functional>
#include <list>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "player/player.hpp"
#include "player/search/bits/position.hpp"
#include "player/support/dice.hpp"
#include "player/support/parallel.hpp"

namespace connect4 {
namespace {

/// Give up after trying this many moves without finding a new position.
constexpr int MAX_MOVES_PER_POSITION = 20000;
/// Limits how many positions of each layer wait in memory to be delivered.
constexpr std::size_t MAX_BATCH = 32;

/// Simulates casual players. They always block and prefer the centre and threats, but misjudge and
/// sometimes play at random. Such games end early, so a player about to lose undoes a few moves.
class CasualGames {
public:
    CasualGames(const SampleOptions& options, std::uint64_t stream)
        : options_(options),
          geo_(options.rules),
          empty_(analysisBoard(options.rules)),
          dice_(options.seed, stream) {}

    /// A new position with this many discs, or nothing if there seems to be none.
    std::optional<Board> find(int discs) {
        movesTried_ = 0;
        // As the likely positions run out, the players grow more careless.
        for (int misses = 0; movesTried_ < MAX_MOVES_PER_POSITION; ++misses, ++movesTried_) {
            if (!playTo(discs, USUAL_RANDOM_PERCENT + 2 * misses)) continue;
            if (!seen_.insert(symmetricKeyOf(geo_, positions_.back())).second) continue;
            return analysisBoard(options_.rules, moves_);
        }
        return std::nullopt;
    }

    int mostDiscsReached() const { return mostDiscsReached_; }

private:
    using Bits = search::Bits128;
    using Position = search::Position<Bits>;

    static constexpr int USUAL_RANDOM_PERCENT = 10;
    /// A move gets a point for each winning line through its square, and these.
    static constexpr int POINTS_FOR_A_THREAT = 5;
    static constexpr int MAX_NOISE = 9;

    int discCount() const { return static_cast<int>(moves_.size()); }

    /// Plays a new game, and returns whether it got that far.
    bool playTo(int discs, int randomPercent) {
        moves_.clear();
        positions_.assign(1, {.empties = options_.rules.squares()});
        for (int tries = 4 * discs; tries > 0 && discCount() < discs; --tries, ++movesTried_) {
            const Position position = positions_.back();
            const bool atRandom = dice_.below(100) < randomPercent;
            const Bits safe = safeMoves(geo_, position.occupied,
                                        threatsOf(geo_, position.opponent(), position.occupied));
            const bool mayLose =
                options_.allowWinInOne && discCount() + 1 == discs && (atRandom || safe == 0);
            const Bits choices = mayLose ? playableSquares(geo_, position.occupied) : safe;
            if (choices == 0) {
                moves_.resize(std::max(0, discCount() - 2 - dice_.below(5)));
                positions_.resize(moves_.size() + 1);
                continue;
            }
            moves_.push_back(choose(position, choices, atRandom));
            positions_.push_back(position.after(moveIn(geo_, position, moves_.back())));
            mostDiscsReached_ = std::max(mostDiscsReached_, discCount());
        }
        return discCount() == discs;
    }

    int choose(const Position& position, Bits choices, bool atRandom) {
        int best = 0;
        std::pair<int, std::uint64_t> highest{-1, 0};
        for (int column = 0; column < geo_.columns; ++column) {
            if ((choices & columnMask(geo_, column)) == 0) continue;
            const int points = atRandom ? 0 : pointsFor(position, column);
            const std::pair rating{points, dice_.next()};
            if (rating > highest) best = column;
            highest = std::max(highest, rating);
        }
        return best;
    }

    int pointsFor(const Position& position, int column) {
        const int row = search::countBits(position.occupied & columnMask(geo_, column));
        const Position next = position.after(bitOf(geo_, {column, row}));
        const Bits threats = threatsOf(geo_, next.opponent(), next.occupied);
        return static_cast<int>(empty_.winningLines().through({column, row}).size()) +
               POINTS_FOR_A_THREAT * search::countBits(threats) + dice_.below(MAX_NOISE + 1);
    }

    const SampleOptions& options_;
    search::WideGeometry geo_;
    Board empty_;
    Dice dice_;
    std::vector<int> moves_;
    /// Before each of the moves, and after the last.
    std::vector<Position> positions_;
    std::set<Bits> seen_;
    int movesTried_ = 0;
    int mostDiscsReached_ = 0;
};

/// The positions with one number of discs. Each has its own dice, so layers can run in parallel.
struct SampleLayer {
    int discs;
    CasualGames games;
    std::vector<Board> batch{};
    bool exhausted = false;

    /// Replaces the batch with this many new positions, unless it is exhausted first.
    void refill(std::size_t wanted, const SampleOptions& options) {
        batch.clear();
        for (int refusals = 0; !exhausted && batch.size() < wanted;) {
            const std::optional<Board> board = games.find(discs);
            const bool accepted = board && (!options.accept || options.accept(*board));
            if (accepted) batch.push_back(*board);
            refusals = accepted ? 0 : refusals + 1;
            exhausted = !board || refusals >= options.mostRefusals;
        }
    }
};

}  // namespace

std::size_t samplePositions(const SampleOptions& options,
                            const std::function<void(const Board&)>& deliver) {
    // Under some rules every game ends early. Finding that out once saves each fuller layer a
    // search.
    CasualGames trial(options, UINT64_MAX);
    trial.find(std::min(options.mostDiscs, options.rules.squares() - 1));
    std::list<SampleLayer> layers;
    for (int discs = options.fewestDiscs; discs <= trial.mostDiscsReached(); ++discs)
        layers.push_back({discs, CasualGames(options, discs)});
    // Hashing orders the layers so that even the first few span the range.
    layers.sort([&](const SampleLayer& a, const SampleLayer& b) {
        return search::scrambled(options.seed + a.discs) <
               search::scrambled(options.seed + b.discs);
    });

    std::size_t delivered = 0;
    while (delivered < options.count && !layers.empty()) {
        const std::size_t missing = options.count - delivered;
        const std::size_t turns = std::clamp<std::size_t>(missing / layers.size(), 1, MAX_BATCH);
        std::vector<SampleLayer*> active;
        while (active.size() < std::min(missing, layers.size())) {
            active.push_back(&layers.front());
            layers.splice(layers.end(), layers, layers.begin());  // to the back of the queue
        }
        std::vector<SampleLayer*> fullestFirst = active;
        std::ranges::sort(fullestFirst, std::greater{}, &SampleLayer::discs);
        parallelFor(active.size(), std::min(options.threads, static_cast<int>(active.size())),
                    [&](std::size_t i) { fullestFirst[i]->refill(turns, options); });

        for (std::size_t turn = 0; turn < turns; ++turn) {
            for (const SampleLayer* layer : active) {
                if (turn >= layer->batch.size()) continue;
                deliver(layer->batch[turn]);
                ++delivered;
            }
        }
        layers.remove_if([](const SampleLayer& layer) { return layer.exhausted; });
    }
    return delivered;
}

}  // namespace connect4
