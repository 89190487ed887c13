#include <fmt/format.h>

#include "support/answers.hpp"
#include "support/catch.hpp"
#include "support/json.hpp"
#include "support/program.hpp"
#include "textui/storage/fields.hpp"
#include "textui/storage/game_store.hpp"
#include "features/learn/record/review_cache.hpp"
#include "features/learn/record/record_phrases.hpp"

using namespace connect4;

namespace {

/// On a small board, which is solved at once.
std::string smallGame(const std::string& moves, const std::string& result) {
    return fmt::format(
        "connect4 game 1\ncolumns: 4\nrows: 4\nconnect: 4\ndiagonals: yes\nred: human\n"
        "black: level:2:1\nmoves: {}\nresult: {}\n",
        moves, result);
}

const std::string UNBLOCKED = smallGame("12123242", "Black wins");

Json lastOfStats(std::vector<std::string> flags = {"--review"}) {
    flags.insert(flags.begin(), {"stats", "--json", "--hash", "1"});
    return objectsIn(run(flags).out).back();
}

std::set<Help> helpAfter(const std::string& answers) {
    const Sandbox sandbox;
    run({"play", "--black", "minimax:1", "--columns", "4", "--rows", "4", "--hash", "1"},
        typed(answers) + "save one\nload one\nsave two\n");
    CHECK(contentsOf("two").starts_with(loadGame("two").help.empty() ? "connect4 game 1"
                                                                     : "connect4 game 3"));
    return loadGame("two").help;
}

}  // namespace

TEST_CASE("Help marks a game, and the mark outlasts saving and loading") {
    CHECK(helpAfter("1 hint") == std::set{Help::HINT});
    CHECK(helpAfter("1 undo 2") == std::set{Help::UNDO});
    CHECK(helpAfter("1 analysis analysis") == std::set{Help::ANALYSIS});
    CHECK(helpAfter("1 explore done") == std::set{Help::ANALYSIS});
    CHECK(helpAfter("1 swap") == std::set{Help::SWAP});
    for (const std::string harmless : {"1 back back forward forward 2", "1 undo redo", "1 undo"}) {
        CHECK(helpAfter(harmless).empty());
    }
    const GameRecord sample = loadGame(DATA / "formats/game-3.c4");
    CHECK(sample.help == std::set{Help::HINT, Help::UNDO, Help::POSITION});
    CHECK(textOfGame(sample) == contentsOf(DATA / "formats/game-3.c4"));
}

TEST_CASE("A hint is kept with the game at once, and a resumed win is marked and not rated") {
    const Sandbox sandbox;
    sandbox.write("connect4/a.c4",
                  "connect4 game 1\ncolumns: 7\nrows: 6\nconnect: 4\ndiagonals: yes\nred: human\n"
                  "black: level:3:1\nmoves: 445566\nresult: unfinished\n");
    atTerminal({"play", "--resume"}, typed("hint"));
    atTerminal({"play", "--resume"}, typed("3"));
    const Json stats = lastOfStats({});
    CHECK(stats["wins"] == 1);
    CHECK(stats["helped_wins"] == 1);
    CHECK(stats["elo"].is_null());
    CHECK_THAT(run({}, menu::CONTINUE).out,
               has("Won with help (you vs level 3") && has("with hints"));
}

TEST_CASE("A win from a position that was set up, or from a retry, is marked") {
    const Sandbox sandbox;
    atTerminal({"play", "--moves", "445566", "--black", "level:9"}, typed("3"));
    CHECK(loadGame(storedGames(sandbox.state()).at(0)).help == std::set{Help::POSITION});
    sandbox.write("lost", UNBLOCKED);
    run({"play", "--load", "lost", "--hash", "1"}, typed("review retry") + "save again\n");
    CHECK(loadGame("again").help == std::set{Help::RETRY});
}

TEST_CASE("The record counts the release's games against the computer, and welcomes a newcomer") {
    const Sandbox sandbox;
    CHECK_THAT(run({"stats"}).out, has("Nothing here yet") && has("play --black level:3"));
    CHECK(lastOfStats()["games"] == 0);
    CHECK_FALSE(fs::exists(sandbox.state()));

    fs::copy(DATA / "../release/2df369c/state", sandbox.state());
    const Json stats = lastOfStats({"--movetime", "1", "--no-book"});
    CHECK(std::vector<int>{stats["games"], stats["wins"], stats["draws"], stats["losses"]} ==
          std::vector{1, 0, 0, 1});
    CHECK(stats["elo"] < 1389);
    CHECK(stats["accuracy"][0]["estimate"] == true);
    CHECK_THAT(run({"stats"}).out, has("Accuracy: ~") && has("1 game only estimated"));
}

