// The drill, and the game with the cards on the screen.

#include "features/learn/learner.hpp"
#include "player/board_shape.hpp"

namespace {

/// Puts off every card of the side but these, which are new.
void leaveOnly(Side side, const std::vector<const Card*>& cards, const Context& context) {
    Database::Statements statements;
    for (const Card& card : cardsOf(side)) {
        if (std::ranges::count(cards, &card) > 0) continue;
        const std::string name = card.column ? Notation().moves(card.positions[0]) : keyOf(card);
        statements.push_back({"REPLACE INTO cards VALUES (?, 7, 2000)", {name}});
    }
    databaseOf(context).write(statements);
}

Request answerAsBlack(const Scene& scene) {
    if (!scene.offers(actions::DROP)) return {scene.controls.onEnter.value()};
    for (const Card& card : cardsOf(Side::BLACK)) {
        const Board board = analysisBoard({}, card.positions[0]);
        if (board.grid() == scene.board.grid()) return dropIn(card.column.value());
        if (shapeOf(board) == shapeOf(scene.board)) return dropIn(6 - card.column.value());
    }
    throw std::logic_error("the position has no card");
}

}  // namespace

TEST_CASE("The drill teaches a new move, asks it later in the round, and then on later days") {
    const Sandbox sandbox;
    const Context context = contextIn(sandbox);
    const std::vector<Card>& cards = cardsOf(Side::BLACK);
    leaveOnly(Side::BLACK, {cards.data(), &cards[1], &cards[2]}, context);
    // A letter for each turn at the first card, for taught or asked, and a dot for any other.
    const auto roundOn = [&](int day, bool beginsWrongly) {
        std::string turns;
        Learner learner;
        learner.act = [&](const Scene& scene) {
            if (!scene.offers(actions::DROP)) return answerAsBlack(scene);
            const bool isTaught = !scene.annotation.ghosts.empty();
            turns += shapeOf(scene.board) != keyOf(cards[0]) ? '.' : isTaught ? 't' : 'a';
            return beginsWrongly && turns.size() == 1 ? dropIn(0) : answerAsBlack(scene);
        };
        CHECK(drill(Side::BLACK, day, learner, context).goesBack());
        return turns + ' ' +
               learner.seen.substr(learner.seen.rfind(' ', learner.seen.size() - 10) + 1);
    };
    const auto firstCard = [&] { return progressIn(context).schedules().at(keyOf(cards[0])); };

    CHECK(roundOn(1000, true) == "tt..a.. 0 missed.\n");
    CHECK(firstCard() == Schedule{1, 1001});
    CHECK(roundOn(1001, false) == "a.. 0 missed.\n");
    CHECK(firstCard() == Schedule{2, 1004});
    CHECK(Deck(Side::BLACK, progressIn(context), 1003).due.empty());
    CHECK(roundOn(1004, true) == "at..a 1 missed.\n");
    CHECK(firstCard() == Schedule{1, 1005});
    CHECK(roundOn(2000, false).find(' ') == 20);
    Learner idle;
    CHECK(drill(Side::BLACK, 0, idle, context).goesBack());
    CHECK(idle.seen == "Nothing is due today.\n");
}

TEST_CASE("In the drill a move is hidden until it is asked for or missed") {
    const Sandbox sandbox;
    sandbox.write("connect4/course-progress", "connect4 course 1\ncard: 0 0 3\n");
    const auto after = [](const std::string& keys) {
        return run({"learn", "openings"}, typed(keys)).out;
    };
    CHECK_THAT(after(""), has("Recall the card") && !has("The card says"));
    CHECK_THAT(after("solution"), has("The card says column 4.") && has("1 missed"));
    CHECK_THAT(after("1"), has("Not column 1.") && has("The card says column 4."));
    CHECK_THAT(after("4"), has("1 right, 0 missed") && has("comes back in 1 day"));
}

