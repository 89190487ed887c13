#include <ranges>
#include <set>

#include "features/coach/hints.hpp"
#include "features/learn/learner.hpp"
#include "features/learn/openings/browser.hpp"
#include "features/learn/openings/drill.hpp"

namespace {

Request answerOrNext(const Scene& scene) {
    if (!scene.offers(actions::DROP)) return {scene.controls.onEnter.value()};
    return dropIn(Repertoire::builtIn().find(scene.board).value().answer);
}

}  // namespace

TEST_CASE("Right answers put a position off for longer and longer, and a miss starts again") {
    Card card;
    std::vector<int> waits;
    for (int today = 100; waits.size() < 8; today = card.due) {
        card = cardAfter(card, true, today);
        waits.push_back(card.due - today);
    }
    CHECK(waits == std::vector{1, 3, 7, 16, 35, 80, 180, 180});
    CHECK(cardAfter(card, true, card.due - 1) == card);
    CHECK(cardAfter(card, false, 900) == Card{0, 900});
}

TEST_CASE("A missed opening comes back in the round, and the others on later days") {
    const Sandbox sandbox;
    const Context context{.stateFolder = sandbox.state()};
    const auto askedOn = [&](int day, bool missesTheFirst) {
        std::vector<std::vector<int>> asked;
        Learner learner;
        learner.answers = {DRILL_AS_RED};
        learner.act = [&](const Scene& scene) -> Request {
            if (scene.offers(Command::DROP)) asked.push_back(scene.board.moves());
            if (missesTheFirst && asked.size() == 1 && !scene.onEnter) return {Command::DROP, 0};
            return answerOrNext(scene);
        };
        orInterruption([&] { return studyOpeningsOn([&] { return day; }, learner, context); });
        CHECK_THAT(learner.seen, has("The round is over"));
        return asked;
    };
    const auto firstCard = [&] { return CourseProgress::storedIn(sandbox.state()).cards.at(""); };

    const auto first = askedOn(1000, true);
    REQUIRE(first.size() == 10);  // eight, the retry, and the miss again after three others
    CHECK(first[5].empty());
    CHECK(firstCard() == Card{1, 1001});
    for (const auto& moves : askedOn(1000, false)) CHECK(std::ranges::count(first, moves) == 0);
    CHECK(askedOn(1001, false).size() == DrillDeck::MAX_IN_A_ROUND);
    CHECK(firstCard() == Card{2, 1004});
    CHECK(std::ranges::count(askedOn(1003, false), std::vector<int>{}) == 0);
    CHECK(std::ranges::count(askedOn(1004, false), std::vector<int>{}) == 1);
}

TEST_CASE("Another winning move in the drill is told so, and is no miss") {
    const Sandbox sandbox;
    const Engine engine;
    const RepertoireEntry entry = Repertoire::builtIn().find(boardAfter("41")).value();
    int other = 0;
    while (other == entry.answer || engine.solveWeakly(entry.board().after(other)) != -1) ++other;
    sandbox.write("connect4/course-progress", "connect4 course 1\ncard: 0 0 41\n");
    const std::string answers =
        typed("2") + menu::number(other + 1) + menu::number(entry.answer + 1);
    CHECK_THAT(run({"learn", "openings"}, answers).out,
               has("also wins, but it is not the repertoire's") && has("1 right, 0 missed"));
}

TEST_CASE("Browsing shows answers and replies, and ends in a plan") {
    const Sandbox sandbox;
    CHECK_THAT(
        run({"learn", "openings"}, typed("1 3 forward forward back 7 next done 3 7 why")).out,
        has("Column 3 only draws.") && has("The answer is column 4, which keeps the win") &&
            has("Likely replies:\n4 (") &&
            has("Black wins against 1 2 6 7 and draws against 3 5") && has("The answer: column"));

    Learner learner;
    std::set<std::string> ends;
    learner.act = [&](const Scene& scene) -> Request {
        if (scene.panel.status == "End of the line") {
            CHECK_THAT(scene.annotation.words, has("there is a plan"));
            CHECK(ends.insert(shapeOf(scene.board)).second);
        }
        return {ends.size() == 2 ? actions::QUIT : scene.controls.onEnter.value()};
    };
    CHECK(browseOpenings(Side::RED, learner, contextIn(sandbox)).action == actions::QUIT);
}
