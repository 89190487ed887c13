#include "features/learn/progress.hpp"

#include "features/learn/learner.hpp"
#include "features/learn/record.hpp"

namespace {

const Card AT_START{{std::vector<int>{}}, 3};
const Card AFTER_42{{std::vector{3, 1}}, 5};

std::map<std::string, std::string> oldFilesIn(const fs::path& folder) {
    std::map<std::string, std::string> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        const std::string name = entry.path().filename();
        if (!name.starts_with("connect4.sqlite")) files[name] = contentsOf(entry.path());
    }
    return files;
}

}  // namespace

TEST_CASE("The samples of release 1's progress and reviews are imported whole") {
    const Sandbox sandbox;
    for (const std::string name : {"course-progress", "puzzle-progress", "reviews"}) {
        sandbox.write("connect4/" + name, contentsOf(DATA / "formats" / (name + "-1")));
    }
    const Context context = contextIn(sandbox);
    const Progress progress(context);
    CHECK(progress.lessonsDone() == 2);
    CHECK(progress.isDone(lessonCalled("block")));
    CHECK(progress.isDone(loadLessons(DATA / "formats/lessons-1").front()));
    CHECK(progress.nextExercise(lessonCalled("block")) == 3);
    CHECK(progress.rungsWon() == 4);
    CHECK(progress.schedules() == std::map<std::string, Schedule>{{keyOf(AT_START), {0, 20812}},
                                                                  {keyOf(AFTER_42), {2, 20815}}});
    CHECK(progress.puzzleRating() == 340);
    CHECK(progress.puzzleResults() ==
          std::map<std::string, bool>{{"44532", true}, {"4444", false}});
    CHECK(progress.ownPuzzles() == std::vector{Puzzle::parse("7x6/4 4455 win-2 double 1")});
    CHECK(context.database->query("SELECT name FROM searched_games").at(0).text(0) ==
          "2026-12-25-081500-0a1b2c3d");

    const auto reviews = context.database->query(
        "SELECT accuracy, missed FROM reviews ORDER BY printf('%016x', review), side");
    REQUIRE(reviews.size() == 6);
    CHECK(reviews[0].number(0) == 62);
    CHECK(reviews[0].text(1) == "block block double ");
    CHECK(reviews[3].text(1) == "parity ");
    CHECK(reviews[5].isNull(0));
}

TEST_CASE("The state folder of the first release is imported, and left as it was") {
    const Sandbox sandbox;
    fs::copy(DATA / "state-2df369c", sandbox.state());
    const Json stats = statsWith();
    CHECK(stats["games"] == 1);
    CHECK(stats["losses"] == 1);
    CHECK(stats["elo"] < 1389);
    CHECK(stats["puzzle_rating"] == 156);
    CHECK(stats["puzzles_solved"] == 1);
    const Context context = contextIn(sandbox);
    CHECK(progressIn(context).ownPuzzles().size() == 2);
    CHECK(gamesSearched(context) == 2);
    CHECK(oldFilesIn(sandbox.state()) == oldFilesIn(DATA / "state-2df369c"));
}

TEST_CASE("The last release's state folder is imported once, and copies of a game count once") {
    const Sandbox sandbox;
    fs::copy(DATA / "state-9fa5d73", sandbox.state());
    sandbox.write("connect4/2026-12-29-134531-00000000.c4", "connect4 game 1\nrubbish\n");
    CHECK_THAT(run({"learn", "--list"}).err,
               has("not been imported") && has("00000000.c4: line 2"));
    for (int time = 0; time < 2; ++time) {
        const Json stats = statsWith();
        CHECK(std::vector<int>{stats["wins"], stats["helped_wins"], stats["losses"],
                               stats["rated_games"],
                               stats["unfinished"]} == std::vector{1, 1, 2, 2, 0});
        // These are the figures of that release's own reviews.
        CHECK(stats["accuracy"].size() == 2);
        CHECK(stats["accuracy"][0]["percent"].get<int>() +
                  stats["accuracy"][1]["percent"].get<int>() ==
              41 + 52);
        CHECK(stats["missed"][0] == Json{{"idea", "stop"}, {"times", 3}});
        CHECK(stats["lessons_done"] == 1);
        CHECK(stats["openings_seen"] ==
              (Strategy::builtIn().cardAt(boardAfter("44"))->column ? 2 : 1));
    }

    // Its unfinished game is no loss, but is rated if it is played on.
    atTerminal({"play", "--black", "random:1"}, typed("4"));
    CHECK(statsWith()["losses"] == 2);
    fs::last_write_time(sandbox.state() / "2026-12-29-134530-fcf989c6.c4",
                        fs::file_time_type::clock::now() + std::chrono::hours(1));
    atTerminal({"play", "--resume", "--hash", "8"}, typed("resign y"));
    CHECK(statsWith()["rated_games"] == 3);
}

TEST_CASE("A damaged old game is tried again, and counts once when it is mended") {
    const Sandbox sandbox;
    const std::string lost = contentsOf(DATA / "state-9fa5d73/2026-12-29-134525-c58a9cdb.c4");
    const auto names = {"connect4/2026-01-01-000000-0000000a.c4",
                        "connect4/2026-01-01-000000-0000000b.c4"};
    for (const char* name : names) sandbox.write(name, "connect4 game 1\nrubbish\n");
    for (int time = 0; time < 2; ++time)
        CHECK_THAT(run({"learn", "--list"}).err, has("0a.c4: line 2"));
    CHECK(statsWith()["games"] == 0);

    for (const char* name : names) sandbox.write(name, lost);
    CHECK(run({"learn", "--list"}).err.empty());
    CHECK(statsWith()["losses"] == 1);
}

