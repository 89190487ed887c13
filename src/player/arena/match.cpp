#include "player/match.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "player/arena/game_loop.hpp"
#include "player/search/threats.hpp"
#include "player/support/dice.hpp"
#include "player/support/parallel.hpp"

namespace connect4 {
namespace {

/// Stops early rather than leave a win on the board, so that the players decide the game.
std::vector<int> randomOpening(const Rules& rules, int moves, Dice& dice) {
    Board board = analysisBoard(rules);
    for (int played = 0; played < moves; ++played) {
        std::vector<int> columns = board.legalColumns();
        std::erase_if(columns, [&](int column) {
            const Board next = board.after(column);
            return next.isOver() || !playableThreatsOf(next, next.sideToMove()).empty();
        });
        if (columns.empty()) break;
        board.drop(dice.pick(columns));
    }
    return board.moves();
}

void count(MatchResult& total, const PlayedGame& game, Side first) {
    const std::optional<Side> winner = game.record.winner();
    if (!winner) ++total.draws;
    if (winner) ++(winner == first ? total.wins : total.losses);
    for (const Side side : BOTH_SIDES) {
        MatchResult::Effort& effort = side == first ? total.first : total.second;
        effort.moves += game.efforts.at(indexOf(side)).moves;
        effort.time += game.efforts.at(indexOf(side)).time;
    }
}

std::string describeForfeit(std::size_t number, const GameRecord& game, Side first) {
    const Side loser = game.board().sideToMove();
    return "game " + std::to_string(number + 1) + ": the " + (loser == first ? "first" : "second") +
           " player as " + nameOf(loser) + " forfeits: " + game.forfeit;
}

}  // namespace

double MatchResult::score() const {
    return games() == 0 ? 0.5 : (wins + 0.5 * draws) / games();
}

MatchResult::Interval MatchResult::scoreInterval() const {
    // Wilson's interval, which stays honest for a clean sweep, with the variance that draws leave.
    constexpr double Z = 1.959964;
    if (games() == 0) return {};
    const double n = games();
    const double variance = std::max(0.0, score() * (1 - score()) - 0.25 * draws / n);
    const double centre = score() + Z * Z / (2 * n);
    const double margin = Z * std::sqrt(variance / n + Z * Z / (4 * n * n));
    const double scale = 1 + Z * Z / n;
    return {wins + draws == 0 ? 0 : (centre - margin) / scale,
            losses + draws == 0 ? 1 : (centre + margin) / scale};
}

double eloDifference(double score) {
    if (score <= 0 || score >= 1) return score <= 0 ? -HUGE_VAL : HUGE_VAL;
    return 400 * std::log10(score / (1 - score));
}

MatchResult playMatch(const PlayerFactory& first, const PlayerFactory& second,
                      const MatchOptions& options) {
    return playMatch(first, second, options, [](const PlayedGame&, Side) {});
}

MatchResult playMatch(const PlayerFactory& first, const PlayerFactory& second,
                      const MatchOptions& options,
                      const std::function<void(const PlayedGame&, Side first)>& onGame) {
    if (options.games < 1) throw std::invalid_argument("a match needs at least one game");
    MatchResult total;
    std::map<std::size_t, std::string> forfeitsByGame;
    std::mutex mutex;
    const int threads = options.threads > 0 ? options.threads : allCores();
    parallelFor(options.games, threads, [&](std::size_t number) {
        Dice dice(options.seed, number / 2);
        const std::array seeds{dice.next(), dice.next()};
        Side firstSide = number % 2 == 0 ? Side::RED : Side::BLACK;
        const PlayedGame game = playGame(
            {.rules = options.rules,
             .moves = randomOpening(options.rules, options.openingMoves, dice)},
            [&](Side side) { return side == firstSide ? first(seeds[0]) : second(seeds[1]); });

        if (game.stolen) firstSide = opponentOf(firstSide);

        const std::scoped_lock lock(mutex);
        count(total, game, firstSide);
        if (!game.record.forfeit.empty())
            forfeitsByGame[number] = describeForfeit(number, game.record, firstSide);
        onGame(game, firstSide);
        if (options.onProgress) options.onProgress(total);
    });
    for (const auto& [number, message] : forfeitsByGame) total.forfeits.push_back(message);
    return total;
}

}  // namespace connect4
