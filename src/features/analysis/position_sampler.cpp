#include "features/analysis/position_sampler.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <set>
#include <stdexcept>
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
            if (!seen_.insert(search::symmetricKeyOf(geo_, positions_.back())).second) continue;
            Board board = empty_;
            for (const int column : moves_) board.drop(column);
            return board;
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
            const Bits safe =
                search::safeMoves(geo_, position.occupied,
                                  search::threatsOf(geo_, position.opponent(), position.occupied));
            const bool mayLose =
                options_.allowWinInOne && discCount() + 1 == discs && (atRandom || safe == 0);
            const Bits choices = mayLose ? search::playableSquares(geo_, position.occupied) : safe;
            if (choices == 0) {
                moves_.resize(std::max(0, discCount() - 2 - dice_.below(5)));
                positions_.resize(moves_.size() + 1);
                continue;
            }
            moves_.push_back(choose(position, choices, atRandom));
            positions_.push_back(position.after(search::moveIn(geo_, position, moves_.back())));
            mostDiscsReached_ = std::max(mostDiscsReached_, discCount());
        }
        return discCount() == discs;
    }

    int choose(const Position& position, Bits choices, bool atRandom) {
        int best = 0;
        std::pair<int, std::uint64_t> highest{-1, 0};
        for (int column = 0; column < geo_.columns; ++column) {
            if ((choices & search::columnMask(geo_, column)) == 0) continue;
            const int points = atRandom ? 0 : pointsFor(position, column);
            const std::pair rating{points, dice_.next()};
            if (rating > highest) best = column;
            highest = std::max(highest, rating);
        }
        return best;
    }

    int pointsFor(const Position& position, int column) {
        const int row = search::countBits(position.occupied & search::columnMask(geo_, column));
        const Position next = position.after(search::bitOf(geo_, {column, row}));
        const Bits threats = search::threatsOf(geo_, next.opponent(), next.occupied);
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
    std::size_t wanted = 0;
    std::vector<Board> candidates{};
    std::vector<Board> accepted{};
    int refusals = 0;
    bool exhausted = false;

    bool isShort() const { return !exhausted && accepted.size() < wanted; }

    void propose(int mostRefusals) {
        // No more than could be needed, even if all are accepted or all are refused.
        const std::size_t most =
            std::min<std::size_t>(wanted - accepted.size(), mostRefusals - refusals);
        while (!exhausted && candidates.size() < most) {
            std::optional<Board> board = games.find(discs);
            exhausted = !board;
            if (board) candidates.push_back(std::move(*board));
        }
    }
};

/// Gives each layer the positions that it wants, unless it is exhausted first.
void fillLayers(std::vector<SampleLayer*> layers, const SampleOptions& options) {
    const auto threadsFor = [&](std::size_t jobs) {
        return static_cast<int>(std::min<std::size_t>(options.threads, jobs));
    };
    std::ranges::sort(layers, std::greater{}, &SampleLayer::discs);
    while (!layers.empty()) {
        parallelFor(layers.size(), threadsFor(layers.size()),
                    [&](std::size_t i) { layers[i]->propose(options.mostRefusals); });

        struct Candidate {
            SampleLayer* layer;
            Board board;
            bool accepted = true;
        };
        std::vector<Candidate> candidates;
        for (SampleLayer* layer : layers) {
            for (Board& board : std::exchange(layer->candidates, {}))
                candidates.push_back({layer, std::move(board)});
        }
        if (options.accept) {
            parallelFor(candidates.size(), threadsFor(candidates.size()), [&](std::size_t i) {
                candidates[i].accepted = options.accept(candidates[i].board);
            });
        }
        for (auto& [layer, board, accepted] : candidates) {
            if (accepted) layer->accepted.push_back(std::move(board));
            layer->refusals = accepted ? 0 : layer->refusals + 1;
            if (layer->refusals == options.mostRefusals) layer->exhausted = true;
        }
        std::erase_if(layers, [](const SampleLayer* layer) { return !layer->isShort(); });
    }
}

/// Under some rules every game ends early. Finding that out once saves each fuller layer a search.
int mostDiscsInReach(const SampleOptions& options) {
    CasualGames games(options, UINT64_MAX);
    games.find(std::min(options.mostDiscs, options.rules.squares() - 1));
    return games.mostDiscsReached();
}

/// Orders the layers in steps of the golden ratio, so that even the first few span the range.
std::vector<SampleLayer*> inSpreadOrder(std::vector<SampleLayer>& layers, std::uint64_t seed) {
    std::vector<SampleLayer*> turns;
    turns.reserve(layers.size());
    for (SampleLayer& layer : layers) turns.push_back(&layer);
    std::ranges::sort(turns, {}, [&](const SampleLayer* layer) {
        return (seed + layer->discs) * 0x9E3779B97F4A7C15U;
    });
    return turns;
}

}  // namespace

std::size_t samplePositions(const SampleOptions& options,
                            const std::function<void(const Board&)>& deliver) {
    if (options.fewestDiscs < 0 || options.threads < 1 || options.mostRefusals < 1)
        throw std::invalid_argument("an option of the sample is out of range");
    if (options.count == 0 || options.fewestDiscs > options.mostDiscs) return 0;

    std::vector<SampleLayer> layers;
    const int mostDiscs = mostDiscsInReach(options);
    for (int discs = options.fewestDiscs; discs <= mostDiscs; ++discs)
        layers.push_back({discs, CasualGames(options, discs)});

    std::vector<SampleLayer*> open = inSpreadOrder(layers, options.seed);
    std::size_t delivered = 0;
    while (delivered < options.count && !open.empty()) {
        const std::size_t missing = options.count - delivered;
        const std::size_t turns = std::clamp<std::size_t>(missing / open.size(), 1, MAX_BATCH);
        const auto end = open.begin() + static_cast<std::ptrdiff_t>(std::min(missing, open.size()));
        const std::vector<SampleLayer*> active(open.begin(), end);
        for (SampleLayer* layer : active) {
            layer->wanted = turns;
            layer->accepted.clear();
        }
        fillLayers(active, options);
        for (std::size_t turn = 0; turn < turns; ++turn) {
            for (const SampleLayer* layer : active) {
                if (turn >= layer->accepted.size()) continue;
                deliver(layer->accepted[turn]);
                ++delivered;
            }
        }
        std::rotate(open.begin(), end, open.end());
        std::erase_if(open, [](const SampleLayer* layer) { return layer->exhausted; });
    }
    return delivered;
}

}  // namespace connect4
