// Whole games in the plain view, on injected streams.

#include "textui/text_ui.hpp"
#include "support/answers.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "textui/terminal/plain/plain_view.hpp"

namespace {

/// A person as Red, against a computer that always plays one column.
std::string againstColumn(int column, const std::string& answers,
                          const std::string& spec = "random:1") {
    struct Scripted final : Player {
        explicit Scripted(int only) : column(only) {}
        int suggestMove(const Board& /*board*/) override { return column; }
        int column;
    };
    std::istringstream in(typed(answers));
    std::ostringstream out;
    const Console console{in, out, out};
    PlainView view(console);
    Context context;
    context.makeComputer = [&](const PlayerSpec&) { return std::make_unique<Scripted>(column); };
    TextUI(view, context).run(GameStart{{{}, {PlayerSpec{}, PlayerSpec::parse(spec, {})}}});
    return out.str();
}

}  // namespace

TEST_CASE("Two people play from the menu to a marked win") {
    const Output game = run({}, menu::TWO_HUMANS + typed("1 1 2 2 4 4 5 5 3"));
    CHECK(game.status == 0);
    CHECK_THAT(game.out, has("|B|B| |B|B| | |\n+-+-+-+-+-+-+-+\n|r|r|r|r|r| | |\n+-+-+-+-+-+-+-+\n"
                             " 1 2 3 4 5 6 7\nRed wins!\nMoves: 112244553\n"));
    CHECK(countOf(game.out, "\nRed wins") == 1);
    CHECK_THAT(run({"play", "--moves", DRAWN_GAME}).out,
               has("\nDraw: the board is full.\nMoves: " + DRAWN_GAME));
}

TEST_CASE("The menu's numbers set up the same game as the flags") {
    using namespace menu;
    CHECK(lastMoves(
              run({}, AGAINST_COMPUTER + randomWithSeed(99) + PERSON_FIRST + typed("4 4")).out) ==
          lastMoves(run({"play", "--black", "random:99"}, typed("4 4")).out));
    CHECK(lastMoves(
              run({}, AGAINST_COMPUTER + minimaxAtDepth(5) + COMPUTER_FIRST + typed("1 1")).out) ==
          lastMoves(run({"play", "--red", "minimax:5"}, typed("1 1")).out));
    CHECK(lastMoves(run({}, AGAINST_COMPUTER + PERFECT + COMPUTER_FIRST).out) == "4");
    CHECK(lastMoves(run({}, rules(10, 5, 5, false) + TWO_HUMANS + typed("j a")).out) == "ja");
    CHECK_THAT(run({}, MATCH + minimaxAtDepth(4) + level(1) + number(6)).out,
               has("minimax:4 against level:1, 6 games"));
}

TEST_CASE("A fresh seed is shown, and replays the game") {
    const std::string first = run({}, "2\n1\n\n\n1\n2\n3\n").out;
    const std::size_t at = first.find("Seed [") + 6;
    const std::string seed = first.substr(at, first.find(']', at) - at);
    CHECK(lastMoves(run({"play", "--black", "random:" + seed}, typed("1 2 3")).out) ==
          lastMoves(first));
}

TEST_CASE("A wrong answer gets one message and the same question") {
    for (const std::string& wrong :
         std::vector<std::string>{"x", "a", "8", "0", "-1", "", "4 5", "99999999999999999999999",
                                  "\x1b[2J", std::string(100000, '4')}) {
        const Output game = run({"play"}, "4\n" + wrong + "\n5\n");
        CHECK(countOf(game.out, "Sorry") == 1);
        CHECK(lastMoves(game.out) == "45");
        CHECK(countOf(game.out, "\x1b") == 0);
        CHECK(game.out.size() < 2000);
    }
    const Output full = run({"play", "--moves", "111111"}, typed("1 2"));
    CHECK_THAT(full.out, has("column 1 is full"));
    CHECK_THAT(full.out, has("Red plays 2"));
    CHECK(countOf(run({}, typed("9 2 x 2 0 43 3 7 1")).out, "Sorry") == 5);
}

TEST_CASE("The input may end at any prompt") {
    const std::string answers =
        menu::AGAINST_COMPUTER + menu::minimaxAtDepth(1) + menu::PERSON_FIRST + typed("4 save");
    for (std::size_t length = 0; length <= answers.size(); ++length) {
        const Output game = run({}, answers.substr(0, length));
        CHECK(game.status == 0);
        CHECK(game.err.empty());
    }
}

