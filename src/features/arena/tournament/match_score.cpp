#include "features/arena/tournament/match_score.hpp"

#include <optional>
#include <stdexcept>

namespace connect4 {

void MatchScore::add(const ScheduledGame& game) {
    const Side first = game.players[0] == 0 ? Side::RED : Side::BLACK;
    const std::optional<Side> winner = game.record.winner();
    if (!winner) ++soFar_.draws;
    if (winner) ++(winner == first ? soFar_.wins : soFar_.losses);
    for (const Side side : BOTH_SIDES) {
        efforts_.at(game.players.at(indexOf(side))) += game.efforts.at(indexOf(side));
    }
    soFar_.first = {efforts_[0].moves, efforts_[0].time};
    soFar_.second = {efforts_[1].moves, efforts_[1].time};
    if (game.record.forfeit.empty()) return;
    const Side loser = opponentOf(winner.value());
    forfeitsByGame_[game.number] = "game " + std::to_string(game.number + 1) + ": the " +
                                   (loser == first ? "first" : "second") + " player as " +
                                   nameOf(loser) + " forfeits: " + game.record.forfeit;
}

MatchResult MatchScore::result() const {
    MatchResult total = soFar_;
    for (const auto& [number, message] : forfeitsByGame_) total.forfeits.push_back(message);
    return total;
}

void MatchScore::play(const std::vector<PlayerFactory>& players, const MatchOptions& options) {
    if (options.games < 1) throw std::invalid_argument("a match needs at least one game");
    const Schedule schedule{.rules = options.rules,
                            .pairs = pairingsOf(2),
                            .gamesAPair = static_cast<std::size_t>(options.games),
                            .seed = options.seed,
                            .randomMoves = options.openingMoves};
    playSchedule(schedule, players, options.threads, [&](const ScheduledGame& game) {
        add(game);
        if (options.onProgress) options.onProgress(soFar_);
    });
}

}  // namespace connect4
