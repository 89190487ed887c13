#include <fmt/format.h>

#include "features/learn/learner.hpp"
#include "features/learn/record.hpp"
#include "textui/game_session.hpp"
#include "textui/setup_menu.hpp"
#include "textui/storage/game_store.hpp"
#include "textui/text_ui.hpp"

namespace {

std::string playAtTerminal(std::vector<std::string> flags, const std::string& answers) {
    flags.insert(flags.begin(), {"play", "--hash", "8", "--threads", "1"});
    return atTerminal(flags, typed(answers)).out;
}

std::string playLevel(int level, const std::string& answers) {
    return playAtTerminal({"--black", fmt::format("level:{}:1", level)}, answers);
}

/// Wins, losses, rated games and unfinished games.
std::vector<int> tally() {
    const Json stats = statsWith();
    return {stats["wins"], stats["losses"], stats["rated_games"], stats["unfinished"]};
}

std::string typedGame(const std::string& moves, const std::string& result) {
    return fmt::format(
        "connect4 game 1\ncolumns: 7\nrows: 6\nconnect: 4\ndiagonals: yes\nred: human\n"
        "black: level:10:1\nmoves: {}\nresult: {}\n",
        moves, result);
}

/// On a small board, which is solved at once.
void storeSmallGame(const Context& context, const std::string& name, const std::string& moves) {
    const Rules rules(4, 4);
    databaseOf(context).write(storeGame(name, {.rules = rules,
                                               .players = {PlayerSpec{}, {PlayerSpec::LEVEL, 2}},
                                               .moves = boardAfter(moves, rules).moves()}));
}

}  // namespace

TEST_CASE("Resigning is a rated loss, and the game counts once whatever is done with its file") {
    const Sandbox sandbox;
    CHECK_THAT(playLevel(3, "4 resign y undo 1 resign y"), has("choose Learn in the menu"));
    CHECK(tally() == std::vector{0, 1, 1, 0});

    const fs::path file = storedGames(sandbox.state()).back();
    for (int time = 0; time < 2; ++time) playAtTerminal({"--load", file}, "back forward");
    fs::copy(file, sandbox.state() / "2026-01-01-000000-00000000.c4");
    CHECK(tally() == std::vector{0, 1, 1, 0});
    for (const fs::path& each : storedGames(sandbox.state())) fs::remove(each);
    CHECK(tally() == std::vector{0, 1, 1, 0});
}

TEST_CASE("A game that was not played here is never rated") {
    const Sandbox sandbox;
    sandbox.write("connect4/won.c4", typedGame("4455663", "Red wins"));
    playAtTerminal({"--load", "connect4/won.c4"}, "quit");
    run({"play", "--black", "level:1:1"}, typed("4 resign y"));
    CHECK(statsWith()["games"] == 0);

    // Only the last move of each of these is played here, so each is a win with help.
    sandbox.write("connect4/nearly.c4", typedGame("445566", "unfinished"));
    CHECK_THAT(playAtTerminal({"--resume"}, "3"), has("so not rated."));
    sandbox.write("nearly", typedGame("445566", "unfinished"));
    playAtTerminal({"--load", "nearly"}, "3");
    playAtTerminal({"--moves", "445566", "--black", "level:9"}, "3");
    const Json stats = statsWith({"--review"});
    CHECK(stats["wins"] == 3);
    CHECK(stats["helped_wins"] == 3);
    CHECK(stats["elo"].is_null());
    CHECK(stats["missed"].empty());
}

TEST_CASE("A rated game that is left is unfinished, and a loss once another is begun") {
    const Sandbox sandbox;
    playAtTerminal({"--red", "level:3:1"}, "quit");
    CHECK(tally() == std::vector{0, 0, 0, 0});

    playLevel(3, GENERATE("4", "4 undo", "4 hint", "4 swap"));
    CHECK(tally() == std::vector{0, 0, 0, 1});
    CHECK(statsWith()["next"]["command"] == "connect4 play --resume");
    for (const fs::path& each : storedGames(sandbox.state())) fs::remove(each);
    playLevel(3, "quit");
    CHECK(tally() == std::vector{0, 0, 0, 1});

    playAtTerminal({"--black", "random:1"}, "4 new 4");
    CHECK(tally() == std::vector{0, 1, 1, 0});
    CHECK(statsWith()["abandoned"] == 1);
}

