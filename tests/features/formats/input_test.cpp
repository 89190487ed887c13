// Where input comes from: a conversation, a file of many games, a flag or a paste.

#include <deque>
#include <streambuf>
#include <string>
#include <vector>

#include "lists.hpp"
#include "support/answers.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"
#include "support/tmux.hpp"

namespace {

/// A program that sends one piece at a time, and notes what has been answered when more is wanted.
class Conversation : public std::streambuf {
public:
    explicit Conversation(std::deque<std::string> pieces) : pieces_(std::move(pieces)) {}

    std::ostringstream answers;
    std::vector<int> answeredAfterEach;

private:
    int_type underflow() override {
        if (!sent_.empty()) answeredAfterEach.push_back(countOf(answers.str(), "\n"));
        sent_ = pieces_.empty() ? "" : pieces_.front();
        if (pieces_.empty()) return traits_type::eof();
        pieces_.pop_front();
        setg(sent_.data(), sent_.data(), sent_.data() + sent_.size());
        return traits_type::to_int_type(sent_[0]);
    }

    std::deque<std::string> pieces_;
    std::string sent_;
};

void talk(Conversation& conversation) {
    std::istream in(&conversation);
    std::ostringstream err;
    listInto({in, conversation.answers, err});
}

Games gamesIn(const std::string& text) {
    std::istringstream in(text);
    std::ostringstream out;
    return readGames({}, {}, {in, out, out});
}

std::vector<std::string> movesOfGames(const std::string& text) {
    std::vector<std::string> all;
    for (const auto& [number, game] : gamesIn(text))
        all.push_back(Notation().moves(game.record.moves));
    return all;
}

const std::string TWO_GAMES =
    "[Red \"Ann\"]\n[Yellow \"Bo: 2\"]\n[Result \"1-0\"]\n\n1. d1 d2 2. e1 e2 3. f1 f2\n4. c1 "
    "1-0\n\n"
    "[Red \"Bo\"]\n[Yellow \"?\"]\n\n1. g1 g2 *\n";

}  // namespace

TEST_CASE("A program gets each answer before it sends the next position") {
    const std::deque<std::string> pieces{"4453\n",
                                         "1234567\n",
                                         "1111111\n",
                                         "oops\n",
                                         "0011\n",
                                         "1122112\n",
                                         "[4, 4]\n",
                                         FLAT + '\n',
                                         "7/7/7/7/7/3r3 y\n",
                                         "{\"moves\":\n 44}\n",
                                         "1. d1 d2 *\n",
                                         "1. d1\n\n",
                                         DIGITS + '\n',
                                         LETTERS + "O to move\n",
                                         "[" + drawnWith({"0", "1", "2"}, "[", " ", "]\n") + "]\n",
                                         "id,position\n1,44\n",
                                         "2,445\n"};
    Conversation conversation(pieces);
    talk(conversation);
    REQUIRE(conversation.answeredAfterEach.size() == pieces.size());
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        INFO(pieces[i]);
        CHECK(conversation.answeredAfterEach[i] == static_cast<int>(i + 1));
    }
}

TEST_CASE("An input that comes a byte at a time is read as it is when it comes at once") {
    const std::string text =
        "Puzzle 1\n" + times(5, "0000000\n") + "0001200\n2\n4\n1. d1 d2\n2. e1\n" + LETTERS;
    std::deque<std::string> bytes;
    for (const char byte : text) bytes.emplace_back(1, byte);
    Conversation conversation(bytes);
    talk(conversation);
    CHECK(conversation.answers.str() == "54\n4\n445\n44536\n");
    CHECK(listOf(text).out == "54 4 445 44536");
}

TEST_CASE("Every form that can hold many games gives them all") {
    using Texts = std::vector<std::string>;
    const Texts both{"4455663", "77"};
    CHECK(movesOfGames(TWO_GAMES) == both);
    CHECK(movesOfGames("4455663\n77\n") == both);
    CHECK(movesOfGames("1. d1 d2 2. e1 e2 3. f1 f2 4. c1 1-0\n1. g1 g2\n") == both);
    CHECK(movesOfGames("name,moves\nA,4455663\nB,77\n") == both);
    CHECK(movesOfGames(R"([{"moves": "4455663"}, {"moves": [7, 7]}])") == both);
    CHECK(movesOfGames("4\n4\n\n5\n") == Texts{"445"});
    CHECK_THROWS_WITH(movesOfGames("44\n48\n"), has("line 2: "));

    const Games games = gamesIn(TWO_GAMES);
    CHECK(games.at(1).record.players[0].name == "Ann");
    CHECK(games.at(1).record.players[1].name == "Bo_ 2");
    CHECK(games.at(2).record.players[1].name.empty());
}

TEST_CASE("play and load choose one game of many") {
    const Sandbox sandbox;
    sandbox.write("two.pgn", TWO_GAMES);
    CHECK(lastMoves(run({"play", "--load", "two.pgn", "--game", "2"}).out) == "77");
    CHECK_THAT(run({"play", "--load", "two.pgn"}).out, has("the first of 2 games"));
    CHECK_THAT(run({"play", "--load", "two.pgn", "--game", "3"}).err, has("no game 3"));
    CHECK(lastMoves(run({"play"}, "load two.pgn\n2\n").out) == "77");
}

TEST_CASE("What play prints reads back, with the moves that were played") {
    const std::string printed = run({"play", "--moves", "36445"}).out;
    CHECK(movesOf(readText(printed, {}).board) == movesOf(boardAfter("36445")));
    CHECK_THROWS_WITH(readText(LETTERS + "Moves: 44", {}), has("different positions"));
}

TEST_CASE("Counting from zero means the same by every route") {
    const Sandbox sandbox;
    sandbox.write("z.txt", "3344\n");
    for (const char* flag : {"--load", "--moves"})
        CHECK(lastMoves(run({"play", flag, "z.txt", "--zero-based"}).out) == "3344");
    CHECK(lastMoves(run({"play", "--load", "-", "--zero-based"}, "3344").out) == "3344");
}

TEST_CASE("Where one game is expected, a number after its moves is not dropped") {
    const Output played = run({"play", "--moves", "4455 3"});
    CHECK(played.status == 1);
    CHECK_THAT(played.err, has("could be a score or more moves"));
    CHECK_THAT(listOf("4455 3").err, has("is read as a score"));
}

TEST_CASE("A position can be pasted into a game") {
    CHECK(lastMoves(run({"play"}, "1\npaste\n" + LETTERS + "\n7\n").out) == "445367");
    const Tmux terminal;
    terminal.write("board", DIGITS);
    terminal.enter(CONNECT4_BINARY " play");
    terminal.waitFor("Red to move");
    terminal.tmux("load-buffer board");
    terminal.tmux("paste-buffer -p");
    terminal.waitFor("Black to move");
    terminal.press("q");
    terminal.waitFor("Moves: 44536");
}
