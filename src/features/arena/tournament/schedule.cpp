#include "features/arena/tournament/schedule.hpp"

#include <mutex>
#include <utility>

#include "player/support/parallel.hpp"

namespace connect4 {

std::vector<Pairing> pairingsOf(std::size_t players, bool gauntlet) {
    std::vector<Pairing> pairs;
    for (std::size_t a = 0; a < (gauntlet ? 1 : players); ++a) {
        // With an odd number of games the first of a pair is Red once more, so they take turns.
        for (std::size_t b = a + 1; b < players; ++b) {
            pairs.push_back((a + b) % 2 == 1 ? Pairing{a, b} : Pairing{b, a});
        }
    }
    return pairs;
}

Fixture Schedule::fixture(std::size_t number) const {
    const std::size_t pair = number % pairs.size();
    const std::size_t turn = number / pairs.size();
    const std::size_t dealt = pair * openingsAPair() + turn / 2;
    Dice dice(seed, dealt);
    Fixture game{pairs[pair], {dice.next(), dice.next()}};
    game.opening = openings.empty()
                       ? randomOpening(rules, randomMoves, dice)
                       : openings[(dealsOpenings ? dealt : turn / 2) % openings.size()];
    if (turn % 2 == 1) {
        std::swap(game.players[0], game.players[1]);
        std::swap(game.seeds[0], game.seeds[1]);
    }
    return game;
}

void playSchedule(const Schedule& schedule, const std::vector<PlayerFactory>& players, int threads,
                  const GameSink& onGame, const std::vector<bool>& played) {
    std::mutex mutex;
    parallelFor(schedule.games(), threads > 0 ? threads : allCores(), [&](std::size_t number) {
        if (!played.empty() && played.at(number)) return;
        const Fixture fixture = schedule.fixture(number);
        const auto makePlayer = [&](Side side) {
            return players.at(fixture.players.at(indexOf(side)))(fixture.seeds.at(indexOf(side)));
        };
        const GameRecord start{
            .rules = schedule.rules, .moves = fixture.opening, .given = fixture.opening.size()};
        ScheduledGame game{playGame(start, makePlayer), number, fixture.players};
        if (game.stolen) std::swap(game.players[0], game.players[1]);
        const std::scoped_lock lock(mutex);
        onGame(game);
    });
}

std::vector<PlayerFactory> factoriesOf(const std::vector<PlayerSpec>& specs, const Engine& engine,
                                       SearchLimits limits, const BotAllowance& allowance) {
    limits.threads = 1;
    limits.onProgress = {};
    std::vector<PlayerFactory> factories;
    factories.reserve(specs.size());
    for (const PlayerSpec& spec : specs) {
        factories.emplace_back([=](std::uint64_t seed) {
            return spec.variedBy(seed).makeComputer(engine, limits, allowance);
        });
    }
    return factories;
}

}  // namespace connect4
