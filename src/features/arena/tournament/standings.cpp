// Turns games into standings.

#include <map>
#include <span>

#include "features/arena/tournament/tournament.hpp"

namespace connect4::arena {
namespace {

/// The words before the first detail, such as a number or a quotation.
std::string kindOfCause(const std::string& cause) {
    const std::size_t detail = cause.find_first_of("\";0123456789");
    return cause.substr(0, std::min(detail, cause.find(" in position")));
}

/// The level with the nearest rating. A player that is rated well below every level has reached
/// none, however few its games. To be called better than them all takes clear evidence.
std::string levelOf(const EloRating& own, const std::map<int, EloRating>& levels) {
    constexpr double AS_GOOD_AS = 50;  // in Elo points: a score of 43%
    bool isBelow = true;
    bool isAbove = true;
    for (const auto& [number, rating] : levels) {
        isBelow &= own.elo < rating.elo - AS_GOOD_AS || own.high() < rating.low();
        isAbove &= own.low() > rating.high();
    }
    if (isBelow) return fmt::format("<{}", levels.begin()->first);
    if (isAbove) return fmt::format(">{}", levels.rbegin()->first);
    const auto gap = [&](const auto& other) { return std::abs(other.second.elo - own.elo); };
    return std::to_string(std::ranges::min_element(levels, {}, gap)->first);
}

}  // namespace

void Standing::add(const ScheduledGame& game, Side own) {
    const std::optional<Side> winner = game.record.winner();
    results.add(winner, own);
    against[game.players.at(indexOf(opponentOf(own)))].add(winner, own);
    effort += game.efforts.at(indexOf(own));
    if (!game.isForfeitBy(own)) return;

    ++forfeits;
    const std::string& cause = game.record.forfeit;
    auto group = std::ranges::find(forfeitGroups, kindOfCause(cause), [](const ForfeitGroup& each) {
        return kindOfCause(each.cause);
    });
    if (group == forfeitGroups.end()) group = forfeitGroups.insert(group, {0, game.number, cause});
    if (game.number < group->game) *group = {group->count, game.number, cause};
    ++group->count;
    std::ranges::sort(forfeitGroups, {},
                      [](const ForfeitGroup& each) { return std::pair(-each.count, each.game); });
}

void rank(std::vector<Standing>& standings, std::vector<Encounter> encounters) {
    // The model knows only those who have played.
    const auto playersBefore = [&](std::size_t place) -> std::size_t {
        return std::ranges::count_if(std::span(standings).first(place), &Standing::hasPlayed);
    };
    for (Encounter& encounter : encounters)
        std::ranges::transform(encounter.players, encounter.players.begin(), playersBefore);
    const std::vector<EloRating> ratings = ratePlayers(playersBefore(standings.size()), encounters);

    std::map<int, EloRating> levels;
    for (Standing& row : standings) {
        if (!row.hasPlayed()) continue;
        row.rating = ratings[playersBefore(row.place)];
        if (row.player.kind == PlayerSpec::LEVEL) levels[row.player.strength] = row.rating;
    }
    for (Standing& row : standings) {
        if (row.hasPlayed() && row.player.kind != PlayerSpec::LEVEL && !levels.empty())
            row.level = levelOf(row.rating, levels);
    }
    // Players whose ratings differ only by rounding stay in the order given.
    std::ranges::sort(standings, {}, [](const Standing& row) {
        return std::tuple(!row.hasPlayed(), -std::llround(100 * row.rating.elo), row.place);
    });
}

}  // namespace connect4::arena
