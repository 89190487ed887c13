#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "player/match.hpp"
#include "support/catch.hpp"
#include "support/json.hpp"
#include "support/naive_game.hpp"
#include "support/program.hpp"
#include "textui/game.hpp"
#include "textui/storage/files.hpp"
#include "textui/text.hpp"

using namespace connect4;

namespace {

Output tournamentOfThree(const std::vector<std::string>& more) {
    std::vector<std::string> arguments{"tournament", "Ann=minimax:2", "level:1", "level:3"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return run(arguments);
}

/// A game's line stops short of its times.
std::multiset<std::string> sortedLinesOf(const std::string& file) {
    const std::string text = contentsOf(file);
    std::multiset<std::string> lines;
    for (const std::string_view line : split(text, "\n"))
        lines.emplace(line.substr(0, line.find(" round ")));
    return lines;
}

}  // namespace

TEST_CASE("A tournament's results do not depend on the threads, and agree with its games") {
    const Sandbox sandbox;
    const Output alone = tournamentOfThree({"--json", "--threads", "1", "--save", "a"});
    CHECK(tournamentOfThree({"--json", "--threads", "4", "--save", "b"}).out == alone.out);
    CHECK(sortedLinesOf("a") == sortedLinesOf("b"));

    int annsWins = 0;
    for (const std::string& line : sortedLinesOf("a")) {
        const std::vector<std::string_view> words = split(line, " ");
        if (words[0] != "game:") continue;
        const NaiveGame game({}, Notation().play(analysisBoard(), words[5]).moves());
        REQUIRE(game.isOver());
        if (game.winner() != '.' && words[game.winner() == 'R' ? 2 : 3] == "1") ++annsWins;
    }
    const std::vector<Json> rows = objectsIn(alone.out);
    REQUIRE(rows.size() == 3);
    CHECK(rows[0]["name"] == "Ann");
    CHECK(rows[0]["games"] == 40);
    CHECK(rows[0]["wins"] == annsWins);
    CHECK(rows[0]["level"].get<std::string>().ends_with('3'));
    CHECK(rows[0]["elo_interval"][0] > rows[2]["elo_interval"][1]);
    CHECK(rows[0]["against"][1]["wins"] == rows[2]["against"][0]["losses"]);
}

TEST_CASE("A tournament resumes from a file that was cut off anywhere among its games") {
    const Sandbox sandbox;
    const std::vector<std::string> flags{"--games", "3", "--openings", "start", "--save", "games"};
    const Output whole = tournamentOfThree(flags);
    const std::string text = contentsOf("games");
    const std::multiset<std::string> lines = sortedLinesOf("games");
    for (std::size_t size = text.find("player: "); size <= text.size(); size += 67) {
        sandbox.write("games", text.substr(0, size));
        REQUIRE(tournamentOfThree(flags).out == whole.out);
        REQUIRE(sortedLinesOf("games") == lines);
    }
    CHECK_THAT(tournamentOfThree(flags).err, has("playing 0 games"));
}

TEST_CASE("A tournament refuses any other file, or one in use, and leaves it as it was") {
    const Sandbox sandbox;
    const std::vector<std::string> flags{"--games", "2", "--threads", "1", "--save", "games"};
    tournamentOfThree(flags);
    const std::string text = contentsOf("games");
    const auto refusalOf = [&](const std::string& content, std::vector<std::string> more = {}) {
        sandbox.write("games", content);
        more.insert(more.end(), flags.begin(), flags.end());
        const Output output = tournamentOfThree(more);
        CHECK(output.status == 1);
        CHECK(contentsOf("games") == content);
        return output.err;
    };
    CHECK_THAT(refusalOf(text + "game: 7", {"--seed", "2"}),
               has("\"seed: 1\" where this has \"seed: 2\""));
    CHECK_THAT(refusalOf(text, {"--openings", "start"}), has("openings: start"));
    CHECK_THAT(refusalOf(text + text.substr(text.rfind("game: "))), has("game 6 is given twice"));
    CHECK_THAT(
        refusalOf(text + "game: 7 1 2 0 4455663 red round 1 red 1 0 0 0 0 black 1 0 0 0 0\n"),
        has("game 7 is one too many"));
    CHECK_THAT(refusalOf("my essay, with no newline"), has("not a file of games"));
    CHECK_THAT(refusalOf(std::string(5000, 'x')), has("longer than"));
    CHECK_THAT(refusalOf(contentsOf(DATA / "formats/games-1")), has("another command"));
    CHECK_FALSE(fs::exists("ran"));

    const FileHandle lock = tryToLock("games");
    CHECK_THAT(refusalOf(text), has("in use by another"));
}

TEST_CASE("Games that repeat move for move give no more confidence") {
    const auto ratingAfter = [](const std::string& games) {
        const Json best = objectsIn(run({"tournament", "minimax:1", "minimax:3", "--openings",
                                         "start", "--games", games, "--json"})
                                        .out)
                              .at(0);
        return best["elo_interval"];
    };
    CHECK(ratingAfter("200") == ratingAfter("2"));
    CHECK(ratingAfter("2")[0] < 0);
}

TEST_CASE("A file of openings is played with both colours, and a bad one is refused") {
    const Sandbox sandbox;
    sandbox.write("openings", "id,position\r\n1,4453\r\n2,11\r\n3,7\r\n");
    const Output output = tournamentOfThree(
        {"--openings", "openings", "--games", "4", "--gauntlet", "--save", "games"});
    CHECK_THAT(output.err, has("the first 2 of the 3 openings"));
    CHECK(countOf(contentsOf("games"), " 4 4453") == 4);
    CHECK(countOf(contentsOf("games"), " 2 11") == 4);
    sandbox.write("openings", "44\n1212121\n");
    CHECK_THAT(tournamentOfThree({"--openings", "openings"}).err, has("opening 2 is over"));
}

TEST_CASE("Names stay text in a spreadsheet, and come back from the file of games") {
    const Sandbox sandbox;
    sandbox.write("roster", "=cmd(),random\n-1,random\n\"a, \"\"b\"\": c\",random\n007,random\n");
    const std::vector<std::string> arguments{"tournament", "--roster", "roster",     "--csv",
                                             "--save",     "games",    "--openings", "start"};
    const std::string csv = run(arguments).out;
    CHECK_THAT(csv, has("\n'=cmd(),60,") && has("\n'-1,60,") && has("\n'007,60,") &&
                        has("\n\"a, \"\"b\"\": c\",60,"));
    CHECK(run(arguments).out == csv);
    CHECK_THAT(run({"tournament", "a=random", "a=perfect"}).err, has("name of two players"));
    CHECK(run({"tournament", "random"}).status == 2);
}

TEST_CASE("The cross-table of 30 players fits 80 columns, and forfeits are summed up") {
    const Sandbox sandbox;
    std::vector<std::string> arguments{"tournament", "--games", "1",
                                       "--openings", "start",   "level:1"};
    for (int i = 0; i < 29; ++i)
        arguments.push_back(std::string(30, 'n') + std::to_string(i) + "=random");
    const std::string tables = run(arguments).out;
    for (const std::string_view line :
         split(std::string_view(tables).substr(tables.find("Each row")), "\n")) {
        if (line.starts_with(' ')) CHECK(line.size() <= 80);
    }
    const std::string text = run({"tournament", "Bad=exec:read p; [ $p = start ] || exit 3; echo 4",
                                  "minimax:2", "--games", "6"})
                                 .out;
    CHECK_THAT(text, has("Bad forfeited 6 of 6 games:\n  6 like game 1: it exited with status 3"));
    CHECK_THAT(text, has("Bad lost every game"));
}

TEST_CASE("A match gives the same score when it is saved and resumed") {
    const Sandbox sandbox;
    const auto scoreOf = [](std::vector<std::string> more) {
        more.insert(more.begin(), {"match", "random", "random", "--games", "21"});
        const std::string text = run(more).out;
        return text.substr(0, text.find("\nrandom:"));
    };
    const std::string plain = scoreOf({});
    CHECK_THAT(plain, has("21 games"));
    CHECK(scoreOf({"--save", "games"}) == plain);
    fs::resize_file("games", fs::file_size("games") - 200);
    CHECK(scoreOf({"--save", "games"}) == plain);
    CHECK(objectsIn(run({"review", "games", "--json"}).out).at(1)["name"] == "random (2)");
}

TEST_CASE("A match plays the games of playMatch") {
    const auto factoryFor = [](const std::string& text) -> PlayerFactory {
        return [text](std::uint64_t seed) {
            return parsePlayer(text, {}).variedBy(seed).makeComputer(Engine{}, {});
        };
    };
    const MatchResult expected =
        playMatch(factoryFor("random"), factoryFor("level:1"), {.games = 41, .seed = 7});
    const Json match =
        objectsIn(run({"match", "random", "level:1", "--games", "41", "--seed", "7", "--json"}).out)
            .at(0);
    CHECK(match["wins"] == expected.wins);
    CHECK(match["losses"] == expected.losses);
    CHECK(match["players"][0]["name"] == "random");
}

TEST_CASE("One result gives one Elo difference in a match and in a tournament") {
    const Sandbox sandbox;
    const auto play = [](const std::string& command) {
        return objectsIn(run({command, "level:3", "level:1", "--games", "20", "--openings", "start",
                              "--save", "games", "--json"})
                             .out);
    };
    const Json match = play("match").at(0);
    const std::vector<Json> rows = play("tournament");
    REQUIRE(rows.at(0)["wins"] == match["wins"]);
    const double elo = match["elo"];
    CHECK(std::abs(rows[0]["elo"].get<double>() - rows[1]["elo"].get<double>() - elo) < 0.11);
    // For two players, Firth's estimate adds half a win to each.
    const double points = 20 * match["score"].get<double>();
    CHECK(std::abs(elo - 400 * std::log10((points + 0.5) / (20.5 - points))) < 0.01);
    CHECK(match["score_interval"][0] < match["score"]);
    CHECK(match["score_interval"][1] >= match["score"]);
}

TEST_CASE("A player below every level is shown so in the text, the CSV and the JSON") {
    const auto results = [](const std::string& flag) {
        return run({"tournament", "Weak=random", "level:4", "--games", "30", "--openings", "start",
                    flag})
            .out;
    };
    CHECK_THAT(results("--plain"), has("    <4  Weak\n"));
    CHECK_THAT(results("--csv"), has(",<4,"));
    const Json weak = objectsIn(results("--json")).at(1);
    CHECK(weak["level"] == "<4");
    CHECK(weak["nearest_level"].is_null());
}

TEST_CASE("A player that loses its few games to a level has not reached it") {
    const Json weak =
        objectsIn(run({"tournament", "Weak=random", "level:5", "--games", "2", "--json"}).out)
            .at(1);
    REQUIRE(weak["losses"] == 2);
    CHECK(weak["level"] == "<5");
}

TEST_CASE("With an odd number of games, each player is Red as often as Black") {
    const Sandbox sandbox;
    std::vector<std::string> arguments{"tournament", "--games", "3",    "--openings",
                                       "start",      "--save",  "games"};
    for (const char name : std::string("ecagdbf"))
        arguments.push_back(name + std::string("=random"));
    run(arguments);
    std::map<std::string, int> asRed;
    for (const std::string& line : sortedLinesOf("games")) {
        if (line.starts_with("game:")) ++asRed[std::string(split(line, " ")[2])];
    }
    REQUIRE(asRed.size() == 7);
    for (const auto& [player, games] : asRed) CHECK(games == 9);
}

TEST_CASE("review counts only the games that the standings count") {
    const Sandbox sandbox;
    const auto play = [](const std::string& bo) {
        return run({"tournament", "Ann=minimax:4", bo, "--games", "2", "--columns", "5", "--rows",
                    "4", "--hash", "4", "--save", "games", "--json"});
    };
    play("Bo=minimax:1");
    const Json rated = objectsIn(play("Bo=random").out).at(0);
    const std::vector<Json> reviewed = objectsIn(run({"review", "games", "--json"}).out);
    CHECK(countOf(contentsOf("games"), "game: ") == 4);
    REQUIRE(reviewed.size() == 2);
    for (const Json& player : reviewed) {
        CHECK(player["games"] == 2);
        CHECK(player["wins"] == rated[player["name"] == rated["name"] ? "wins" : "losses"]);
    }
}

TEST_CASE("A tournament that the last release began is finished, and keeps its games") {
    const Sandbox sandbox;
    const std::string before = contentsOf(DATA / "formats/games-1-unfinished");
    sandbox.write("games", before);
    const std::vector<std::string> flags{"--games", "4", "--save", "games", "--json"};
    const Output output = tournamentOfThree(flags);
    CHECK_THAT(output.err, has("playing 5 games; games already holds 7"));
    CHECK(objectsIn(output.out).at(0)["games"] == 8);
    CHECK(contentsOf("games").starts_with(before + "connect4 games 2\n"));
    CHECK(tournamentOfThree(flags).out == output.out);
}

TEST_CASE("review and play open one game of a file, and run none of its commands") {
    const Sandbox sandbox;
    const std::string file = DATA / "formats/games-1";
    for (const Json& move : objectsIn(run({"review", file, "--game", "1", "--json"}).out)) {
        CHECK(move["given"] == (move["move"] <= 4));
        CHECK(move["decisive"] == false);
    }
    CHECK(countOf(run({"review", file, "--game", "1"}).out, "  given  ") == 4);
    CHECK_THAT(run({"review", file, "--game", "4"}).out, has("This move decided the game"));
    CHECK_THAT(run({"play", "--load", file, "--game", "2"}).out, has("Red forfeits: it answered"));
    CHECK_THAT(run({"play", "--load", file}).out, has("Moves: 4455663"));
    CHECK_THAT(run({"play", "--load", file, "--game", "6"}).err, has("no game 6"));
    CHECK(run({"play", "--game", "1"}).status == 2);
    CHECK(run({"review", "4455", "--player", "Ann"}).status != 0);
    CHECK_FALSE(fs::exists("ran"));
}

TEST_CASE("review sums up the only named player of a file, or the one asked for") {
    const Sandbox sandbox;
    run({"match", "Ann=random", "perfect", "--games", "10", "--columns", "5", "--rows", "4",
         "--hash", "4", "--save", "my games"});
    const std::vector<Json> reports = objectsIn(run({"review", "my games", "--json"}).out);
    REQUIRE(reports.size() == 1);
    const Json& ann = reports[0];
    CHECK(ann["name"] == "Ann");
    CHECK(ann["unsolved"] == 0);
    CHECK(ann["kinds"]["missed_block"] > 0);
    REQUIRE(ann["worst"].size() == 3);
    const Json& worst = ann["worst"][0];
    CHECK(worst["command"] == "connect4 review 'my games' --game " + worst["game"].dump());
    const Json move =
        objectsIn(run({"review", "my games", "--game", worst["game"].dump(), "--json"}).out)
            .at(worst["move"].get<std::size_t>() - 1);
    CHECK(move["column"] == worst["column"]);
    CHECK(move["score"] < move["best_score"]);

    CHECK(countOf(run({"review", "my games"}).out, "Better: column") == 3);
    CHECK(objectsIn(run({"review", "my games", "--player", "perfect", "--json"}).out)
              .at(0)["mistakes"] == 0);
    CHECK_THAT(run({"review", "my games", "--player", "Bob"}).err,
               has("players:\n  Ann\n  perfect"));
}