TEST_CASE("Undo goes back to the person's own turn, and redo returns") {
    CHECK(lastMoves(againstColumn(6, "1 2 undo")) == "17");
    CHECK(lastMoves(againstColumn(6, "1 2 undo undo redo redo")) == "1727");
    CHECK_THAT(againstColumn(6, "1 2 undo 3 redo"), has("nothing to redo"));
    CHECK(lastMoves(againstColumn(6, "1 1 1 1 undo")) == "171717");
    CHECK(lastMoves(run({"play"}, typed("1 2 undo")).out) == "1");
    CHECK_THAT(run({"play", "--red", "minimax:2"}, "undo\n").out, has("nothing to undo"));

    const auto withRandom = [](const std::string& answers) {
        return lastMoves(run({"play", "--black", "random:5"}, typed(answers)).out);
    };
    CHECK(withRandom("1 6 5 undo undo 2 3") == withRandom("1 2 3"));
}

TEST_CASE("From any position the person can take over the other side") {
    CHECK(lastMoves(againstColumn(6, "1 2 back back back")) == "1");
    CHECK(lastMoves(againstColumn(6, "1 2 back back back 4")) == "147");
    CHECK(lastMoves(againstColumn(6, "1 back go")) == "17");
    CHECK(lastMoves(againstColumn(6, "1 swap 2")) == "17727");
}

TEST_CASE("A rematch swaps sides and keeps the score") {
    const std::string transcript = againstColumn(6, "1 1 1 1 undo 1 y 1 2 1");
    CHECK_THAT(transcript, has("You: 1, Computer: 0"));
    CHECK_THAT(transcript, has("Red wins!\nMoves: 7172717\nScore so far - You: 1, Computer: 1"));
}

TEST_CASE("A finished or paused game can be left") {
    for (const std::string leave : {"n", "", "quit"}) {
        CHECK(countOf(run({"play", "--moves", "1212121"}, leave + "\ny\n").out, "Red to move") ==
              0);
    }
    CHECK_THAT(run({"play", "--moves", "1212121"}, "menu\n").out, has("What would you like"));
    CHECK_THAT(againstColumn(6, "1 back menu"), has("Moves: 1\n") && has("What would you like"));
}

TEST_CASE("A run of wins brings a suggestion of the next level") {
    const std::string transcript =
        againstColumn(6, "1 1 1 1 y 1 7 1 1 1 y 1 1 1 1 level", "level:2:9");
    CHECK(countOf(transcript, "Try level 3") == 1);
    CHECK_THAT(transcript, has("Level 3, seed 12"));
}

TEST_CASE("A computer that returns an illegal column forfeits") {
    CHECK_THAT(againstColumn(7, "1"), has("\nRed wins. Black forfeits: suggestMove returned 7"));
}

TEST_CASE("Columns may count from zero") {
    const Output game = run({"play", "--zero-based", "--moves", "33"}, typed("0 7"));
    CHECK(lastMoves(game.out) == "330");
    CHECK_THAT(game.out, has(" 0 1 2 3 4 5 6\n"));
}

TEST_CASE("The first hint nudges and the second gives the move") {
    const std::string once = run({"play", "--moves", "4455"}, "hint\n").out;
    CHECK_THAT(once, has("two threats"));
    CHECK_THAT(once, !has("column 3"));
    const std::string twice = run({"play", "--moves", "4455"}, typed("hint hint")).out;
    CHECK_THAT(twice, has("column 3, which makes two threats at once, in columns 2 and 6"));
    CHECK_THAT(twice, has("|1|R|R|") && has("Line: (1) Red 3"));
}

TEST_CASE("The analysis stays on between moves") {
    const std::string transcript = run({"play"}, typed("analysis 4 analysis 4")).out;
    CHECK_THAT(transcript, has("> column 4: Red wins in 21 moves"));
    CHECK(countOf(transcript, "column 7:") == 2);
}

TEST_CASE("After a review, the person retries the deciding move and plays on") {
    const std::string transcript =
        run({"play", "--moves", "4455663"}, typed("review retry 1 undo 3")).out;
    CHECK_THAT(transcript, has("This move decided the game.\nMove 4: Black played 5"));
    CHECK_THAT(transcript, has("Not that one"));
    CHECK_THAT(transcript, has("Well found"));
    CHECK(lastMoves(transcript).starts_with("4453"));
    CHECK(lastMoves(transcript).size() == 5);
}

TEST_CASE("A move time belongs to its game") {
    const Sandbox sandbox;
    sandbox.write("hasty.c4", textOfGame({.moveTime = std::chrono::milliseconds(1)}));
    run({"play", "--load", "hasty.c4"},
        "save same.c4\nmenu\n" + menu::TWO_HUMANS + "save new.c4\n");
    CHECK(loadGame("same.c4").moveTime.count() == 1);
    CHECK(loadGame("new.c4").moveTime == DEFAULT_MOVE_TIME);
}

TEST_CASE("A forfeited game is saved as ended, with its cause") {
    const Sandbox sandbox;
    againstColumn(7, "1 save lost.c4");
    CHECK(loadGame("lost.c4").result() == "Red wins");
    CHECK_THAT(run({"play", "--load", "lost.c4"}).out,
               has("Red wins. Black forfeits: suggestMove returned 7"));
}