TEST_CASE("The record's accuracy is the review's, and a changed game is reviewed anew") {
    const Sandbox sandbox;
    for (const std::string& game : {UNBLOCKED, smallGame("12121232", "Black wins")}) {
        sandbox.write("connect4/a.c4", game);
        const Json accuracy = lastOfStats()["accuracy"].at(0);
        CHECK(accuracy["estimate"] == false);
        CHECK_THAT(run({"review", "connect4/a.c4", "--hash", "1"}).out,
                   has(fmt::format("Red {}%", accuracy["percent"].get<int>())));
    }
    CHECK(lastOfStats()["missed"].at(0)["idea"] == "finish");
    sandbox.write("connect4/a.c4", UNBLOCKED);
    sandbox.write("connect4/b.c4", UNBLOCKED);
    CHECK(lastOfStats()["missed"].at(0) == Json{{"idea", "block"}, {"times", 2}});
    CHECK(lastOfStats()["next"]["command"] == "connect4 learn block");
    CHECK_THAT(run({"--hash", "1"}, typed("d") + "\n").out,
               has("Your record") && has("1  Lesson: Block a threat"));
}

TEST_CASE("Reviews add up, keep the better founded, and replace a damaged file but no newer one") {
    const Sandbox sandbox;
    const fs::path sample = DATA / "formats/reviews-1";
    const GameSummaries three = readFile(sample, parseReviews);
    CHECK(three.at(0x0123456789abcdef).missed[0].back() == Idea::DOUBLE_THREAT);
    CHECK(textOfReviews(three) == contentsOf(sample));

    storeReviews(sandbox.state(), three);
    storeReviews(sandbox.state(), {{1, {}},
                                   {0x0123456789abcdef, {.basis = GameSummary::Basis::HURRIED}},
                                   {0x7c1e0b52a9d3f604, {}}});
    const GameSummaries merged = storedReviews(sandbox.state());
    CHECK(merged.size() == 4);
    CHECK(merged.at(0x0123456789abcdef) == three.at(0x0123456789abcdef));
    CHECK_FALSE(merged.at(0x7c1e0b52a9d3f604).isEstimate());

    sandbox.write("connect4/a.c4", UNBLOCKED);
    sandbox.write("connect4/b.c4", "connect4 game 9\n");
    sandbox.write("connect4/reviews", "connect4 reviews 2\n");
    const Output newer = run({"stats", "--hash", "1"});
    CHECK_THAT(newer.err, has("reviews: line") && has("b.c4: line 1"));
    CHECK_THAT(newer.out, has("in the last game") && !has(" a bar"));
    CHECK(contentsOf("connect4/reviews") == "connect4 reviews 2\n");
    for (const std::string damaged : {"", "rubbish\n", "connect4 reviews 1\nreview: 12 pro"}) {
        sandbox.write("connect4/reviews", damaged);
        CHECK_THAT(run({"stats", "--hash", "1"}).err, !has("reviews: "));
        CHECK(readFile("connect4/reviews", parseReviews).size() == 1);
    }
}

TEST_CASE("A rating is shown from the fifth rated game") {
    PlayingRecord record{.rating = PlayingRating{.rating = {}, .games = 4}};
    record.total.wins = 4;
    CHECK(sectionsOf(record).front().heading == "No rating yet");
    record.rating->games = 5;
    CHECK_THAT(sectionsOf(record).front().heading, has("nearest to level"));
}

TEST_CASE("The list of games reaches any of them, and the menu finds an old unfinished one") {
    const Sandbox sandbox;
    for (int day = 1; day <= 28; ++day) {
        sandbox.write(fmt::format("connect4/{:02}.c4", day),
                      day == 2 ? smallGame("44", "unfinished") : UNBLOCKED);
    }
    shell("for f in connect4/*.c4; do touch -d \"2026-02-${f:9:2} 12:00\" $f; done");
    CHECK(gameToResume(sandbox.state(), {}) == sandbox.state() / "02.c4");
    for (const std::string way : {"9 9 9 3", "forward 27 1", "forward 2026-2-2 1", "9 9 9 back 9 3",
                                  "forward 29 2026-13-01 1999-01-01 back 8"}) {
        CHECK(lastMoves(run({}, menu::CONTINUE + typed(way)).out) == "44");
    }
    CHECK_THAT(atTerminal({"--hash", "1"}, menu::CONTINUE).out,
               has("2026-02-28 12:00  Lost (you vs level 2, ") && has("% accurate, 8 moves"));
}
