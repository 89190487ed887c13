#include "features/learn/climb/climb.hpp"

#include <utility>

#include "support/answers.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"
#include "support/learner.hpp"
#include "support/program.hpp"
#include "features/learn/course_progress.hpp"

namespace {

Request perfectMoveOrDone(const Scene& scene, const Engine& engine) {
    if (scene.board.isOver()) return {Command::DONE};
    return {Command::DROP, engine.bestMove(scene.board).column};
}

int slipOn(const Board& board, const Engine& engine) {
    const Analysis analysis = engine.analyze(board);
    return std::ranges::min(board.legalColumns(), {},
                            [&](int column) { return verdictOn(analysis, column).merit(); });
}

}  // namespace

TEST_CASE("A rung counts only when it is won with no slip and no move shown") {
    const Sandbox sandbox;
    const Context context{.stateFolder = sandbox.state()};
    const auto attempt = [&](std::deque<int> answers, std::deque<Command> first) {
        Learner learner;
        learner.answers = std::move(answers);
        learner.act = [&](const Scene& scene) -> Request {
            if (first.empty()) return perfectMoveOrDone(scene, context.engine);
            const Command command = first.front();
            first.pop_front();
            if (command == Command::RETRY) CHECK(scene.marked.ghosts.at(0).side == Side::BLACK);
            return {command, command == Command::DROP ? slipOn(scene.board, context.engine) : 0};
        };
        CHECK(orInterruption([&] { return climbWithSeed(0, learner, context); }).command ==
              Command::QUIT);
        return learner.seen;
    };
    const auto rungs = [&] { return CourseProgress::storedIn(sandbox.state()).rungs; };

    CHECK_THAT(attempt({1}, {Command::DROP, Command::RETRY}),
               has("A slip") && has("You win") && has("That took 1 slip."));
    CHECK_THAT(attempt({1}, {Command::HINT, Command::HINT}), has("That took 1 move shown."));
    CHECK(rungs() == 0);
    CHECK_THAT(attempt({1}, {Command::HINT}), has("Rung 1 is yours") && has("1 of 12 rungs won"));
    CHECK(rungs() == 1);

    sandbox.write("connect4/course-progress", "connect4 course 1\nrungs: 11\n");
    CHECK_THAT(attempt({2, 11}, {}), has("rung 11 of 12") && has("You win"));
    CHECK(rungs() == 11);
    CHECK_THAT(attempt({1}, {}), has("beaten the perfect player") && has("12 of 12 rungs won"));
}

TEST_CASE("The top rung catches a wrong first move in the plain view") {
    const Sandbox sandbox;
    sandbox.write("connect4/course-progress", "connect4 course 1\nrungs: 99\n");
    CHECK_THAT(run({"learn", "climb"}, typed("1 3 retry 4")).out,
               has("from the empty board") && has("Column 3 only draws; Black answers 4.\n") &&
                   has("Column 4 keeps the win."));
}
