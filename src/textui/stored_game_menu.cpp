#include "textui/stored_game_menu.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "textui/phrases.hpp"
#include "textui/registry.hpp"
#include "textui/storage/game_store.hpp"

namespace connect4 {
namespace {

using GamePaths = std::span<const std::filesystem::path>;

constexpr std::size_t GAMES_PER_PAGE = 7;

std::string nameInList(const GameRecord& game, Side side) {
    PlayerSpec player = game.player(side);
    if (player.name.empty() && game.onlyPerson() == side) return "you";
    if (player.name.empty() && player.kind == PlayerSpec::LEVEL) {
        return fmt::format("level {}", player.strength);
    }
    player.seed.reset();
    return printable(player.label(), 24);
}

std::string resultInList(const GameRecord& game) {
    const std::optional<Side> person = game.onlyPerson();
    if (!person || !game.isOver()) return game.result();
    const std::optional<Side> winner = game.winner();
    if (winner && winner != person) return "Lost";
    return std::string(winner ? "Won" : "Draw") + (game.help.empty() ? "" : " with help");
}

/// The index of the game with this number, or of the last one played by this day.
std::size_t placeInList(GamePaths games, const std::string& answer) {
    if (answer.find('-') == std::string::npos) {
        return readInteger<std::size_t>(answer, 1, games.size(), "a game's number") - 1;
    }
    const std::vector<std::string_view> parts = split(answer, "-");
    if (parts.size() != 3) throw BadInput(inQuotes(answer) + " is not a day such as 2026-12-25");
    const int year = readInteger(parts[0], 1970, 9999, "the year");
    const int month = readInteger(parts[1], 1, 12, "the month");
    const std::string day =
        fmt::format("{}-{:02}-{:02}", year, month, readInteger(parts[2], 1, 31, "the day"));
    const auto found = std::ranges::partition_point(
        games, [&](const auto& path) { return dayPlayed(path) > day; });
    return std::min(static_cast<std::size_t>(found - games.begin()), games.size() - 1);
}

std::size_t askForPlace(GamePaths games, View& view) {
    const auto read = [&](const std::string& answer) { return placeInList(games, answer); };
    return read(view.ask({fmt::format("A game's number (1-{}), or a day such as {}", games.size(),
                                      dayPlayed(games.back())),
                          "", read}));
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

Next askForStoredGame(View& view, const Context& context) {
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
            page.items.push_back({"Find a game", "by its day or its number"});
        }

        const auto chosen = static_cast<std::size_t>(view.choose(page));
        if (chosen < count) return openStoredGame(games[first + chosen], view, context);
        first = chosen == count
                    ? nextPage
                    : unlessCancelled([&] { return askForPlace(games, view); }).value_or(first);
    }
}

}  // namespace connect4
