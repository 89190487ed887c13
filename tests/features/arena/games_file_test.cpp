#include "features/arena/tournament/games_file.hpp"

#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "support/catch.hpp"
#include "support/program.hpp"

using namespace connect4;
using namespace connect4::arena;

namespace {

std::string sampleGames(int version) {
    return contentsOf(DATA / ("formats/games-" + std::to_string(version)));
}

GamesFile parseGames(const std::string& text) {
    addAllPlayerKinds();
    std::istringstream in(text);
    return parseGamesFile(readContentLines(in));
}

std::map<int, GameRecord> recordsIn(const std::string& text) {
    addAllPlayerKinds();
    std::istringstream in(text);
    LineReader lines(in);
    return readGamesFile(lines.next().value(), lines);
}

}  // namespace

TEST_CASE("The sample file of games is read, and written back the same") {
    const std::string sample = sampleGames(2);
    const GamesFile file = parseGames(sample);
    CHECK(sample.starts_with(textOfSettings(file)));
    CHECK_THAT(sample, has(textOfPlayers(file).substr(0, textOfPlayers(file).find("field:"))));
    CHECK(file.field == std::set<std::size_t>{1, 2});
    REQUIRE(file.games.size() == 3);
    for (const auto& [number, game] : file.games) CHECK_THAT(sample, has(lineOfGame(game)));
    CHECK(file.games.at(2).efforts[1].nodes == 77);

    const std::map<int, GameRecord> records = recordsIn(sampleGames(2));
    CHECK(records.size() == 1);  // the other two are of a version that was replaced
    CHECK(records.at(3).players[0].name == "Ann #1");
    CHECK(records.at(3).players[0].needsConsent);
}

TEST_CASE("A file of games of version 1 opens whole") {
    const std::map<int, GameRecord> games = recordsIn(sampleGames(1));
    REQUIRE(games.size() == 5);
    CHECK(games.at(1).players[0].name == "Ann #1");
    CHECK(games.at(1).players[0].needsConsent);
    CHECK(games.at(1).given == 4);
    CHECK_THAT(games.at(2).forfeit, has("printed: 100%"));
    CHECK(games.at(3).stolen);
    CHECK(games.at(3).given == 1);
    CHECK(games.at(5).result() == "Draw");
}

TEST_CASE("A game that a kill cut off is passed over, wherever the cut falls") {
    const std::string text = sampleGames(GENERATE(1, 2));
    const std::size_t whole = recordsIn(text).size();
    for (std::size_t size = text.rfind("game:"); size < text.size() - 1; ++size) {
        CHECK(recordsIn(text.substr(0, size)).size() == whole - 1);
    }
}

TEST_CASE("A damaged file of games is refused with its line and cause") {
    const auto with = [](const std::string& line) {
        return recordsIn(sampleGames(1) + line + '\n');
    };
    CHECK_THROWS_WITH(with("game: 6 1 2 0 4455663 black"), has("line 20: the result is given as"));
    CHECK_THROWS_WITH(with("game: 6 1 2 0 445566 red"), has("not over"));
    CHECK_THROWS_WITH(with("game: 6 1 4 0 4455663 red"), has("from 1 to 3"));
    CHECK_THROWS_WITH(with("game: 6 1 2 8 4455663 red"), has("the moves given"));
    CHECK_THROWS_WITH(with("game: 5 1 2 0 4455663 red"), has("game 5 is given twice"));
    CHECK_THROWS_WITH(with("player: 5 random"), has("expected player 4"));
    CHECK_THROWS_WITH(with("contents: 1 abc"), has("SHA-256"));
    CHECK_THROWS_WITH(with("rows: 5"), has("one \"rows:\" line"));
    CHECK_THROWS_WITH(recordsIn("connect4 games 3\n"), has("newer version"));
}

TEST_CASE("The longest cause still fits on a line") {
    ScheduledGame game = parseGames(sampleGames(2)).games.at(2);
    game.number = 4;
    const auto readBack = [&] { return parseGames(sampleGames(2) + lineOfGame(game)).games.at(4); };
    game.record.forfeit.clear();
    for (int i = 0; i < 800; ++i) game.record.forfeit += "“";
    CHECK_THAT(readBack().record.forfeit, has("““..."));
}

TEST_CASE("A file of games may have more lines than other files", "[long]") {
    std::string text = sampleGames(1);
    text += std::string(MAX_FILE_LINES, '\n') + "game: 6 1 2 0 4 red forfeit x\n";
    CHECK(recordsIn(text).size() == 6);
}
