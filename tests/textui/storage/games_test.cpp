#include <set>

#include "support/answers.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "textui/storage/fields.hpp"
#include "features/formats/game_input.hpp"
#include "textui/storage/game_store.hpp"
#include "textui/storage/settings.hpp"
#include "features/learn/puzzles/puzzle_progress.hpp"

namespace {

const std::string SAMPLE = contentsOf(DATA / "formats/game-1.c4");

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (std::size_t at = text.find(from); at != std::string::npos;
         at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

GameRecord parsed(const std::string& text) {
    std::istringstream in(text);
    return parseGame(readContentLines(in));
}

std::multiset<std::string> gamesIn(const Sandbox& sandbox) {
    std::multiset<std::string> games;
    for (const fs::path& path : storedGames(sandbox.state())) {
        games.insert(Notation().moves(loadGame(path).moves));
    }
    return games;
}

}  // namespace

TEST_CASE("Files of format 1 open whole") {
    const GameRecord game = parsed(SAMPLE);
    CHECK(game == GameRecord{{8, 7, 5, false},
                             {PlayerSpec{}, PlayerSpec{PlayerSpec::LEVEL, 3, 77}},
                             std::chrono::milliseconds(2500),
                             {3, 3, 4, 7},
                             {0, 1}});
    CHECK(textOfGame(game) == SAMPLE);

    const fs::path progress = DATA / "formats/puzzle-progress-1";
    CHECK(readFile(progress, PuzzleProgress::parse).own.at(0).winIn == 2);
    CHECK(readFile(progress, PuzzleProgress::parse).toText() == contentsOf(progress));
    CHECK(readFile(DATA / "formats/settings-1", Preferences::parse).get("level", 1, 1, 10) == 5);
}

TEST_CASE("A saved game survives editors and spreadsheets") {
    for (const std::string& text : {"\xEF\xBB\xBF" + replaced(SAMPLE, "\n", "  \r\n"),
                                    "# mine\n\n" + replaced(SAMPLE, ": ", " = "),
                                    replaced(replaced(SAMPLE, ": ", ":\t"), "\n", ",,\n"),
                                    replaced(SAMPLE, "moves: 4458", "Moves: 4 4 5 8  # so far")}) {
        CHECK(parsed(text) == parsed(SAMPLE));
    }
    CHECK(readOneGame("4453\r\n", {analysisBoard()}).record(GameRecord{}).moves ==
          std::vector{3, 3, 4, 2});
    CHECK(readOneGame("Moves: 4453", {analysisBoard()}).record(GameRecord{}).moves ==
          std::vector{3, 3, 4, 2});
}

TEST_CASE("A damaged or newer game is refused with its line and cause") {
    CHECK_THROWS_WITH(parsed(replaced(SAMPLE, "game 1", "game 9")),
                      has("line 1") && has("newer version"));
    CHECK_THROWS_WITH(parsed(replaced(SAMPLE, "4458", "4459")), has("line 9: move 4"));
    CHECK_THROWS_WITH(parsed(replaced(SAMPLE, "rows", "rose")), has("line 3: \"rose\""));
    CHECK_THROWS_WITH(parsed(replaced(SAMPLE, "unfinished", "Red wins")), has("line 11"));
    CHECK_THROWS_WITH(parsed(SAMPLE + "moves: 1\n"), has("twice"));
    CHECK_THROWS_WITH(parsed(std::string(MAX_FILE_BYTES + 1, '\n')), has("larger than"));
    for (std::size_t length = 2; length + 1 < SAMPLE.size(); ++length) {
        CHECK_THROWS(parsed(SAMPLE.substr(0, length)));
    }
}

TEST_CASE("A loaded game goes on exactly as it would have") {
    const Sandbox sandbox;
    const std::string player = GENERATE("random:3", "level:3:3", "minimax:3");
    const std::string whole = run({"play", "--black", player}, "4\n5\nsave my game.c4\n1\n").out;
    const std::string ending = whole.substr(whole.rfind("Moves:"));
    CHECK(run({"play", "--load", "my game.c4"}, "1\n").out.ends_with(ending));
    CHECK(run({"play"}, "load my game.c4\n1\n").out.ends_with(ending));
}

TEST_CASE("Saving over a file asks first, and a failed save or load keeps the game") {
    const Sandbox sandbox;
    sandbox.write("old", "precious");
    const Output refused = run({"play"}, "4\nsave old\n\nload old\nsave no/such/folder\n5\n");
    CHECK(contentsOf("old") == "precious");
    CHECK_THAT(refused.out, has("Overwrite") && has("Not loaded: old: line 1") &&
                                has("No such file") && has("Moves: 45"));
    run({"play"}, "4\nsave old\ny\n");
    CHECK(loadGame("old").moves == std::vector{3});
}

TEST_CASE("Each game at a terminal is kept in its own file, and a piped one is not") {
    const Sandbox sandbox;
    atTerminal({"play"}, "1\n2\n1\n2\n1\n2\n1\nundo\n3\n");
    CHECK(gamesIn(sandbox) == std::multiset<std::string>{"1212121", "1212123"});
    run({"play"}, "7\n");
    CHECK_THAT(run({"play", "--resume"}, "7\n").out, has("Moves: 12121237"));
    CHECK(gamesIn(sandbox) == std::multiset<std::string>{"1212121", "1212123"});

    atTerminal({}, "\n1\n5\n");  // the menu's default is now to continue
    CHECK(gamesIn(sandbox) == std::multiset<std::string>{"1212121", "12121235"});
    CHECK(countOf(run({"review", "--json"}).out, "\n") == 8);
}

TEST_CASE("A second copy never writes to a game that is being played") {
    const Sandbox sandbox;
    Autosave first(sandbox.state());
    first.save({.moves = {3}});
    CHECK_FALSE(gameToResume(sandbox.state(), {}));
    Autosave second(sandbox.state());
    second.takeOver(storedGames(sandbox.state()).at(0));
    second.save({.moves = {3, 0}});
    first.save({.moves = {3, 1}});
    CHECK(gamesIn(sandbox) == std::multiset<std::string>{"41", "42"});
}

TEST_CASE("Damaged state is reported and left untouched") {
    const Sandbox sandbox;
    const std::vector<std::string> files{"connect4/a.c4", "connect4/settings",
                                         "connect4/puzzle-progress"};
    for (const std::string& file : files) sandbox.write(file, "connect4 game 9\n");
    CHECK_THAT(run({"play", "--resume"}).err, has("a.c4: line 1") && has("newer"));
    CHECK_THAT(atTerminal({}, "1\n4\n").out, has("settings: line 1") && has("Moves: 4"));
    CHECK(countOf(run({"puzzle"}, "solution\nnext\nsolution\n").out, "puzzle-progress: line 1") ==
          1);
    for (const std::string& file : files) CHECK(contentsOf(file) == "connect4 game 9\n");
}

TEST_CASE("A folder that cannot be written gets one warning, and play goes on") {
    const Sandbox sandbox;
    sandbox.write("connect4", "a file is in the way");
    const Output game = atTerminal({"play"}, "1\n2\n3\n");
    CHECK(countOf(game.out, "Warning") == 1);
    CHECK_THAT(game.out, has("Moves: 123"));
}

TEST_CASE("The menu remembers the last choices at a terminal") {
    const Sandbox sandbox;
    atTerminal({}, "2\n2\n9\n1\n");
    CHECK_THAT(atTerminal({}, "\n\n\n\n").out, has("Minimax, depth 9"));
    CHECK_THAT(run({}, "\n\n\n\n").out, has("Level 3"));
}

TEST_CASE("A game of format 2 keeps the cause of its forfeit") {
    const GameRecord game = loadGame(DATA / "formats/game-2.c4");
    CHECK(game.forfeit == "suggestMove threw \"no #1 move\"");
    CHECK(textOfGame(game) == contentsOf(DATA / "formats/game-2.c4"));
}

TEST_CASE("Any text is kept whole as a value") {
    for (const std::string text : {"a # b", " 100% ", "%41", "\"x\";", "= y,",
                                   "größe \u2013 \u201Cz\u201D", "a\tb\nc\x1b", "\xFF"}) {
        std::istringstream line("key: " + escaped(text));
        CHECK(unescaped(fieldOf(readContentLines(line).at(0)).value) == text);
    }
}

TEST_CASE("A game that is open elsewhere is continued as a copy, and says so") {
    const Sandbox sandbox;
    Autosave elsewhere(sandbox.state());
    elsewhere.save({.moves = {3}});
    const std::string transcript = atTerminal({}, menu::CONTINUE + typed("1 5")).out;
    CHECK_THAT(transcript, has("1 move)") && has("you are playing a copy"));
    CHECK(gamesIn(sandbox) == std::multiset<std::string>{"4", "45"});
}

TEST_CASE("The release's state folder opens whole") {
    const fs::path state = DATA / "../release/2df369c/state";
    REQUIRE(storedGames(state).size() == 4);
    for (const fs::path& path : storedGames(state))
        CHECK(textOfGame(loadGame(path)) == contentsOf(path));
    const PuzzleProgress progress = PuzzleProgress::storedIn(state);
    CHECK(std::tuple(progress.rating, progress.solved.size(), progress.missed.size(),
                     progress.own.size(),
                     progress.reviewed.size()) == std::tuple(156, 1U, 1U, 2U, 2U));
    CHECK(Preferences::storedIn(state).get("run", 0, -3, 3) == -1);
}
