#include "features/learn/record/game_history.hpp"

#include <utility>

#include "player/support/parallel.hpp"
#include "textui/storage/game_store.hpp"

namespace connect4 {

GameHistory GameHistory::storedIn(const std::filesystem::path& folder, int threads) {
    const std::vector<std::filesystem::path> paths = storedGames(folder);
    std::vector<std::optional<PastGame>> games(paths.size());
    std::vector<std::string> damage(paths.size());
    parallelFor(paths.size(), threads, [&](std::size_t i) {
        try {
            games[i] = PastGame::of(loadStoredGame(paths[i]));
        } catch (const std::runtime_error& error) {
            damage[i] = error.what();
        }
    });
    GameHistory history;
    for (std::size_t i = 0; i < paths.size(); ++i) {
        if (!damage[i].empty()) history.damage.push_back(std::move(damage[i]));
        if (std::optional<PastGame>& game = games[i]) {
            game->day = dayPlayed(paths[i]);
            history.games.push_back(std::move(*game));
        }
    }
    return history;
}

std::vector<const GameRecord*> GameHistory::records() const {
    std::vector<const GameRecord*> all;
    all.reserve(games.size());
    for (const PastGame& game : games) all.push_back(&game.record);
    return all;
}

std::optional<int> levelThatSuits(const Context& context) {
    constexpr std::size_t MAX_TO_READ = 300;
    std::vector<PastGame> rated;
    std::size_t read = 0;
    for (const std::filesystem::path& path : storedGames(context.stateFolder)) {
        if (rated.size() == GAMES_IN_A_RATING || ++read > MAX_TO_READ) break;
        try {
            std::optional<PastGame> game = PastGame::of(loadStoredGame(path));
            if (game && game->isRated()) rated.push_back(std::move(*game));
        } catch (const std::runtime_error&) {
            continue;  // the record reports it
        }
    }
    const std::optional<PlayingRating> rating = ratePerson(rated);
    return rating ? std::optional(rating->suitingLevel) : std::nullopt;
}

}  // namespace connect4
