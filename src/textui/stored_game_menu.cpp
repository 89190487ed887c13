#include "textui/stored_game_menu.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "textui/text.hpp"
#include "features/learn/record/review_keeper.hpp"
#include "textui/storage/game_store.hpp"
#include "textui/phrases.hpp"
#include "features/learn/record/record_phrases.hpp"

namespace connect4 {
namespace {

using GamePaths = std::span<const std::filesystem::path>;

constexpr std::size_t GAMES_PER_PAGE = 8;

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

/// Of the one person, or else of both sides.
std::string accuracyInList(const GameRecord& game, const GameSummary& summary) {
    std::string text;
    for (const Side side : BOTH_SIDES) {
        const std::optional<int> accuracy = summary.accuracy.at(indexOf(side));
        if (!accuracy || game.onlyPerson() == opponentOf(side)) continue;
        text += (text.empty() ? "" : " and ") + percentage(*accuracy, summary.isEstimate());
    }
    return text.empty() ? text : text + " accurate";
}

std::optional<GameRecord> gameIfReadable(const std::filesystem::path& path) {
    try {
        return loadGame(path);
    } catch (const std::runtime_error&) {
        return std::nullopt;  // choosing it tells why
    }
}

Menu::Item itemOfGame(const std::filesystem::path& path, const std::optional<GameRecord>& game,
                      const GameSummary* summary) {
    if (!game) return {printable(path.filename().string()), "cannot be read"};
    std::string detail = nameInList(*game, Side::RED) + " vs " + nameInList(*game, Side::BLACK);
    for (const std::string& part : {summary != nullptr ? accuracyInList(*game, *summary) : "",
                                    counted(game->moves.size(), "move"), describeHelp(*game),
                                    game->rules == Rules{} ? "" : game->rules.describe()}) {
        if (!part.empty()) detail += ", " + part;
    }
    return {whenPlayed(path) + "  " + resultInList(*game), detail};
}

std::vector<Menu::Item> itemsOfGames(GamePaths paths, ReviewKeeper& keeper, bool mayReview) {
    std::vector<std::optional<GameRecord>> games;
    for (const std::filesystem::path& path : paths) games.push_back(gameIfReadable(path));
    std::vector<const GameRecord*> finished;
    for (const std::optional<GameRecord>& game : games) {
        if (game && game->isOver()) finished.push_back(&*game);
    }
    if (mayReview) keeper.reviewBriefly(finished);
    std::vector<Menu::Item> items;
    for (std::size_t i = 0; i < paths.size(); ++i) {
        const std::optional<GameRecord>& game = games[i];
        items.push_back(itemOfGame(paths[i], game, game ? keeper.find(*game) : nullptr));
    }
    return items;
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

Menu::Item describeStoredGame(const std::filesystem::path& path) {
    return itemOfGame(path, gameIfReadable(path), nullptr);
}

std::optional<GameStart> askForStoredGame(const std::string& title, View& view,
                                          const Context& context) {
    const std::vector<std::filesystem::path> games = storedGames(context.stateFolder);
    if (games.empty())
        view.say("There are no games yet. Each game you play at a terminal is kept.");
    ReviewKeeper keeper(context, [&](const std::string& text) { view.say(sentence(text)); });
    for (std::size_t first = 0; first < games.size();) {
        const std::size_t count = std::min(GAMES_PER_PAGE, games.size() - first);
        Menu page{title,
                  itemsOfGames(GamePaths(games).subspan(first, count), keeper, context.atTerminal)};
        page.items.push_back({first + count < games.size() ? "Older games" : "Back"});
        if (first > 0) page.items.push_back({"Newer games", "", Command::BACK});
        if (games.size() > GAMES_PER_PAGE) {
            page.title += fmt::format(" ({} to {} of {})", first + 1, first + count, games.size());
            page.items.push_back({"Go to a day or a number", "", Command::FORWARD});
        }
        const auto chosen = static_cast<std::size_t>(view.choose(page));
        if (chosen == count) {
            first += count;
        } else if (page.items.at(chosen).command == Command::BACK) {
            first -= std::min(first, GAMES_PER_PAGE);
        } else if (chosen > count) {
            first = unlessCancelled([&] { return askForPlace(games, view); }).value_or(first);
        } else {
            try {
                return GameStart{loadGame(games[first + chosen]), games[first + chosen]};
            } catch (const std::runtime_error& error) {
                view.say(error.what());
                break;
            }
        }
    }
    return std::nullopt;
}

}  // namespace connect4
