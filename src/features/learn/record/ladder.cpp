#include "features/learn/record/ladder.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

#include "player/match.hpp"
#include "player/minimax_player.hpp"

namespace connect4 {
namespace {

constexpr double ELO_OF_FIRST_LEVEL = 1000;
/// Of levels 2 to 10 against the level below, as measured in docs/playing.md.
constexpr std::array SCORES_ON_THE_LADDER{0.730, 0.776, 0.675, 0.682, 0.654,
                                          0.678, 0.736, 0.669, 0.680};
/// What is assumed before any game: so wide that a few results outweigh it.
constexpr double MARGIN_OF_A_NEWCOMER = 800;
/// With less, a level may not play at its measured strength.
constexpr std::chrono::milliseconds LEAST_RATED_MOVE_TIME{1000};

}  // namespace

std::optional<PastGame> PastGame::of(GameRecord record) {
    const std::optional<Side> person = record.hasFriend() ? std::nullopt : record.onlyPerson();
    if (!person) return std::nullopt;
    const std::optional<Side> winner = record.winner();
    if (!winner && std::ssize(record.moves) < record.rules.squares()) return std::nullopt;
    return PastGame{std::move(record), *person, winner};
}

std::optional<int> PastGame::level() const {
    const PlayerSpec& rival = record.player(opponentOf(person));
    if (record.rules != Rules{}) return std::nullopt;
    if (rival.kind == PlayerSpec::PERFECT) return Level::PERFECT;
    return rival.kind == PlayerSpec::LEVEL ? std::optional(rival.strength) : std::nullopt;
}

bool PastGame::isRated() const {
    const auto time = record.player(opponentOf(person)).moveTime.value_or(record.moveTime);
    if (!level() || (time.count() > 0 && time < LEAST_RATED_MOVE_TIME)) return false;
    // Or asking for a hint would be a way out of any loss.
    const bool lostOwnGame =
        winner == opponentOf(person) &&
        std::ranges::all_of(record.help, [](Help help) { return help <= Help::ANALYSIS; });
    return record.help.empty() || lostOwnGame;
}

double eloOfLevel(int level) {
    double elo = ELO_OF_FIRST_LEVEL;
    for (int below = Level::WEAKEST; below < level; ++below) {
        elo += eloDifference(SCORES_ON_THE_LADDER.at(below - Level::WEAKEST));
    }
    return elo;
}

int levelNearest(double elo) {
    int level = Level::WEAKEST;
    while (level < Level::PERFECT && 2 * elo > eloOfLevel(level) + eloOfLevel(level + 1)) ++level;
    return level;
}

std::optional<PlayingRating> ratePerson(const std::vector<PastGame>& games) {
    std::vector<ResultAgainst> results;
    int withinReach = LEVEL_TO_BEGIN_WITH;
    for (const PastGame& game : games) {
        if (results.size() == GAMES_IN_A_RATING) break;
        const std::optional<int> level = game.level();
        if (!level || !game.isRated()) continue;
        const bool won = game.winner == game.person;
        results.push_back({eloOfLevel(*level), won ? 1 : game.winner ? 0 : 0.5});
        if (won || !game.winner) withinReach = std::max(withinReach, *level + (won ? 1 : 0));
    }
    if (results.empty()) return std::nullopt;
    const EloRating rating =
        rateAgainst(results, {eloOfLevel(LEVEL_TO_BEGIN_WITH), MARGIN_OF_A_NEWCOMER});
    return PlayingRating{rating, static_cast<int>(results.size()),
                         std::min(levelNearest(rating.elo), withinReach)};
}

}  // namespace connect4
