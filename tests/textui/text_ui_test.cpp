// Whole games in the plain view, on injected streams.

#include "player/minimax_player.hpp"
#include "player/random_player.hpp"
#include "support/answers.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "textui/game_session.hpp"
#include "textui/storage/game_file.hpp"

namespace {

/// Runs the classic game with one feature and no other.
std::string withOnly(AddFeatures feature, const std::vector<std::string>& arguments,
                     const std::string& answers) {
    WholeInput text(answers);
    std::istream in(&text);
    std::ostringstream out;
    runCommandLine(arguments, {in, out, out}, feature);
    return out.str();
}

/// The player `always:N` drops every disc in column N, counted from 1.
void addOneColumnPlayer(Registry& registry) {
    struct OneColumn final : Player {
        explicit OneColumn(int only) : column(only) {}
        int suggestMove(const Board& /*board*/) override { return column; }
        int column;
    };
    registry.playerKinds.push_back(
        {.word = "always",
         .label = "Always",
         .description = "plays one column",
         .make = [](const PlayerSpec& spec, const Engine&,
                    const SearchLimits&) { return std::make_unique<OneColumn>(spec.strength - 1); },
         .strength = {{"column", "Which column?", 1, [](const Rules&) { return 9; }}}});
}

/// A person as Red, against a computer that always plays one column, counted from 0.
std::string againstColumn(int column, const std::string& answers) {
    return withOnly(addOneColumnPlayer, {"play", "--black", "always:" + std::to_string(column + 1)},
                    typed(answers));
}

/// The action `whose` names the classes of the players whose discs are on the Board.
void addWhoseDiscs(Registry& registry) {
    struct WhoseDiscs final : GameExtension {
        void addActions(GameSession& session, Bindings& bindings) override {
            bindings.add({"whose"}, [&session] {
                for (const Side side : BOTH_SIDES) {
                    const Player* player = session.game().board().player(side);
                    if (dynamic_cast<const HumanPlayer*>(player))
                        session.view().say("a HumanPlayer");
                    if (dynamic_cast<const RandomPlayer*>(player))
                        session.view().say("a RandomPlayer");
                    if (dynamic_cast<const MinimaxPlayer*>(player))
                        session.view().say("a MinimaxPlayer");
                }
            });
        }
    };
    registry.gameExtensions.emplace_back([] { return std::make_unique<WhoseDiscs>(); });
}

}  // namespace

TEST_CASE("Two people play from the menu to a marked win") {
    const Output game = run({}, menu::TWO_HUMANS + typed("1 1 2 2 4 4 5 5 3"));
    CHECK(game.status == 0);
    CHECK_THAT(game.out, has("|B|B| |B|B| | |\n+-+-+-+-+-+-+-+\n|r|r|r|r|r| | |\n+-+-+-+-+-+-+-+\n"
                             " 1 2 3 4 5 6 7\nPlayer 1 wins\nRed wins!\nMoves: 112244553\n"));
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
}

TEST_CASE("A fresh seed is shown, and replays the game") {
    const std::string first = run({}, "2\n1\n\n\n1\n2\n3\n").out;
    const std::size_t at = first.find("number [") + 8;
    const std::string seed = first.substr(at, first.find(']', at) - at);
    CHECK(lastMoves(run({"play", "--black", "random:" + seed}, typed("1 2 3")).out) ==
          lastMoves(first));
}

TEST_CASE("A wrong answer gets one message and the same question") {
    for (const std::string& wrong :
         std::vector<std::string>{"x", "z", "\xFF", "8", "0", "-1", "", "4 5",
                                  "99999999999999999999999", "\x1b[2J", std::string(100000, '4')}) {
        const Output game = run({"play"}, "4\n" + wrong + "\n5\n");
        CHECK(countOf(game.out, "Sorry") == 1);
        CHECK(lastMoves(game.out) == "45");
        CHECK(countOf(game.out, "\x1b") == 0);
        CHECK(game.out.size() < 2000);
    }
    const Output full = run({"play", "--moves", "111111"}, typed("1 2"));
    CHECK_THAT(full.out, has("column 1 is full"));
    CHECK_THAT(full.out, has("Red plays 2"));
    CHECK(countOf(run({}, typed("10 2 x 2 0 43 3 7 1")).out, "Sorry") == 5);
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
    const std::string transcript = againstColumn(6, "1 1 1 1 undo 1 again 1 2 1");
    CHECK_THAT(transcript, has("You: 1, Computer: 0"));
    CHECK_THAT(transcript, has("Red wins!\nMoves: 7172717\n") && has("You: 1, Computer: 1"));
}

TEST_CASE("A finished or paused game can be left") {
    CHECK_THAT(run({"play", "--moves", "1212121"}, typed("quit again")).out, !has("Red to move"));
    CHECK_THAT(run({"play", "--moves", "1212121"}, "menu\n").out, has("What would you like"));
    CHECK_THAT(againstColumn(6, "1 back menu"), has("Moves: 1\n") && has("What would you like"));
}

TEST_CASE("A computer that returns an illegal column forfeits") {
    CHECK_THAT(againstColumn(7, "1"), has("\nRed wins. Black forfeits: suggestMove returned 7"));
}

TEST_CASE("Columns may count from zero") {
    const Output game = run({"play", "--zero-based", "--moves", "33"}, typed("0 7"));
    CHECK(lastMoves(game.out) == "330");
    CHECK_THAT(game.out, has(" 0 1 2 3 4 5 6\n"));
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
    CHECK_THAT(loadGame("lost.c4").forfeit, has("suggestMove returned 7"));
}

TEST_CASE("The manual's piped example plays minimax at depth 6") {
    CHECK_THAT(run({}, "2\n2\n6\n1\n4\n4\n").out, has("Minimax, depth 6") && has("Moves: 4444"));
}

TEST_CASE("The Board holds the real players") {
    CHECK_THAT(withOnly(addWhoseDiscs, {"play", "--black", "minimax:2"}, typed("4 whose")),
               has("a HumanPlayer\na MinimaxPlayer\n"));
    CHECK_THAT(withOnly(addWhoseDiscs, {"play", "--red", "random:1"}, typed("whose")),
               has("a RandomPlayer\na HumanPlayer\n"));
}

TEST_CASE("A feature's kind of player is in the menu and in the help") {
    CHECK(lastMoves(withOnly(addOneColumnPlayer, {}, typed("2 6 3 1 4 4"))) == "4343");
    CHECK_THAT(withOnly(addOneColumnPlayer, {"play", "--help"}, ""), has("always:COLUMN"));
}

TEST_CASE("A resignation is a loss, and stays one while the game is looked through") {
    CHECK_THAT(againstColumn(6, "1 resign n 2"), has("Moves: 1727") && !has("resigned"));
    CHECK_THAT(againstColumn(6, "1 resign y"),
               has("Black wins! Red resigned.") && has("Computer: 1"));
    const std::string again = againstColumn(6, "1 resign y back forward 2");
    CHECK(lastMoves(again) == "17");
    CHECK_THAT(again, !has("Computer: 2"));
}

TEST_CASE("The naive referee accepts a game that is played like people") {
    const GameRecord game{.moves = playLikePeople({}, 2, Dice(22, 0)).moves()};
    const NaiveGame naive(game.rules, game.moves);
    CHECK(naive.isOver());
    CHECK(naive.winner() == (game.winner() ? game.result().front() : '.'));
}