TEST_CASE("Release 1's copy of a win that was typed by hand is not imported") {
    const Sandbox sandbox;
    auto written = fs::file_time_type::clock::now() - std::chrono::hours(1);
    const auto addWin = [&](const std::string& name, const std::string& black,
                            const std::string& moves) {
        const std::string path = "connect4/" + name + ".c4";
        sandbox.write(path,
                      "connect4 game 1\ncolumns: 7\nrows: 6\nconnect: 4\ndiagonals: yes\n"
                      "red: human\nblack: " +
                          black + "\nmoves: " + moves + "\nresult: Red wins\n");
        fs::last_write_time(path, written += std::chrono::minutes(1));
    };
    addWin("typed", "level:9", "1212121");
    addWin("2026-01-01-000000-00000001", "level:9:51", "1212121");
    addWin("2026-01-01-000000-00000002", "level:10:1", "4455663");
    // This one was played, and then saved under a name.
    addWin("2026-01-01-000000-00000003", "level:1:7", "7676767");
    addWin("saved", "level:1:7", "7676767");

    const std::vector<PastGame> games = pastGames(databaseOf(contextIn(sandbox)));
    REQUIRE(games.size() == 1);
    CHECK(games[0].level == 1);
}

TEST_CASE("A damaged file is reported, and once mended joins what was done meanwhile") {
    const Sandbox sandbox;
    sandbox.write("connect4/course-progress", "connect4 course 1\nlesson: block\nstars: 3\n");
    CHECK_THAT(run({"learn", "--list"}).err, has("course-progress: line 3: \"stars\" is not part"));
    {
        const Context context = contextIn(sandbox);
        Progress progress(context);
        CHECK(progress.lessonsDone() == 0);
        progress.finishLesson(lessonCalled("four"));
        progress.finishRung(4, true);
        progress.setSchedule(AFTER_42, {5, 30000});
    }
    sandbox.write("connect4/course-progress", contentsOf(DATA / "formats/course-progress-1"));
    const Context context = contextIn(sandbox);
    const Progress progress(context);
    CHECK(progress.lessonsDone() == 3);
    CHECK(progress.isDone(lessonCalled("four")));
    CHECK(progress.rungsWon() == 5);
    CHECK(progress.schedules().size() == 2);
    CHECK(progress.schedules().at(keyOf(AFTER_42)) == Schedule{5, 30000});
}

TEST_CASE("An old file that cannot be read is refused with its line and cause") {
    const auto [text, cause] = GENERATE(table<std::string, std::string>({
        {"", "the file is empty"},
        {"connect4 course 2\nrungs: 1\n", "line 1: the file is from a newer version"},
        {"connect4 progress 1\n", "line 1: expected \"connect4 course 1\""},
        {"connect4 course 1\nrungs: -1\n", "line 2: rungs must be"},
        {"connect4 course 1\nlesson:\n", "line 2: the name of a lesson is missing"},
        {"connect4 course 1\nnext: block\n", "line 2: next must be"},
        {"connect4 course 1\ncard: 1\n", "line 2: card must be"},
        {"connect4 course 1\ncard: 1 2 48\n", "line 2: "},
    }));
    const Sandbox sandbox;
    sandbox.write("connect4/course-progress", text);
    CHECK_THAT(run({"learn", "--list"}).err, has(cause));
}

TEST_CASE("A damaged review of release 1 is refused with its line and cause") {
    const auto [review, cause] = GENERATE(table<std::string, std::string>({
        {"key proven red 62 black 90", "expected a key"},
        {"0123456789abcdef sure red 62 black 90", "expected a key, and proven"},
        {"0123456789abcdef proven red 62 block", "expected the accuracy of Black"},
        {"0123456789abcdef proven red 162 black 90", "an accuracy must be"},
        {"0123456789abcdef proven red 62 luck black 90", "\"luck\" is not an idea"},
    }));
    const Sandbox sandbox;
    sandbox.write("connect4/reviews", "connect4 reviews 1\nreview: " + review + '\n');
    CHECK_THAT(run({"learn", "--list"}).err, has("reviews: line 2: " + cause));
}

TEST_CASE("Two running copies add up") {
    const Sandbox sandbox;
    const Context first = contextIn(sandbox);
    const Context second = contextIn(sandbox);
    Progress one(first);
    Progress other(second);
    one.finishPuzzle(Puzzle::parse("7x6/4 4455 win-2 double 1"), false, true);
    other.finishPuzzle(Puzzle::parse("7x6/4 3344 win-2 double 1"), false, true);
    CHECK(one.puzzlesSolved() == 2);
    CHECK(one.puzzleRating() == 100 + 40 + 36);

    shell(R"(
        for n in 1 2 3 4; do
            sed "s/lesson: pairs/lesson: pairs$n/" ')" +
          (DATA / "formats/lessons-1").string() + R"(' >$n.txt
            printf 'next\n2\n5\n' | connect4 learn --hash 1 --file $n.txt &
        done
        wait)");
    CHECK(one.lessonsDone() == 4);
}
