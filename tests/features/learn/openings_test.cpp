#include <ranges>
#include <set>

#include "features/coach/hints.hpp"
#include "features/learn/course.hpp"
#include "features/learn/learner.hpp"
#include "features/learn/repertoire.hpp"

namespace {

Request answerOrNext(const Scene& scene) {
    if (!scene.offers(actions::DROP)) return {scene.controls.onEnter.value()};
    return dropIn(findOpening(scene.board).value().answer);
}

}  // namespace

TEST_CASE("Right answers put a position off for longer and longer") {
    Card card;
    std::vector<int> waits;
    for (int today = 100; waits.size() < 8; today = card.due) {
        card = afterRightAnswer(card, today);
        waits.push_back(card.due - today);
    }
    CHECK(waits == std::vector{1, 3, 7, 16, 35, 80, 180, 180});
    CHECK(afterRightAnswer(card, card.due - 1) == card);
}

TEST_CASE("The drill teaches a new position, asks it later in the round, and then on later days") {
    const Sandbox sandbox;
    const Context context = contextIn(sandbox);
    // Only the first three positions are left to learn.
    for (const RepertoireEntry& entry : builtInRepertoire() | std::views::drop(3)) {
        progressIn(context).setCard(Notation().moves(entry.moves), {7, 2000});
    }
    // A letter for each turn on the empty board, for taught or asked, and a dot for any other.
    const auto roundOn = [&](int day, bool beginsWrongly) {
        std::string turns;
        Learner learner;
        learner.act = [&](const Scene& scene) {
            if (!scene.offers(actions::DROP)) return answerOrNext(scene);
            const bool isTaught = !scene.annotation.ghosts.empty();
            turns += scene.board.discCount() > 0 ? '.' : isTaught ? 't' : 'a';
            return beginsWrongly && turns.size() == 1 ? dropIn(0) : answerOrNext(scene);
        };
        CHECK(drillOpenings(Side::RED, day, learner, context).goesBack());
        return turns + ' ' +
               learner.seen.substr(learner.seen.rfind(' ', learner.seen.size() - 10) + 1);
    };
    const auto firstCard = [&] { return progressIn(context).cards().at("start"); };

    CHECK(roundOn(1000, true) == "tt..a.. 0 missed.\n");
    CHECK(firstCard() == Card{1, 1001});
    CHECK(roundOn(1001, false) == "a.. 0 missed.\n");
    CHECK(firstCard() == Card{2, 1004});
    CHECK(Deck(Side::RED, progressIn(context), 1003).due.empty());
    CHECK(roundOn(1004, true) == "aa..a 1 missed.\n");
    CHECK(firstCard() == Card{1, 1005});
    CHECK(roundOn(2000, false).find(' ') == 20);
    Learner idle;
    CHECK(drillOpenings(Side::BLACK, 0, idle, context).goesBack());
    CHECK(idle.seen == "Nothing is due today.\n");
}

TEST_CASE("In the drill a first hint is free, and the second is a miss") {
    const Sandbox sandbox;
    sandbox.write("connect4/course-progress", "connect4 course 1\ncard: 0 0 start\n");
    CHECK_THAT(run({"learn", "openings"}, typed("2 h")).out, has("Hint: ") && !has("1 missed"));
    CHECK_THAT(run({"learn", "openings"}, typed("2 h h")).out, has("olumn 4") && has("1 missed"));
}

TEST_CASE("Another winning move in the drill is told so, and is no miss") {
    const Sandbox sandbox;
    const Engine engine;
    const RepertoireEntry entry = findOpening(boardAfter("41")).value();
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
            has("Likely replies:\n4 (") && has("Choose Red's first move.") &&
            has("The answer: column"));

    Learner learner;
    learner.answers = {1};
    std::set<std::string> ends;
    learner.act = [&](const Scene& scene) -> Request {
        if (scene.annotation.words.starts_with("Likely")) {
            CHECK(std::ssize(scene.annotation.rings) == countOf(scene.annotation.words, "%"));
        }
        if (scene.panel.status == "End of the line") {
            CHECK_THAT(scene.annotation.words, has("there is a plan"));
            CHECK(ends.insert(shapeOf(scene.board)).second);
        }
        return {ends.size() == 2 ? actions::QUIT : scene.controls.onEnter.value()};
    };
    CHECK(openOpenings(learner, contextIn(sandbox)).action == actions::QUIT);
}
