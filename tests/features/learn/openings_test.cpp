#include <set>

#include "support/answers.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"
#include "support/learner.hpp"
#include "support/program.hpp"
#include "features/learn/openings/drill_schedule.hpp"
#include "features/learn/openings/openings_study.hpp"

namespace {

constexpr int DRILL_AS_RED = 2;

Request answerOrNext(const Scene& scene) {
    if (!scene.offers(Command::DROP)) return {scene.onEnter.value()};
    return {Command::DROP, Repertoire::builtIn().find(scene.board).value().answer};
}

}  // namespace

TEST_CASE("Right answers put a position off for longer and longer, and a miss starts again") {
    CourseProgress::Card card;
    std::vector<int> waits;
    for (int today = 100; waits.size() < 8; today = card.due) {
        card = cardAfter(card, true, today);
        waits.push_back(card.due - today);
    }
    CHECK(waits == std::vector{1, 3, 7, 16, 35, 80, 180, 180});
    CHECK(cardAfter(card, true, card.due - 1) == card);
    CHECK(cardAfter(card, false, 900) == CourseProgress::Card{0, 900});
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
    CHECK(firstCard() == CourseProgress::Card{1, 1001});
    for (const auto& moves : askedOn(1000, false)) CHECK(std::ranges::count(first, moves) == 0);
    CHECK(askedOn(1001, false).size() == DrillDeck::MAX_IN_A_ROUND);
    CHECK(firstCard() == CourseProgress::Card{2, 1004});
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
    learner.answers = {1};
    std::set<std::string> ends;
    learner.act = [&](const Scene& scene) -> Request {
        if (scene.onEnter == Command::NEXT) {
            CHECK_THAT(scene.marked.words, has("there is a plan"));
            CHECK(ends.insert(shapeOf(scene.board)).second);
        }
        return {ends.size() == 2 ? Command::QUIT : scene.onEnter.value()};
    };
    CHECK(studyOpenings(learner, {.stateFolder = sandbox.state()}).command == Command::QUIT);
}
