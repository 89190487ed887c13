#include <fstream>
#include <map>
#include <sstream>

#include "player/search/book.hpp"
#include "player/search/engine.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

namespace connect4::embedded {
std::string_view openingBook();
}  // namespace connect4::embedded

using namespace connect4::search;

namespace {

const std::string BOOK_ROOT = "444444333355";

std::optional<int> lookUp(const Book& book, const Board& board) {
    return book.find(positionOf(StandardGeometry{}, board));
}

}  // namespace

TEST_CASE("The book has the published results") {
    // All, Red wins, draw, Red loses, already over (Markus Böck, Connect4-Strong-Solver).
    const Output verified = run({"book", "verify", "--discs", "10", "--sample", "0"});
    CHECK(verified.status == 0);
    CHECK_THAT(verified.out, has(R"(
    1        7         1       2          4             0
    2       49        27      12         10             0
    3      238        35      58        145             0
    4     1120       690     200        230             0
    5     4263      1080     697       2486             0
    6    16422     10889    1943       3590             0
    7    54859     17507    5944      31408           728
    8   184275    124624   14676      44975          1892
    9   558186    197749   42896     317541         19412
   10  1662623   1122696   97532     442395         44225
)"));
    CHECK(embedded::openingBook().size() <= 4000000);
}

TEST_CASE("The book changes no score") {
    Dice dice(14, 0);
    const Engine with({.hashMegabytes = 16});
    const Engine without({.hashMegabytes = 16, .useBook = false});
    for (int round = 0; round < 6; ++round) {
        const Board board = quietPosition({}, 32 - round % 3, dice);
        REQUIRE(with.solve(board) == without.solve(board));
    }
    CHECK(with.nodes() < without.nodes());
    CHECK(with.solve(boardAfter("226744515337")) == 7);
}

TEST_CASE("A build on two threads, once resumed, searches nothing twice and gives the same book") {
    const Sandbox sandbox;
    const std::vector<std::string> build{"book",    "build",     "book",    "--from", BOOK_ROOT,
                                         "--discs", "14",        "--extra", "3",      "--hash",
                                         "8",       "--threads", "2"};
    REQUIRE(run(build).status == 0);
    const std::string book = contentsOf("book");
    const std::string journal = contentsOf("book.journal");

    fs::remove("book");
    REQUIRE(run(build).status == 0);
    CHECK((contentsOf("book") == book));
    CHECK(contentsOf("book.journal") == journal);

    const Board root = boardAfter(BOOK_ROOT);
    CHECK(lookUp(Book(book), root) == Engine({.useBook = false}).solve(root));
}

TEST_CASE("A book finds each of its entries, and no other position") {
    Dice dice(3, 0);
    std::map<Bits64, Position<Bits64>> positions;
    while (positions.size() < 1500) {
        const auto position = positionOf(StandardGeometry{}, quietPosition({}, 37, dice));
        positions[symmetricKeyOf(StandardGeometry{}, position)] = position;
    }
    for (const int percent : {0, 1, 50, 100}) {
        Book::Scores scores;
        for (const auto& [key, position] : positions) {
            if (dice.below(100) < percent) scores[key] = dice.below(37) - 18;
        }
        const std::string bytes = Book::encode(scores);
        const Book book(bytes);
        Book::Scores found;
        for (const auto& [key, position] : positions) {
            if (const auto score = book.find(position)) found[key] = *score;
        }
        CHECK(found == scores);
        CHECK(book.size() == scores.size());
    }
}

TEST_CASE("A book of format 1 opens, and a damaged or newer one is refused") {
    std::ostringstream sample;
    sample << std::ifstream(CONNECT4_TEST_DATA "/formats/book-1.bin", std::ios::binary).rdbuf();
    const std::string bytes = sample.str();
    const Board root = boardAfter(BOOK_ROOT);
    CHECK(lookUp(Book(bytes), root) == Engine({.useBook = false}).solve(root));
    CHECK_THROWS_WITH(Book(bytes.substr(0, bytes.size() - 1)), has("cut short"));
    CHECK_THROWS_WITH(Book(bytes + '\1'), has("after its last entry"));
    CHECK_THROWS_WITH(Book(bytes + '\x80'), has("after its last entry"));
    CHECK_THROWS_WITH(Book(bytes + std::string(10, '\x80')), has("damaged"));
    CHECK_THROWS_WITH(Book("connect4 book 2\n"), has("newer"));
}

TEST_CASE("What the book implies for a position beyond it holds, and is sometimes the score") {
    Dice dice(47, 0);
    const Engine withoutBook({.hashMegabytes = 16, .useBook = false});
    int tight = 0;
    for (int round = 0; round < rounds(20, 2000);) {
        const Board board = quietPosition({}, 31, dice);
        const auto least =
            search::Book::builtIn().leastScore(positionOf(search::StandardGeometry{}, board));
        REQUIRE(least);
        if (std::abs(*least) < rounds(9, 0)) continue;  // the others take long to solve
        const int score = withoutBook.solveWithin(board, *least - 1, *least + 1).value();
        REQUIRE(score >= *least);
        tight += score == *least ? 1 : 0;
        ++round;
    }
    CHECK(tight > 0);
}

TEST_CASE("book build resumes from a journal that was cut off") {
    const Sandbox sandbox;
    const std::string journal = contentsOf(DATA / "formats/journal-1");
    sandbox.write("book.journal", journal.substr(0, journal.size() - 3));
    const Output built = run({"book", "build", "book", "--from", "444444333355", "--discs", "13"});
    CHECK_THAT(built.err, has("Resuming with 3 positions"));
    CHECK(contentsOf("book") == contentsOf(DATA / "formats/book-1.bin"));
    // No random game reaches this small book, so no entry may be called wrong.
    const Output partial = run({"book", "verify", "book", "--discs", "2", "--sample", "3"});
    CHECK(partial.status == 1);
    CHECK_THAT(partial.out,
               has("56 positions missing or inconsistent; 0 of 0 solved again differ"));
    CHECK(run({"book", "verify", "--discs", "2", "--sample", "1"}).status == 0);
}

TEST_CASE("book build replaces a book, and no other file") {
    const Sandbox sandbox;
    const auto build = [](const std::string& file) {
        return run({"book", "build", file, "--from", "444444333355", "--discs", "13"});
    };
    for (const std::string text :
         {"my notes\n", "x", "connect4 game 4\n", "connect4 bookmarks\n"}) {
        sandbox.write("notes.txt", text);
        const Output refused = build("notes.txt");
        CHECK(refused.status == 1);
        CHECK_THAT(refused.err, has("notes.txt exists and is not an opening book"));
        CHECK(contentsOf("notes.txt") == text);
        CHECK_FALSE(fs::exists("notes.txt.journal"));
    }
    CHECK_THAT(build(".").err, has("not an opening book"));

    sandbox.write("book", Book::encode({}));
    CHECK(build("book").status == 0);
    CHECK(contentsOf("book") == contentsOf(DATA / "formats/book-1.bin"));

    sandbox.write("other.journal", "my diary\n");
    CHECK(build("other").status == 1);
    CHECK(contentsOf("other.journal") == "my diary\n");
}

TEST_CASE("book build refuses to start from a finished game") {
    const Sandbox sandbox;
    CHECK_THAT(run({"book", "build", "book", "--from", "1212121"}).err, has("Red has won"));
    CHECK_FALSE(fs::exists("book"));
}
