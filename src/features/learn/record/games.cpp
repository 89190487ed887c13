#include "features/learn/record/games.hpp"

#include <chrono>
#include <sstream>

#include "features/learn/progress.hpp"
#include "player/minimax_player.hpp"
#include "textui/storage/game_file.hpp"
#include "textui/text.hpp"

namespace connect4::learn {
namespace {

/// With less, a level may not play at its measured strength.
constexpr std::chrono::milliseconds LEAST_RATED_MOVE_TIME{1000};

std::optional<Side> sideAgainstComputer(const GameRecord& game) {
    return game.hasFriend() ? std::nullopt : game.onlyPerson();
}

int levelOfOpponent(const GameRecord& game, Side person) {
    const PlayerSpec& opponent = game.player(opponentOf(person));
    if (game.rules != Rules{}) return 0;
    if (opponent.kind == PlayerSpec::PERFECT) return Level::PERFECT;
    return opponent.kind == PlayerSpec::LEVEL ? opponent.strength : 0;
}

Outcome outcomeForPerson(const GameRecord& game, Side person) {
    if (!game.isOver() || game.winner() == opponentOf(person)) return Outcome::LOSS;
    return game.winner() ? Outcome::WIN : Outcome::DRAW;
}

/// The columns of `games`, in order.
std::vector<Database::Value> rowOfGame(const std::string& name, const Database::Value& played,
                                       const char* state, const GameRecord& game) {
    const std::optional<Side> person = sideAgainstComputer(game);
    return {name,
            played,
            state,
            person ? Database::Value(static_cast<int>(indexOf(*person))) : Database::Value(),
            person ? levelOfOpponent(game, *person) : 0,
            person ? static_cast<int>(outcomeForPerson(game, *person)) : 0,
            game.help.empty() ? 0 : 1,
            isRated(game) ? 1 : 0,
            reviewKeyOf(game),
            textOfGame(game)};
}

/// From the basis, the accuracy and the ideas, which begin at column `first`.
GameSummary summaryIn(const Database::Row& row, std::size_t first) {
    GameSummary summary{.basis = static_cast<GameSummary::Basis>(row.number(first))};
    if (!row.isNull(first + 1)) summary.accuracy = row.number(first + 1);
    for (const std::string_view word : split(row.text(first + 2), " ")) {
        if (const std::optional<Idea> idea = ideaCalled(word)) summary.missed.push_back(*idea);
    }
    return summary;
}

}  // namespace

bool isRated(const GameRecord& game) {
    const std::optional<Side> person = sideAgainstComputer(game);
    if (!person || levelOfOpponent(game, *person) == 0) return false;
    const auto time = game.player(opponentOf(*person)).moveTime.value_or(game.moveTime);
    if (time.count() > 0 && time < LEAST_RATED_MOVE_TIME) return false;
    if (outcomeForPerson(game, *person) != Outcome::LOSS) return game.help.empty();
    // A loss with help is rated, or asking for a hint would be a way out of any loss.
    return !game.help.contains(Help::POSITION) && !game.help.contains(Help::RETRY);
}

std::int64_t reviewKeyOf(const GameRecord& game) {
    const Rules& rules = game.rules;
    const std::vector<int> setting{rules.columns(),
                                   rules.rows(),
                                   rules.toConnect(),
                                   rules.diagonals() ? 1 : 0,
                                   game.players[0].isHuman() ? 1 : 0,
                                   game.players[1].isHuman() ? 1 : 0,
                                   static_cast<int>(game.given)};
    return static_cast<std::int64_t>(digestOf(game.moves, digestOf(setting, 0)));
}

Database::Statements storeGame(const std::string& name, const GameRecord& game) {
    // An abandoned game that is taken up again stays a loss until it is finished.
    Database::Statements statements{
        {"UPDATE games SET state = 'abandoned' WHERE state = 'open' AND name <> ?", {name}},
        {"REPLACE INTO games VALUES (?1, datetime(?2, 'localtime'), coalesce("
         "(SELECT state FROM games WHERE name = ?1 AND state = 'abandoned' AND ?3 = 'open'), ?3), "
         "?4, ?5, ?6, ?7, ?8, ?9, ?10)",
         rowOfGame(name, "now", game.isOver() ? "finished" : "open", game)}};
    if (game.isOver() && sideAgainstComputer(game))
        statements.push_back(markPractised(Part::GAMES));
    return statements;
}

Database::Statement storeOldGame(const std::string& name, const std::string& played,
                                 const GameRecord& game) {
    return {"INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            rowOfGame(name, played, game.isOver() ? "finished" : "imported", game)};
}

Database::Statement storeSummary(std::int64_t reviewKey, Side side, const GameSummary& summary) {
    std::string missed;
    for (const Idea idea : summary.missed) missed.append(namesOf(idea).word).append(" ");
    return {
        "INSERT INTO reviews VALUES (?, ?, ?, ?, ?) ON CONFLICT (review, side) DO UPDATE "
        "SET basis = excluded.basis, accuracy = excluded.accuracy, missed = excluded.missed "
        "WHERE excluded.basis > basis",
        {reviewKey, static_cast<int>(indexOf(side)), static_cast<int>(summary.basis),
         summary.accuracy ? Database::Value(*summary.accuracy) : Database::Value(), missed}};
}

std::vector<PastGame> pastGames(Database& database) {
    constexpr std::size_t BASIS_COLUMN = 7;
    std::vector<PastGame> games;
    for (const Database::Row& row :
         database.query("SELECT level, outcome, rated, helped, state = 'abandoned', name, "
                        "substr(played, 1, 10), basis, accuracy, missed "
                        "FROM games LEFT JOIN reviews USING (review, side) WHERE side IS NOT NULL "
                        "AND (state = 'finished' OR state = 'abandoned' AND rated) "
                        "ORDER BY played DESC, games.rowid DESC")) {
        games.push_back({.level = row.number(0),
                         .outcome = static_cast<Outcome>(row.number(1)),
                         .rated = row.number(2) != 0,
                         .helped = row.number(3) != 0,
                         .abandoned = row.number(4) != 0,
                         .name = row.text(5),
                         .day = row.text(6)});
        if (!row.isNull(BASIS_COLUMN)) games.back().summary = summaryIn(row, BASIS_COLUMN);
    }
    return games;
}

std::optional<std::string> openRatedGame(Database& database) {
    const auto rows = database.query("SELECT name FROM games WHERE state = 'open' AND rated");
    return rows.empty() ? std::nullopt : std::optional(rows.front().text(0));
}

std::vector<std::string> unsearchedGames(Database& database, int most) {
    std::vector<std::string> names;
    for (const Database::Row& row :
         database.query("SELECT name FROM games WHERE state = 'finished' AND name NOT IN "
                        "searched_games ORDER BY played DESC, rowid DESC LIMIT ?",
                        {most})) {
        names.push_back(row.text(0));
    }
    return names;
}

std::optional<GameRecord> findGame(Database& database, const std::string& name) {
    const auto rows = database.query("SELECT game FROM games WHERE name = ?", {name});
    if (rows.empty()) return std::nullopt;
    std::istringstream text(rows.front().text(0));
    return parseGame(readContentLines(text));
}

}  // namespace connect4::learn
