#include "features/arena/tournament/standings.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace connect4 {
namespace {

std::optional<NearestLevel> nearestLevelTo(const Standing& own, const std::vector<Standing>& rows) {
    const auto isLevel = [](const Standing& row) {
        return row.player.kind == PlayerSpec::LEVEL;
    };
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

}  // namespace

TournamentScore::TournamentScore(const std::vector<PlayerSpec>& players, const Schedule& schedule)
    : digests_(schedule.pairs.size(), std::vector<std::uint64_t>(schedule.gamesAPair)) {
    const std::vector<std::string> labels = distinctLabels(players);
    for (std::size_t i = 0; i < players.size(); ++i) {
        rows_.push_back({players[i], labels[i], {}, std::vector<WinsAndLosses>(players.size())});
    }
    for (const Pairing& pair : schedule.pairs) {
        encounters_.push_back({pair, std::vector<std::uint8_t>(schedule.gamesAPair)});
    }
}

void TournamentScore::add(const ScheduledGame& game) {
    const std::optional<Side> winner = game.record.winner();
    for (const Side side : BOTH_SIDES) {
        Standing& row = rows_.at(game.players.at(indexOf(side)));
        row.results.addGame(game, side);
        row.against.at(game.players.at(indexOf(opponentOf(side)))).add(winner, side);
    }
    const std::size_t pair = game.number % encounters_.size();
    const std::size_t turn = game.number / encounters_.size();
    const bool firstIsRed = game.players[0] == encounters_[pair].players[0];
    const bool firstWon = winner == (firstIsRed ? Side::RED : Side::BLACK);
    encounters_[pair].halfPoints.at(turn) = winner ? 2 * static_cast<int>(firstWon) : 1;
    digests_[pair].at(turn) = digestOf(game.record.moves, firstIsRed ? 1 : 2);
}

Standings TournamentScore::standings() const {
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
    for (Standing& row : table.rows) row.nearestLevel = nearestLevelTo(row, table.rows);
    table.rows = rankedByRating(table.rows);
    return table;
}

}  // namespace connect4
