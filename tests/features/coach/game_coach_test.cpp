// The coach's help during and after a game, in the plain view.

#include "support/answers.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "textui/storage/game_file.hpp"

TEST_CASE("The first hint nudges and the second gives the move") {
    const std::string once = run({"play", "--moves", "4455"}, "hint\n").out;
    CHECK_THAT(once, has("two threats") && !has("column 3"));
    const std::string twice = run({"play", "--moves", "4455"}, typed("hint hint")).out;
    CHECK_THAT(twice, has("column 3, which makes two threats at once, in columns 2 and 6"));
    CHECK_THAT(twice, has("|[*]|(R)|[R]|[R]|[*]|") && has("Red in column 3"));
}

TEST_CASE("Where a hint is a quick estimate, it offers more thought once") {
    const std::string transcript =
        run({"play", "--columns", "12", "--rows", "9", "--movetime", "50"}, typed("hint hint hint"))
            .out;
    CHECK(countOf(transcript, "Hint: column") == 2);
    CHECK(countOf(transcript, "Ask again for more thought") == 1);
}

TEST_CASE("The analysis stays on between moves") {
    const std::string transcript = run({"play"}, typed("analysis 4 analysis 4")).out;
    CHECK_THAT(transcript, has("> column 4: Red wins in 21 moves"));
    CHECK(countOf(transcript, "column 7:") == 2);
}

TEST_CASE("Each kind of help is kept with the game") {
    using connect4::Help;
    const Sandbox sandbox;
    const auto helpAfter = [](const std::string& answers) {
        std::filesystem::remove("game.c4");
        run({"play", "--black", "random:1"}, typed(answers) + "save game.c4\n");
        return connect4::loadGame("game.c4").help;
    };
    CHECK(helpAfter("4").empty());
    CHECK(helpAfter("hint") == std::set{Help::HINT});
    CHECK(helpAfter("analysis") == std::set{Help::ANALYSIS});
    CHECK(helpAfter("explore done") == std::set{Help::ANALYSIS});
    CHECK(helpAfter("1 resign y review retry").contains(Help::RETRY));
}

TEST_CASE("After a review, the person retries the deciding move and plays on") {
    const std::string transcript =
        run({"play", "--moves", "4455663"}, typed("review retry 1 undo 3")).out;
    CHECK_THAT(transcript, has("  4. Black 5  blunder: threw away a win"));
    CHECK_THAT(transcript, has("This move decided the game.\nMove 4: Black played column 5"));
    CHECK_THAT(transcript, has("Black played column 5 here"));
    CHECK(lastMoves(transcript).starts_with("4453"));
    CHECK(lastMoves(transcript).size() == 5);
}

TEST_CASE("A game ends with a summary, and Enter reviews a loss, a resignation or an old game") {
    const Sandbox sandbox;
    const std::string resigned =
        atTerminal({"play", "--black", "minimax:2"}, "1\nresign\ny\n\n").out;
    CHECK_THAT(resigned, has("% accurate") &&
                             has("Move 1 of the game, yours, is the one to learn from") &&
                             has("Key moment 1"));
    CHECK_THAT(atTerminal({"play", "--moves", "4455663"}, "\n").out, has("Key moment 1"));
    CHECK_THAT(atTerminal({"play", "--moves", "121212", "--black", "minimax:2"}, "1\n\n").out,
               !has("Review"));
}

TEST_CASE("The summary blames nobody for the moves that a game started from") {
    const Sandbox sandbox;
    const std::string transcript =
        atTerminal({"play", "--moves", "141515", "--black", "level:5:1"}, "1\n").out;
    CHECK_THAT(transcript, has("100% accurate, with no mistake") && !has("to learn from"));
}
