#include "features/arena/tournament/standings.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace connect4::arena {
namespace {

std::optional<NearestLevel> nearestLevelTo(const Standing& own, const std::vector<Standing>& rows) {
    const auto isLevel = [](const Standing& row) { return row.player.kind == PlayerSpec::LEVEL; };
    const auto gap = [&](const Standing& row) { return std::abs(row.rating.elo - own.rating.elo); };
    const Standing* nearest = nullptr;
    bool above = true;
    bool below = true;
    for (const Standing& row : rows) {
        if (!isLevel(row)) continue;
        if (nearest == nullptr || gap(row) < gap(*nearest)) nearest = &row;
        above = above && own.rating.low() > row.rating.high();
        below = below && own.rating.high() < row.rating.low();
    }
    if (nearest == nullptr || isLevel(own)) return std::nullopt;
    return NearestLevel{nearest->player.strength,
                        static_cast<int>(above) - static_cast<int>(below)};
}

/// Players whose ratings differ only by rounding stay in the order given.
std::vector<Standing> rankedByRating(const std::vector<Standing>& rows) {
    std::vector<std::size_t> order(rows.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t i) {
        return std::pair(-std::llround(100 * rows[i].rating.elo), i);
    });
    std::vector<Standing> ranked;
    for (const std::size_t i : order) {
        ranked.push_back(rows[i]);
        std::ranges::transform(order, ranked.back().against.begin(),
                               [&](std::size_t other) { return rows[i].against[other]; });
    }
    return ranked;
}

void addForfeit(Standing& row, const ScheduledGame& game) {
    // More than the referee has ways to word a cause; a file may hold anything.
    constexpr std::size_t MAX_GROUPS = 32;
    ++row.forfeits;
    const std::string& cause = game.record.forfeit;
    const std::string gist =
        cause.substr(0, std::min(cause.find_first_of("\";0123456789"), cause.find(" in position")));
    if (row.forfeitGroups.size() == MAX_GROUPS && !row.forfeitGroups.contains(gist)) return;
    ForfeitGroup& group = row.forfeitGroups[gist];
    if (++group.count == 1 || game.number < group.game) group = {group.count, game.number, cause};
}

}  // namespace

std::string NearestLevel::toString() const {
    const char* sign = beyond > 0 ? ">" : "<";
    return (beyond == 0 ? "" : sign) + std::to_string(number);
}

std::vector<ForfeitGroup> Standing::forfeitsByCause() const {
    std::vector<ForfeitGroup> all;
    all.reserve(forfeitGroups.size());
    for (const auto& [gist, group] : forfeitGroups) all.push_back(group);
    std::ranges::sort(
        all, {}, [](const ForfeitGroup& group) { return std::pair(-group.count, group.game); });
    return all;
}

std::optional<double> Standing::millisecondsPerMove() const {
    if (effort.moves == 0) return std::nullopt;
    return 1000 * effort.time.count() / static_cast<double>(effort.moves);
}

const Standing* Standings::find(const std::string& label) const {
    const auto row = std::ranges::find(rows, label, &Standing::label);
    return row == rows.end() ? nullptr : &*row;
}

Tally::Tally(const std::vector<PlayerSpec>& players, const std::vector<std::string>& labels,
             const std::vector<Pair>& pairs, std::size_t gamesAPair)
    : digests_(pairs.size(), std::vector<std::uint64_t>(gamesAPair)) {
    for (std::size_t i = 0; i < players.size(); ++i) {
        rows_.push_back({players[i], labels[i], {}, std::vector<WinsAndLosses>(players.size())});
    }
    for (const Pair& pair : pairs) {
        encounters_.push_back({pair.players, std::vector<std::uint8_t>(gamesAPair)});
    }
}

void Tally::add(std::size_t pair, const ScheduledGame& game) {
    const std::optional<Side> winner = game.record.winner();
    for (const Side side : BOTH_SIDES) {
        Standing& row = rows_.at(game.players.at(indexOf(side)));
        row.results.add(winner, side);
        row.against.at(game.players.at(indexOf(opponentOf(side)))).add(winner, side);
        row.effort += game.efforts.at(indexOf(side));
        if (game.isForfeitBy(side)) addForfeit(row, game);
    }
    const bool firstIsRed = game.players[0] == encounters_[pair].players[0];
    const bool firstWon = winner == (firstIsRed ? Side::RED : Side::BLACK);
    encounters_[pair].halfPoints.at(game.round) = winner ? 2 * static_cast<int>(firstWon) : 1;
    digests_[pair].at(game.round) = digestOf(game.record.moves, firstIsRed ? 1 : 2);
}

Standings Tally::standings() const {
    Standings table{rows_};
    std::vector<Encounter> encounters = encounters_;
    for (std::size_t pair = 0; pair < encounters.size(); ++pair) {
        std::vector<std::uint64_t> digests = digests_[pair];
        std::ranges::sort(digests);
        const std::size_t repeats = std::ranges::unique(digests).size();
        encounters[pair].differentGames = digests.size() - repeats;
        table.games += digests.size();
        table.repeats += repeats;
    }
    const std::vector<EloRating> ratings = ratePlayers(rows_.size(), encounters);
    for (std::size_t i = 0; i < ratings.size(); ++i) table.rows[i].rating = ratings[i];
    for (Standing& row : table.rows) row.level = nearestLevelTo(row, table.rows);
    table.rows = rankedByRating(table.rows);
    return table;
}

}  // namespace connect4::arena