TEST_CASE("A diagram is played out with its marks, and then asked without them", "[long]") {
    const Sandbox sandbox;
    const Context context = contextIn(sandbox);
    const Card& card = *std::ranges::find_if(cardsOf(Side::RED), [](const Card& each) {
        return !each.column && !marksOf(each.diagram, analysisBoard({}, each.positions[0])).empty();
    });
    leaveOnly(Side::RED, {&card}, context);
    // For each game, whether its marks were shown at first.
    std::vector<bool> marked;
    const auto roundOn = [&](int day, std::deque<Request> first) {
        marked.clear();
        bool isNewGame = true;
        Learner learner;
        learner.act = [&](const Scene& scene) -> Request {
            if (std::exchange(isNewGame, scene.board.isOver())) {
                marked.push_back(!scene.annotation.marks.empty());
            }
            CHECK(scene.annotation.ghosts.empty() != scene.panel.news.starts_with("Not column"));
            if (scene.board.isOver()) {
                CHECK(scene.board.winner() == Side::RED);
                return {scene.controls.onEnter.value()};
            }
            if (first.empty()) return dropIn(moveOf(card.diagram, scene.board).columns.back());
            const Request request = first.front();
            first.pop_front();
            return request;
        };
        CHECK(drill(Side::RED, day, learner, context).goesBack());
        return learner.seen;
    };

    CHECK_THAT(roundOn(1000, {}), has("the smallest digit") && has("1 new, 1 right, 0 missed"));
    CHECK(marked == std::vector{true, false});
    CHECK(progressIn(context).schedules().at(keyOf(card)) == Schedule{1, 1001});

    progressIn(context).setSchedule(card, {0, 1001});
    CHECK_THAT(roundOn(1001, {Request{Action{"solution"}}}), has("1 right, 1 missed"));
    CHECK(marked == std::vector{false, false});

    progressIn(context).setSchedule(card, {0, 1002});
    const Board start = analysisBoard({}, card.positions[0]);
    const int wrong = std::ranges::min(start.legalColumns(), {}, [&](int column) {
        return std::ranges::count(moveOf(card.diagram, start).columns, column);
    });
    CHECK_THAT(roundOn(1002, {dropIn(wrong)}), has("Not column") && has("1 right, 1 missed"));
}

TEST_CASE("A move against a diagram is told what is wrong with it") {
    const auto [moves, mark, column, words, threat] =
        GENERATE(table<std::string, std::string, int, std::string, std::string>({
            {"43344233344743222271776526", ".......", 1,
             "It is under your own threat. Play column 6: it is the most central of the odd", "a3"},
            {"43344233344743222271776526", ".......", 5, "It is under Black's threat.", "e3"},
            {"545544545341233477717115", "..x....", 3,
             "It has an x. Play column 2: it is the most central of the even", ""},
            {"121252", ".......", 1, "Not column 1. Play column 2: it blocks Black's win.", "b4"},
        }));
    const Sandbox sandbox;
    std::vector<std::string> rows = rowsOf({});
    rows[2] = mark;
    Learner learner;
    std::string threats;
    learner.act = [&, wrong = column - 1](const Scene& scene) -> Request {
        if (scene.panel.news.empty()) return dropIn(wrong);
        for (const auto& each : scene.annotation.threats) threats += Notation::square(each.square);
        CHECK(scene.annotation.rings.size() == 4 * scene.annotation.threats.size());
        return {actions::QUIT};
    };
    Exercise exercise{{.moves = boardAfter(moves).moves()}, "A diagram"};
    exercise.score = [](bool /*unaided*/) { return ""; };
    playCard(exercise, {.diagram = readDiagram(rows)}, true, learner, contextIn(sandbox));
    CHECK_THAT(learner.seen, has(words));
    CHECK(threats == threat);
}

TEST_CASE("With only the cards on the screen, a learner beats the perfect player", "[long]") {
    const Sandbox sandbox;
    const Context context = contextIn(sandbox);
    Learner learner;
    learner.answers = {2, 2};
    std::vector<std::vector<int>> games;
    bool slipped = false;
    learner.act = [&](const Scene& scene) -> Request {
        if (scene.board.isOver()) {
            CHECK(scene.board.winner() == Side::RED);
            games.push_back(scene.board.moves());
            // It plays again until the defence has varied.
            const bool isLast = games.front() != games.back() || games.size() == 10;
            return {isLast ? actions::QUIT : scene.controls.onEnter.value()};
        }
        if (!std::exchange(slipped, true)) return dropIn(0);
        const bool isMove = scene.annotation.words.starts_with("The card says");
        CHECK(scene.annotation.ghosts.size() == (isMove ? 1 : 0));
        return dropIn(isMove ? scene.annotation.ghosts.at(0).square.column
                             : columnByTheRules(scene));
    };
    openOverview(learner, context);
    CHECK(games.at(0) != games.back());
    CHECK(countOf(learner.seen, "Not column") == 1);
    CHECK_THAT(learner.seen, has("You have beaten the perfect player") &&
                                 has("You had 1 move refused.") && has("No move was refused."));
    CHECK(progressIn(context).rungsWon() == 0);
    CHECK(statsWith()["games"] == 0);
}
