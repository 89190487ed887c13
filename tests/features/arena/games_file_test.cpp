#include "features/arena/tournament/games_file.hpp"

#include <sstream>
#include <string>
#include <vector>

#include "support/catch.hpp"
#include "support/program.hpp"

using namespace connect4;

namespace {

const std::string SAMPLE_GAMES = contentsOf(DATA / "formats/games-1");

std::vector<ScheduledGame> gamesInText(const std::string& text) {
    std::istringstream in(text);
    std::vector<ScheduledGame> games;
    readGames(in, [&](const ScheduledGame& game) { games.push_back(game); });
    return games;
}

}  // namespace

TEST_CASE("The sample file of games is read, and written back the same") {
    std::string lines;
    const GamesHeader header = readGames(
        DATA / "formats/games-1", [&](const ScheduledGame& game) { lines += lineOfGame(game); });
    CHECK(textOfHeader(header) + lines == SAMPLE_GAMES);
    CHECK(header.players.at(0).name == "Ann #1");
    CHECK(header.players.at(0).needsConsent);

    const std::vector<ScheduledGame> games = gamesInText(SAMPLE_GAMES);
    CHECK_THAT(games.at(0).record.forfeit, has("printed: 100%"));
    CHECK(games.at(1).record.given == 4);
    CHECK(games.at(2).stolen);
    CHECK(loadNumberedGame(DATA / "formats/games-1", std::nullopt) == games.at(1).record);
}

TEST_CASE("A game that a kill cut off is passed over, wherever the cut falls") {
    for (std::size_t size = SAMPLE_GAMES.rfind("game:"); size < SAMPLE_GAMES.size() - 1; ++size) {
        CHECK(gamesInText(SAMPLE_GAMES.substr(0, size)).size() == 4);
    }
}

TEST_CASE("A damaged file of games is refused with its line and cause") {
    const auto with = [](const std::string& line) {
        return gamesInText(SAMPLE_GAMES + line + '\n');
    };
    CHECK_THROWS_WITH(with("game: 6 1 2 0 4455663 black"), has("line 20: the result is given as"));
    CHECK_THROWS_WITH(with("game: 6 1 2 0 445566 red"), has("not over"));
    CHECK_THROWS_WITH(with("game: 6 1 4 0 4455663 red"), has("from 1 to 3"));
    CHECK_THROWS_WITH(with("game: 6 1 2 8 4455663 red"), has("the moves given"));
    CHECK_THROWS_WITH(with("player: 4 random"), has("expected a game"));
    CHECK_THROWS_WITH(gamesInText("connect4 games 2\n"), has("newer version"));
}

TEST_CASE("The longest cause still fits on a line") {
    ScheduledGame game = gamesInText(SAMPLE_GAMES).at(0);
    game.record.forfeit.clear();
    for (int i = 0; i < 800; ++i) game.record.forfeit += "“";
    CHECK_THAT(gamesInText(SAMPLE_GAMES + lineOfGame(game)).back().record.forfeit, has("““..."));
}

TEST_CASE("A file of games may have more lines than other files") {
    std::string text = SAMPLE_GAMES;
    for (std::size_t i = 0; i < MAX_FILE_LINES; ++i) text += "game: 9 1 2 0 4 red forfeit x\n";
    std::istringstream in(text);
    std::size_t games = 0;
    readGames(in, [&](const ScheduledGame&) { ++games; });
    CHECK(games == MAX_FILE_LINES + 5);
}
