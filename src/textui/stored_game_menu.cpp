// The list of the games in the state folder.

#include <fmt/format.h>

#include <algorithm>

#include "textui/phrases.hpp"
#include "textui/setup_menu.hpp"
#include "textui/storage/game_store.hpp"

namespace connect4 {
namespace {

constexpr std::size_t GAMES_PER_PAGE = 30;

std::string nameInList(const GameRecord& game, Side side) {
    const PlayerSpec& player = game.player(side);
    const bool isYou = player.name.empty() && game.onlyPerson() == side;
    return isYou ? "you" : printable(describePlayer(player), 24);
}

std::string resultInList(const GameRecord& game) {
    const std::optional<Side> person = game.onlyPerson();
    if (!person || !game.isOver()) return game.result();
    const std::optional<Side> winner = game.winner();
    if (winner && winner != person) return "Lost";
    return std::string(winner ? "Won" : "Draw") + (game.help.empty() ? "" : " with help");
}

}  // namespace

Menu::Item describeStoredGame(const std::filesystem::path& path) try {
    const GameRecord game = loadGame(path);
    std::string detail = nameInList(game, Side::RED) + " against " + nameInList(game, Side::BLACK);
    for (const std::string& part : {counted(game.moves.size(), "move"), describeHelp(game),
                                    game.rules == Rules{} ? "" : game.rules.describe()}) {
        if (!part.empty()) detail += ", " + part;
    }
    return {whenPlayed(path) + "  " + resultInList(game), detail};
} catch (const std::runtime_error&) {
    return {printable(path.filename().string()), "cannot be read; choose it to see why"};
}

Next openStoredGame(const std::filesystem::path& path, View& view, const Context& context) {
    try {
        const GameStart start{loadGame(path), path};
        const auto& resume = context.registry->resumeWithFriend;
        if (start.record.hasFriend() && !start.record.isOver() && resume) {
            return resume(start, view, context);
        }
        return start;
    } catch (const std::runtime_error& error) {
        view.say(error.what());
        return actions::CLOSE;
    }
}

Next askForStoredGame(View& view, const Context& context, const Rules& /*rules*/) {
    const std::vector<std::filesystem::path> games = storedGames(context.stateFolder);
    if (games.empty()) {
        view.say("There are no games yet. Each game that you play at a terminal is kept.");
        return actions::CLOSE;
    }
    for (std::size_t first = 0;;) {
        const std::size_t count = std::min(GAMES_PER_PAGE, games.size() - first);
        Menu page{"Your games: choose one to go on with it, or to review it", {}};
        for (std::size_t i = 0; i < count; ++i) {
            page.items.push_back(describeStoredGame(games[first + i]));
        }
        const std::size_t nextPage = first + count < games.size() ? first + count : 0;
        if (games.size() > GAMES_PER_PAGE) {
            page.items.push_back(
                {nextPage > 0 ? "Older games" : "Latest games",
                 fmt::format("these are {} to {} of {}", first + 1, first + count, games.size())});
        }

        const auto chosen = static_cast<std::size_t>(view.choose(page));
        if (chosen < count) return openStoredGame(games[first + chosen], view, context);
        first = nextPage;
    }
}

}  // namespace connect4
