#include "player/match.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "player/arena/referee.hpp"
#include "player/coach/tactics.hpp"
#include "player/support/dice.hpp"
#include "player/support/parallel.hpp"

namespace connect4 {
namespace {

/// Stops early rather than leave a win on the board, so that the players decide the game.
void playOpening(Board& board, int moves, Dice& dice) {
    for (int played = 0; played < moves; ++played) {
        std::vector<int> columns = board.legalColumns();
        std::erase_if(columns, [&](int column) {
            const Board next = board.after(column);
            return next.isOver() || !playableThreatsOf(next, next.sideToMove()).empty();
        });
        if (columns.empty()) return;
        board.drop(dice.pick(columns));
    }
}

MatchResult playGame(const PlayerFactory& makeFirst, const PlayerFactory& makeSecond,
                     const MatchOptions& options, std::size_t number) {
    Dice dice(options.seed, number / 2);
    const std::unique_ptr<Player> first = makeFirst(dice.next());
    const std::unique_ptr<Player> second = makeSecond(dice.next());
    const Side firstSide = number % 2 == 0 ? Side::RED : Side::BLACK;
    Board board(first.get(), second.get(), options.rules);
    if (firstSide == Side::BLACK) board.registerPlayers(second.get(), first.get());
    playOpening(board, options.openingMoves, dice);

    MatchResult result;
    std::optional<Side> winner;
    try {
        while (!board.isOver()) {
            const bool firstMoves = board.sideToMove() == firstSide;
            const auto start = std::chrono::steady_clock::now();
            board.drop(refereedMove(firstMoves ? *first : *second, board));
            MatchResult::Effort& effort = firstMoves ? result.first : result.second;
            effort.time += std::chrono::steady_clock::now() - start;
            ++effort.moves;
        }
        winner = board.winner();
    } catch (const Forfeit& forfeit) {
        winner = opponentOf(board.sideToMove());
        const std::string who = winner == firstSide ? "second" : "first";
        result.forfeits.push_back("game " + std::to_string(number + 1) + ": the " + who +
                                  " player as " + forfeit.what());
    }
    if (winner) {
        ++(winner == firstSide ? result.wins : result.losses);
    } else {
        ++result.draws;
    }
    return result;
}

void add(MatchResult::Effort& total, const MatchResult::Effort& game) {
    total.moves += game.moves;
    total.time += game.time;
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
    if (options.games < 1) throw std::invalid_argument("a match needs at least one game");
    MatchResult total;
    std::map<std::size_t, std::string> forfeitsByGame;
    std::mutex mutex;
    const int threads = options.threads > 0 ? options.threads : allCores();
    parallelFor(options.games, threads, [&](std::size_t number) {
        const MatchResult game = playGame(first, second, options, number);
        const std::scoped_lock lock(mutex);
        total.wins += game.wins;
        total.draws += game.draws;
        total.losses += game.losses;
        add(total.first, game.first);
        add(total.second, game.second);
        if (!game.forfeits.empty()) forfeitsByGame[number] = game.forfeits.front();
        if (options.onProgress) options.onProgress(total);
    });
    for (const auto& [number, message] : forfeitsByGame) total.forfeits.push_back(message);
    return total;
}

}  // namespace connect4
