#include "player/match.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <mutex>
#include <stdexcept>

#include "player/match_openings.hpp"
#include "player/referee.hpp"
#include "player/search/threats.hpp"
#include "player/support/parallel.hpp"

namespace connect4 {
namespace {

/// The result of one game. The first player is Red in the games with even numbers.
MatchResult playOneGame(const PlayerFactory& makeFirst, const PlayerFactory& makeSecond,
                        const MatchOptions& options, std::size_t number) {
    Dice dice(options.seed, number / 2);
    const std::array seeds{dice.next(), dice.next()};
    const std::unique_ptr<Player> first = refereedEntry([&] { return makeFirst(seeds[0]); });
    const std::unique_ptr<Player> second = refereedEntry([&] { return makeSecond(seeds[1]); });
    const Side firstSide = number % 2 == 0 ? Side::RED : Side::BLACK;
    Board board = firstSide == Side::RED ? Board(first.get(), second.get(), options.rules)
                                         : Board(second.get(), first.get(), options.rules);
    for (const int column : randomOpening(options.rules, options.openingMoves, dice)) {
        board.drop(column);
    }

    MatchResult result;
    while (!board.isOver()) {
        const bool isFirsts = board.sideToMove() == firstSide;
        const auto start = std::chrono::steady_clock::now();
        try {
            board.drop(refereedMove(isFirsts ? *first : *second, board).column);
        } catch (const Forfeit& forfeit) {
            ++(isFirsts ? result.losses : result.wins);
            result.forfeits.push_back("game " + std::to_string(number + 1) + ": the " +
                                      (isFirsts ? "first" : "second") + " player as " +
                                      nameOf(board.sideToMove()) + " forfeits: " + forfeit.what());
            return result;
        }
        MatchResult::Effort& effort = isFirsts ? result.first : result.second;
        ++effort.moves;
        effort.time += std::chrono::steady_clock::now() - start;
    }
    if (!board.winner()) ++result.draws;
    if (board.winner()) ++(board.winner() == firstSide ? result.wins : result.losses);
    return result;
}

void addCounts(MatchResult& total, const MatchResult& game) {
    total.wins += game.wins;
    total.draws += game.draws;
    total.losses += game.losses;
    total.first = {total.first.moves + game.first.moves, total.first.time + game.first.time};
    total.second = {total.second.moves + game.second.moves, total.second.time + game.second.time};
}

}  // namespace

std::vector<int> randomOpening(const Rules& rules, int moves, Dice& dice) {
    Board board = analysisBoard(rules);
    for (int played = 0; played < moves; ++played) {
        std::vector<int> columns = board.legalColumns();
        std::erase_if(columns, [&](int column) {
            board.drop(column);
            const bool decided =
                board.isOver() || !playableThreatsOf(board, board.sideToMove()).empty();
            board.undo();
            return decided;
        });
        if (columns.empty()) break;
        board.drop(dice.pick(columns));
    }
    return board.moves();
}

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
    if (options.games < 1) throw std::invalid_argument("a match needs at least one game");
    MatchResult total;
    std::map<std::size_t, std::string> forfeitsByGame;
    std::mutex mutex;
    const int threads = options.threads > 0 ? options.threads : allCores();
    parallelFor(options.games, threads, [&](std::size_t number) {
        const MatchResult game = playOneGame(first, second, options, number);
        const std::scoped_lock lock(mutex);
        addCounts(total, game);
        if (!game.forfeits.empty()) forfeitsByGame[number] = game.forfeits.front();
        if (options.onProgress) options.onProgress(total);
    });
    for (const auto& [number, message] : forfeitsByGame) total.forfeits.push_back(message);
    return total;
}

}  // namespace connect4
