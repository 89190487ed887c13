#include "textui/activities/stored_game_menu.hpp"

#include <fmt/format.h>

#include "board/text/words.hpp"
#include "textui/storage/game_store.hpp"
#include "textui/view/phrases.hpp"

namespace connect4 {

constexpr std::size_t GAMES_PER_PAGE = 8;

Menu::Item describeStoredGame(const std::filesystem::path& path) {
    try {
        const GameRecord game = loadGame(path);
        const auto nameOf = [&](int i) {
            PlayerSpec player = game.players.at(i);
            player.seed.reset();
            return printable(player.label(), 24);
        };
        return {
            whenPlayed(path) + "  " + game.result(),
            fmt::format("{} vs {}, {}{}", nameOf(0), nameOf(1), counted(game.moves.size(), "move"),
                        game.rules == Rules{} ? "" : ", " + game.rules.describe())};
    } catch (const std::runtime_error&) {
        return {printable(path.filename().string()), "cannot be read"};
    }
}

std::optional<GameStart> askForStoredGame(const std::string& title, View& view,
                                          const Context& context) {
    const std::vector<std::filesystem::path> games = storedGames(context.stateFolder);
    if (games.empty())
        view.say("There are no games yet. Each game you play at a terminal is kept.");
    for (std::size_t first = 0; first < games.size(); first += GAMES_PER_PAGE) {
        const std::size_t count = std::min(GAMES_PER_PAGE, games.size() - first);
        Menu page{title, {}};
        for (std::size_t i = 0; i < count; ++i) {
            page.items.push_back(describeStoredGame(games[first + i]));
        }
        page.items.push_back({first + count < games.size() ? "Older games" : "Back"});
        const auto chosen = static_cast<std::size_t>(view.choose(page));
        if (chosen == count) continue;
        try {
            return GameStart{loadGame(games[first + chosen]), games[first + chosen]};
        } catch (const std::runtime_error& error) {
            view.say(error.what());
            break;
        }
    }
    return std::nullopt;
}

}  // namespace connect4
