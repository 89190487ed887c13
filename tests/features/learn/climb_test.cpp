#include "features/learn/course.hpp"

#include <utility>

#include "features/coach/hints.hpp"
#include "features/learn/learner.hpp"

namespace {

int worstMoveOn(const Board& board, const Engine& engine) {
    const Analysis analysis = engine.analyze(board);
    return std::ranges::min(board.legalColumns(), {},
                            [&](int column) { return verdictOn(analysis, column).merit(); });
}

}  // namespace

TEST_CASE("A rung counts only when it is won with no wrong move and none shown") {
    const Sandbox sandbox;
    const Context context = contextIn(sandbox);
    Progress progress(context);
    const auto attempt = [&](int rung, std::deque<Action> first) {
        Learner learner;
        learner.answers = {rung};
        learner.act = [&](const Scene& scene) -> Request {
            if (scene.board.isOver()) return {actions::CLOSE};
            if (scene.controls.onEnter) {
                CHECK(scene.annotation.ghosts.at(0).side == Side::BLACK);
                return {*scene.controls.onEnter};
            }
            if (!scene.annotation.ghosts.empty()) CHECK(scene.panel.news.empty());
            if (first.empty()) return dropIn(context.engine.bestMove(scene.board).column);
            const Action action = first.front();
            first.pop_front();
            return {action, {worstMoveOn(scene.board, context.engine), 0}};
        };
        CHECK(openClimb(0, learner, context).action == actions::QUIT);
        return learner.seen;
    };
    using actions::coach::HINT;

    CHECK_THAT(attempt(1, {actions::DROP}), has("Not that one") && has("That was practice."));
    CHECK_THAT(attempt(1, {HINT, HINT}), has("That was practice."));
    CHECK(progress.rungsWon() == 0);
    CHECK_THAT(attempt(1, {HINT}), has("Rung 1 is yours") && has("1 of 12 rungs won"));
    CHECK(progress.rungsWon() == 1);

    progress.finishRung(10, true);
    CHECK_THAT(attempt(2, {}), has("rung 2 of 12") && has("Solved!"));
    CHECK(progress.rungsWon() == 11);
    CHECK_THAT(attempt(0, {}), has("beaten the perfect player") && has("12 of 12 rungs won"));
}

TEST_CASE("The top rung catches a wrong first move in the plain view") {
    const Sandbox sandbox;
    sandbox.write("connect4/course-progress", "connect4 course 1\nrungs: 99\n");
    CHECK_THAT(run({"learn", "climb"}, typed("12 3 retry 4")).out,
               has("from the empty board") && has("Column 3 only draws; Black answers ") &&
                   has("Right. Black answers"));
}
