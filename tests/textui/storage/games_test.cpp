#include <set>

#include "support/answers.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "textui/storage/database.hpp"
#include "textui/storage/fields.hpp"
#include "textui/storage/game_store.hpp"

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
    CHECK(textOfGame(game) == replaced(SAMPLE, "game 1", "game 4"));
}

TEST_CASE("A saved game survives editors and spreadsheets") {
    for (const std::string& text : {"\xEF\xBB\xBF" + replaced(SAMPLE, "\n", "  \r\n"),
                                    "# mine\n\n" + replaced(SAMPLE, ": ", " = "),
                                    replaced(replaced(SAMPLE, ": ", ":\t"), "\n", ",,\n"),
                                    replaced(SAMPLE, "moves: 4458", "Moves: 4 4 5 8  # so far")}) {
        CHECK(parsed(text) == parsed(SAMPLE));
    }
}

TEST_CASE("A damaged or newer game is refused with its line and cause", "[long]") {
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
    CHECK_THAT(refused.out, has("Overwrite") && has("Not loaded: old") && has("No such file") &&
                                has("Moves: 45"));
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

    atTerminal({}, "\n5\n");  // the menu's default is now to continue
    CHECK(gamesIn(sandbox) == std::multiset<std::string>{"1212121", "12121235"});
    CHECK(countOf(run({"review", "--json"}).out, "\n") == 8);
}

TEST_CASE("A second copy never writes to a game that is being played") {
    const Sandbox sandbox;
    Autosave first(sandbox.state());
    first.save({.moves = {3}});
    Autosave second(sandbox.state());
    second.takeOver(storedGames(sandbox.state()).at(0));
    second.save({.moves = {3, 0}});
    first.save({.moves = {3, 1}});
    CHECK(gamesIn(sandbox) == std::multiset<std::string>{"41", "42"});
}

TEST_CASE("A folder that cannot be written gets a warning at each try, and play goes on") {
    const Sandbox sandbox;
    sandbox.write("connect4", "a file is in the way");
    const Output game = atTerminal({"play"}, "1\n2\n3\n");
    CHECK(countOf(game.out, "this game is not being saved") == 4);
    CHECK_THAT(game.out, has("Moves: 123"));
}

TEST_CASE("The menu remembers the last choices at a terminal") {
    const Sandbox sandbox;
    atTerminal({}, "2\n2\n9\n1\n");
    CHECK_THAT(atTerminal({}, "2\n\n\n\n").out, has("Minimax, depth 9"));
    CHECK_THAT(run({}, "2\n\n\n\n").out, has("Level 3"));
}

TEST_CASE("A game of format 2 keeps the cause of its forfeit") {
    const GameRecord game = loadGame(DATA / "formats/game-2.c4");
    CHECK(game.forfeit == "suggestMove threw \"no #1 move\"");
    CHECK(parsed(textOfGame(game)) == game);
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
    CHECK(loadGame(storedGames(sandbox.state()).front()).help == std::set{Help::POSITION});
    CHECK_THAT(atTerminal({"play", "--resume"}, "").out, has("Moves: 45"));
}

TEST_CASE("A damaged stored game is reported and left untouched") {
    const Sandbox sandbox;
    sandbox.write("connect4/a.c4", "connect4 game 9\n");
    CHECK_THAT(run({"play", "--resume"}).err, has("a.c4: line 1") && has("newer"));
    CHECK_THAT(atTerminal({}, menu::CONTINUE + typed("1")).out, has("a.c4: line 1"));
    CHECK(contentsOf("connect4/a.c4") == "connect4 game 9\n");
}

TEST_CASE("A game of each released format opens whole, and is written in the newest") {
    std::vector<fs::path> paths = storedGames(DATA / "state-2df369c");
    REQUIRE(paths.size() == 4);
    for (const char* name : {"game-2.c4", "game-3.c4", "game-4.c4"})
        paths.push_back(DATA / "formats" / name);
    for (const fs::path& path : paths) {
        const std::string old = contentsOf(path);
        CHECK(textOfGame(loadGame(path)) == "connect4 game 4" + old.substr(old.find('\n')));
    }
}

TEST_CASE("A finished game that is only opened is not stored again") {
    const Sandbox sandbox;
    sandbox.write("over.c4", textOfGame({.moves = boardAfter("1212121").moves()}));
    atTerminal({"play", "--load", "over.c4"}, typed("back forward undo redo"));
    CHECK(gamesIn(sandbox).empty());
}

TEST_CASE("Moves that were given stay so through a save") {
    const Sandbox sandbox;
    run({"play", "--moves", "1415"}, "4\nsave once.c4\n");
    run({"play", "--load", "once.c4"}, "4\nsave twice.c4\n");
    CHECK(loadGame("twice.c4").given == 4);
}

TEST_CASE("A game is saved if a person types it, wherever the output goes") {
    const Sandbox sandbox;
    WholeInput text("4\n5\n");
    std::istream in(&text);
    std::ostringstream out;
    runCommandLine({"play"}, {.in = in, .out = out, .err = out, .inIsTerminal = true}, addFeatures);
    CHECK(gamesIn(sandbox) == std::multiset<std::string>{"45"});
}

TEST_CASE("A save that failed is tried again when the game is left") {
    const Sandbox sandbox;
    sandbox.write("connect4", "a file is in the way");
    const Output game = shell(R"({ echo 4
            until grep -q 'Black to move' log; do sleep 0.05; done
            rm connect4; echo quit
        } 2>/dev/null | script -qfec 'connect4 play --plain' log)");
    CHECK_THAT(game.out, has("this game is not being saved"));
    CHECK(gamesIn(sandbox) == std::multiset<std::string>{"4"});
}

TEST_CASE("A script can save a finished game between two computers") {
    const Sandbox sandbox;
    const PlayerSpec computer{PlayerSpec::PERFECT};
    const GameRecord game{.players = {computer, computer}, .moves = boardAfter("1212121").moves()};
    sandbox.write("over.c4", textOfGame(game));
    run({"play", "--load", "over.c4"}, "save copy.c4\n");
    CHECK(loadGame("copy.c4") == game);
}