TEST_CASE("An abandoned game that is later won is a win, and three wins offer the next level") {
    const Sandbox sandbox;
    playLevel(1, "4");
    const fs::path left = storedGames(sandbox.state()).at(0);
    playAtTerminal({}, "4");
    REQUIRE(tally() == std::vector{0, 1, 1, 0});

    Registry registry;
    addFeatures(registry);
    Context context = contextIn(sandbox);
    context.atTerminal = true;
    context.registry = &registry;
    const auto win = [&](const GameStart& start) {
        Learner learner;
        learner.act = [&](const Scene& scene) -> Request {
            if (scene.gameOver) {
                return {scene.controls.onEnter->word == "level" ? *scene.controls.onEnter
                                                                : actions::QUIT};
            }
            if (!scene.panel.players[0].name.starts_with("Level")) {
                return dropIn(context.engine.bestMove(scene.board).column);
            }
            learner.say("Red is " + scene.panel.players[0].name);
            return {actions::QUIT};
        };
        TextUI(learner, context).run(start);
        return learner.seen;
    };
    win({loadGame(left), left});
    CHECK(tally() == std::vector{1, 0, 1, 0});
    CHECK_THAT(win(gameAtLevel(1, {}, context)), !has("wins in a row"));
    const std::string third = win(gameAtLevel(1, {}, context));
    const int level = registry.suitableLevel(context).value();
    CHECK(level > 1);
    CHECK_THAT(third, has(fmt::format("three wins in a row. Try level {}.", level)) &&
                          has(fmt::format("Red is Level {}", level)));
    CHECK(statsWith()["next"]["text"] == fmt::format("Move up to level {}", level));
}

TEST_CASE("The record's accuracy is the review's, and a habit leads to its lesson") {
    const Sandbox sandbox;
    const Context context = contextIn(sandbox);
    storeSmallGame(context, "a", "12123242");
    const Json accuracy = statsWith({"--review"})["accuracy"].at(0);
    CHECK(accuracy["estimate"] == false);
    CHECK_THAT(run({"review", "12123242", "--columns", "4", "--rows", "4", "--hash", "1"}).out,
               has(fmt::format("Red {}%", accuracy["percent"].get<int>())));
    CHECK(statsWith()["next"]["command"] == "connect4 learn four");

    storeSmallGame(context, "b", "12123242");
    CHECK(statsWith()["missed"].at(0) == Json{{"idea", "block"}, {"times", 2}});
    CHECK(statsWith()["next"]["command"] == "connect4 learn block");
    CHECK_THAT(run({"--hash", "1"}, typed("6 5 back") + "\n").out,
               has("0 won, 0 drawn, 2 lost") && has("you keep missing a threat to block") &&
                   has("in the last 2 games") && has("Step 1 of"));
}

TEST_CASE("Of two reviews of a game the more exact stays, and an estimate is marked") {
    using enum GameSummary::Basis;
    const Sandbox sandbox;
    const Context context = contextIn(sandbox);
    storeSmallGame(context, "a", "12123242");
    const std::int64_t key = reviewKeyOf(findGame(*context.database, "a").value());
    const auto store = [&](int accuracy, GameSummary::Basis basis) {
        context.database->write({storeSummary(key, Side::RED, {accuracy, {}, basis})});
        return run({"stats", "--hash", "1"}).out;
    };
    CHECK_THAT(store(10, HURRIED), has("Accuracy: ~10%") && has("1 game to review in full"));
    CHECK_THAT(store(20, SOLVED), has("Accuracy: 20%") && !has("to review in full"));
    CHECK_THAT(store(30, ESTIMATE), has("Accuracy: 20%"));
}

TEST_CASE("The next step goes round lessons, games and puzzles, and then takes in the climb") {
    const Sandbox sandbox;
    const Context context = contextIn(sandbox);
    Progress progress(context);
    const auto next = [] { return statsWith()["next"]["command"]; };
    CHECK(next() == "connect4 learn four");
    progress.finishLesson(lessonCalled("four"));
    CHECK(next() == "connect4 play --black level:3");
    storeSmallGame(context, "a", "1212121");
    CHECK(next() == "connect4 puzzle");
    progress.finishPuzzle(builtInPuzzles().front(), false, true);
    CHECK(next() == "connect4 learn block");

    for (const Lesson& lesson : builtInLessons()) progress.finishLesson(lesson);
    CHECK(next() == "connect4 learn strategy");
    progress.setSchedule(cardsOf(Side::RED).front(), {1, dayNow() + 1});
    CHECK(next() == "connect4 learn climb");
    progress.finishRung(0, true);
    CHECK(next() == "connect4 play --black level:3");
    progress.setSchedule(cardsOf(Side::BLACK).front(), {1, 0});
    CHECK(next() == "connect4 learn openings");
    CHECK_THAT(run({"stats"}).out, has("1 won, 0 drawn, 0 lost") && has("17 of 17 done") &&
                                       has("1 solved") && has("1 of 12 rungs won") && has("1 due"));
}

TEST_CASE("A rating is shown from the fifth rated game") {
    const Sandbox sandbox;
    const Context context = contextIn(sandbox);
    const auto drawGame = [&](int number) {
        const GameRecord game{.players = {PlayerSpec{}, {PlayerSpec::LEVEL, 3}},
                              .settled = Settlement::DRAW_AGREED};
        databaseOf(context).write(storeGame(std::to_string(number), game));
        return run({"stats", "--hash", "1"}).out;
    };
    for (int number = 1; number < 4; ++number) drawGame(number);
    CHECK_THAT(drawGame(4), has("after 1 more game"));
    CHECK_THAT(drawGame(5), has("1390 (95% sure: ") && has("near level 3"));
}
