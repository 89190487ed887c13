#include "features/learn/cards.hpp"

#include <set>

#include "features/learn/learner.hpp"
#include "player/board_shape.hpp"
#include "player/search/levels.hpp"

namespace {

std::vector<const Card*> redsCardsInOrder() {
    std::vector<const Card*> cards;
    for (const Card& card : cardsOf(Side::RED)) cards.push_back(&card);
    putLikeliestFirst(cards);
    return cards;
}

}  // namespace

TEST_CASE("The solver confirms each of Black's openings, and they meet every first move") {
    const Engine engine({.hashMegabytes = 8});
    std::map<std::string, int> results;
    for (const Card& card : cardsOf(Side::BLACK)) {
        const Board board = analysisBoard({}, card.positions.at(0));
        CAPTURE(movesOf(board));
        const int best = engine.solve(board).value();
        const int score = -engine.solve(board.after(card.column.value())).value();
        CHECK(board.sideToMove() == Side::BLACK);
        CHECK((best < 0 ? score == best : outcomeOf(score) == outcomeOf(best)));
        CHECK(results.emplace(keyOf(card), outcomeOf(score)).second);
    }
    // The values of the first moves, as James Allen and Victor Allis found them in 1988.
    const std::vector<int> forBlack{1, 1, 0, -1, 0, 1, 1};
    for (int column = 0; column < 7; ++column) {
        CHECK(results.at(shapeOf(analysisBoard().after(column))) == forBlack[column]);
    }
}

TEST_CASE("The openings of the last release can still be read") {
    const std::vector<Card> cards = readOpenings(contentsOf(DATA / "formats/openings-1"));
    REQUIRE(cards.size() == 4);
    CHECK(cards[1].positions.front() == std::vector{3, 2});
    CHECK(cards[1].column == 5);
}

TEST_CASE("Right answers put a card off for longer and longer") {
    Schedule schedule;
    std::vector<int> waits;
    for (int today = 100; waits.size() < 8; today = schedule.due) {
        schedule = afterRightAnswer(schedule, today);
        waits.push_back(schedule.due - today);
    }
    CHECK(waits == std::vector{1, 3, 7, 16, 35, 80, 180, 180});
    CHECK(afterRightAnswer(schedule, schedule.due - 1) == schedule);
}

TEST_CASE("Progress follows a move's position and a diagram's marks, either way round") {
    const Sandbox sandbox;
    const Context context = contextIn(sandbox);
    Progress progress(context);
    progress.setSchedule({{{3, 2, 5, 3}}, 1}, {1, 10});
    progress.setSchedule({{{1, 4, 3, 3}}, 5}, {2, 20});
    const Diagram diagram =
        readDiagram({".......", "x......", ".......", "..1....", ".......", "......."});
    progress.setSchedule({{{3, 3}}, std::nullopt, diagram}, {3, 30});

    const auto schedules = progress.schedules();
    CHECK(schedules.size() == 2);
    CHECK(schedules.at(keyOf({{{5, 2, 3, 3}}, 0})) == Schedule{2, 20});
    CHECK(schedules.at(keyOf({{{3, 0}}, std::nullopt, diagram.mirrored()})) == Schedule{3, 30});
}

TEST_CASE("Progress that the last release stored stays with the positions that remain") {
    const Sandbox sandbox;
    fs::copy(DATA / "state-9fa5d73", sandbox.state());
    // One of Black's openings in mirror image, and a position that has no card.
    sandbox.write("connect4/course-progress",
                  contentsOf("connect4/course-progress") + "card: 3 20900 7\ncard: 1 20800 1111\n");
    const Context context = contextIn(sandbox);
    const Deck red(Side::RED, Progress(context), 20817);
    REQUIRE(red.learned.size() == 1);
    CHECK((*red.learned.begin())->positions.front().empty());
    CHECK(std::ranges::count(red.due, *red.learned.begin()) == 1);
    const Deck black(Side::BLACK, Progress(context), 20817);
    REQUIRE(black.learned.size() == 1);
    CHECK((*black.learned.begin())->positions.front() == std::vector{0});
    CHECK(black.due.empty());
}

TEST_CASE("The likeliest cards come first, and win the share of games that is claimed", "[long]") {
    const std::vector<const Card*> cards = redsCardsInOrder();
    CHECK(cards.front()->positions.front().empty());
    CHECK(percentWonWith({cards.front()}) == 0);
    CHECK(percentWonWith({cards.begin(), cards.end()}) == 100);

    const auto tenth = std::ssize(cards) / 10;
    const std::set<const Card*> first(cards.begin(), cards.begin() + tenth);
    CHECK(percentWonWith(first) > percentWonWith({cards.begin() + tenth, cards.end()}));

    // The same share, from whole games with other seeds.
    const Engine engine({.hashMegabytes = 1});
    const int games = 100;
    int won = 0;
    for (int game = 0; game < games; ++game) {
        Board board = analysisBoard();
        while (!board.isOver()) {
            const std::optional<CardInPlay> card = Strategy::builtIn().cardFor(board);
            if (card && !first.contains(&cardsOf(Side::RED).at(card->index))) break;
            board.drop(board.sideToMove() == Side::RED
                           ? strategyMoves(board).front()
                           : chooseAtLevel(4 + game % 2 * 2, game, board, engine, {}).column);
        }
        if (board.winner() == Side::RED) ++won;
    }
    CHECK(std::abs(won - percentWonWith(first)) <= 18);
}

TEST_CASE("The strategy's JSON has a line for each card, and ends with its size", "[long]") {
    const Sandbox sandbox;
    sandbox.write("connect4/course-progress", "connect4 course 1\ncard: 2 0 start\n");
    const std::string out = run({"learn", "strategy", "--json"}).out;
    std::vector<Json> lines;
    for (const std::string_view line : split(out, "\n")) lines.push_back(Json::parse(line));
    const Json last = lines.back();
    lines.pop_back();
    CHECK(lines.front() == Json{{"positions", Json::array({"start"})},
                                {"column", 4},
                                {"diagram", nullptr},
                                {"learned", true}});
    std::vector<double> marks;
    for (const Json& line : lines) {
        if (line["diagram"].is_null()) continue;
        marks.push_back(42 - static_cast<double>(countOf(line["diagram"].dump(), ".")));
    }
    const double median = last["median_marks"];
    CHECK(last["learned"] == 1);
    CHECK(last["diagrams"] == marks.size());
    CHECK(last["moves"] == cardsOf(Side::RED).size() - marks.size());
    CHECK(2 * std::ranges::count_if(marks, [&](double each) { return each < median; }) <=
          std::ssize(marks));
    CHECK(2 * std::ranges::count_if(marks, [&](double each) { return each > median; }) <=
          std::ssize(marks));
}
