#include <map>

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

const std::string BOOK_ROOT = "464464644366333313";

std::optional<int> lookUp(const Book& book, const Board& board) {
    return book.find(positionOf(StandardGeometry{}, board));
}

bool hasLine(Bits64 discs) {
    return std::ranges::any_of(std::array{1, 7, 8, 9}, [&](int step) {
        return lineStarts(StandardGeometry{}, discs, step) != 0;
    });
}

}  // namespace

TEST_CASE("The book has the published results", "[long]") {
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
    CHECK(embedded::openingBook().size() <= 24000000);
}

TEST_CASE("The book changes no score") {
    CHECK(Book::builtIn().minEmpties() == 42 - 14);
    Dice dice(14, 0);
    const Engine with({.hashMegabytes = 16});
    const Engine without({.hashMegabytes = 16, .useBook = false});
    for (int round = 0; round < 6; ++round) {
        const Board board = quietPosition({}, 29 - round % 3, dice);
        REQUIRE(with.solve(board) == without.solve(board));
    }
    CHECK(with.nodes() < without.nodes());
    CHECK(with.solve(boardAfter("226744515337")) == 7);
}

TEST_CASE("A build on two threads, once resumed, searches nothing twice and gives the same book") {
    const Sandbox sandbox;
    const std::vector<std::string> build{"book",    "build",     "book", "--from",
                                         BOOK_ROOT, "--discs",   "21",   "--hash",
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

TEST_CASE("A static function gives each key its value, in little more than the values' bits") {
    Dice dice(3, 0);
    for (const int count : {0, 1, 63, 64, 2048, 20000}) {
        std::vector<StaticFunction::Entry> entries;
        entries.reserve(count);
        for (int i = 0; i < count; ++i) {
            entries.push_back(
                {static_cast<Bits64>(i) << 8, static_cast<std::uint8_t>(dice.below(27))});
        }
        const std::string bytes = StaticFunction::encode(entries);
        std::string_view rest = bytes;
        const StaticFunction function(rest);
        CHECK(rest.empty());
        CHECK(std::ranges::all_of(entries,
                                  [&](auto each) { return function(each.key) == each.value; }));
        CHECK(bytes.size() < 200 + count * 5.5 / 8);
    }
}

TEST_CASE("A book answers just the boards that a game reaches from its start, and rightly") {
    const Sandbox sandbox;
    const std::string start = BOOK_ROOT;
    REQUIRE(
        run({"book", "build", "book", "--from", start, "--discs", "23", "--hash", "8"}).status ==
        0);
    const std::string bytes = contentsOf("book");
    const Book book(bytes);

    std::map<Bits64, Board> reached;
    const auto visit = [&](const auto& self, const Board& board) -> void {
        const Bits64 key =
            symmetricKeyOf(StandardGeometry{}, positionOf(StandardGeometry{}, board));
        if (board.isOver() || board.discCount() > 23 || !reached.emplace(key, board).second) return;
        for (const int column : board.legalColumns()) self(self, board.after(column));
    };
    visit(visit, boardAfter(start));

    const Engine withoutBook({.hashMegabytes = 8, .useBook = false});
    int unreached = 0;
    for (const auto& [key, board] : reached) {
        REQUIRE(lookUp(book, board) == withoutBook.solve(board));
        // Swapping the colours of two discs gives a board that may or may not be in the book.
        for (int low = 0; low < 56; ++low) {
            Position<Bits64> other = positionOfKey(key);
            const Bits64 pair = Bits64{3} << low;
            if ((other.occupied & pair) != pair || countBits(other.mover & pair) != 1) continue;
            other.mover ^= pair;
            if (reached.contains(symmetricKeyOf(StandardGeometry{}, other))) continue;
            if (hasLine(other.mover) || hasLine(other.opponent())) continue;
            REQUIRE_FALSE(book.find(other));
            ++unreached;
        }
    }
    CHECK(unreached > 1000);
}

TEST_CASE("A book of each format opens, and a damaged or newer one is refused") {
    const std::string bytes = contentsOf(DATA / "formats" / GENERATE("book-1.bin", "book-2.bin"));
    const Board root = boardAfter(BOOK_ROOT);
    CHECK(lookUp(Book(bytes), root) == Engine({.useBook = false}).solve(root));
    for (std::size_t length = Book::MAGIC.size() + 2; length < bytes.size(); ++length) {
        CHECK_THROWS_WITH(Book(bytes.substr(0, length)), has("cut short"));
    }
    CHECK_THROWS_WITH(Book(bytes + '\1'), has("after its last entry"));
    CHECK_THROWS_WITH(Book("connect4 book 3\n"), has("newer"));
}

TEST_CASE("What the book implies for a position beyond it holds, and is sometimes the score") {
    Dice dice(47, 0);
    const Engine withoutBook({.hashMegabytes = 16, .useBook = false});
    int tight = 0;
    for (int round = 0; round < rounds(20, 2000); ++round) {
        const Board board = quietPosition({}, Book::builtIn().minEmpties() - 1, dice);
        const auto least =
            search::Book::builtIn().leastScore(positionOf(search::StandardGeometry{}, board));
        REQUIRE(least);
        const int score = withoutBook.solveWithin(board, *least - 1, *least + 1).value();
        REQUIRE(score >= *least);
        tight += score == *least ? 1 : 0;
    }
    CHECK(tight > 0);
}

TEST_CASE("book build resumes from a journal that was cut off") {
    const Sandbox sandbox;
    const std::string journal = contentsOf(DATA / "formats/journal-1");
    sandbox.write("book.journal", journal.substr(0, journal.size() - 3));
    const Output built = run({"book", "build", "book", "--from", BOOK_ROOT, "--discs", "20"});
    CHECK_THAT(built.err, has("Resuming with " + std::to_string(countOf(journal, "\n") - 2)));
    CHECK(contentsOf("book") == contentsOf(DATA / "formats/book-2.bin"));
    CHECK_THAT(run({"book", "verify", "book", "--discs", "20", "--sample", "3"}).out,
               has("; 0 positions missing or inconsistent; 0 of 3 solved again differ"));
    CHECK(run({"book", "verify", "book", "--discs", "21"}).status == 1);
    CHECK_THAT(run({"book", "verify", "book"}).err, has("starts at 18 discs"));
    CHECK(run({"book", "verify", "--discs", "2", "--sample", "1"}).status == 0);
}

TEST_CASE("book build replaces a book, and no other file") {
    const Sandbox sandbox;
    const auto build = [](const std::string& file) {
        return run({"book", "build", file, "--from", BOOK_ROOT, "--discs", "20"});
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

    sandbox.write("book", contentsOf(DATA / "formats/book-1.bin"));
    CHECK(build("book").status == 0);
    CHECK(contentsOf("book") == contentsOf(DATA / "formats/book-2.bin"));

    sandbox.write("other.journal", "my diary\n");
    CHECK(build("other").status == 1);
    CHECK(contentsOf("other.journal") == "my diary\n");
}

TEST_CASE("book build refuses to start from a finished game") {
    const Sandbox sandbox;
    CHECK_THAT(run({"book", "build", "book", "--from", "1212121"}).err, has("Red has won"));
    CHECK_FALSE(fs::exists("book"));
}
