#include "player/grading/scorecard.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <vector>

#include "player/search/verdicts.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"

TEST_CASE("an exam and its marks agree with a search of every game") {
    const Rules rules(4, 4, 3);
    std::size_t unsolved = 0;
    const auto questions = Examiner{Engine{}, 3}.draw(rules, 45, {.threads = 2}, [] {}, unsolved);
    REQUIRE(questions.size() == 45);

    NaiveGame::Memo memo;
    Scorecard card;
    std::array<Marks, 3> expected;
    double randomBest = 0;
    int worstLoss = 0;
    for (const ExamQuestion& question : questions) {
        const NaiveGame game(rules, question.board.moves());
        const std::vector<int> columns = question.board.legalColumns();
        std::vector<int> scores;
        for (const int column : columns) {
            NaiveGame next = game;
            next.drop(column);
            scores.push_back(-next.score(memo));
        }
        const auto [lowest, best] = std::ranges::minmax(scores);
        CHECK(lowest < best);

        card.add(question, {columns.front()});
        const bool kept = outcomeOf(scores.front()) == outcomeOf(best);
        expected.at(question.board.discCount() / 6) +=
            {1, scores.front() == best ? 1.0 : 0.0, kept ? 1.0 : 0.0};
        randomBest += static_cast<double>(std::ranges::count(scores, best)) /
                      static_cast<double>(scores.size());
        if (!kept) worstLoss = std::max(worstLoss, best - scores.front());
    }
    for (std::size_t phase = 0; phase < 3; ++phase) {
        CHECK(card.player.at(phase).positions == expected.at(phase).positions);
        CHECK(card.player.at(phase).best == expected.at(phase).best);
        CHECK(card.player.at(phase).keptResult == expected.at(phase).keptResult);
    }
    CHECK(std::abs(card.levels[Scorecard::RANDOM_PLAY].back().best - randomBest) < 1e-9);
    CHECK(card.levels[Level::PERFECT].back().best == 45);
    REQUIRE(card.worst.size() == Scorecard::MAX_EXAMPLES);
    const GradedMove& worst = card.worst[0];
    CHECK(worst.question.bestScore() - worst.question.scoreOf(worst.column) == worstLoss);
}

TEST_CASE("an exam leaves out what cannot be solved, and counts it") {
    std::size_t unsolved = 0;
    const auto questions =
        Examiner{Engine{}, 1}.draw({12, 9, 5}, 6, {std::chrono::milliseconds{2}}, [] {}, unsolved);
    CHECK(unsolved >= 2);
    CHECK(questions.size() + unsolved == 6);
    for (const ExamQuestion& question : questions) CHECK(countUnsolved(question.analysis) == 0);
}

TEST_CASE("grading is futile once most of a long wait has been for forfeits") {
    using std::chrono::seconds;
    const ExamQuestion question =
        Examiner{Engine{}, 1}.questionOn(boardAfter(DRAWN_GAME.substr(0, 30)), {}).value();
    const int column = question.board.legalColumns().front();

    Scorecard quickToFail;
    quickToFail.add(question, {column});
    for (int i = 0; i < 100; ++i) quickToFail.add(question, {.forfeit = "it crashed"});
    CHECK(!quickToFail.isFutile());

    Scorecard slow;
    slow.add(question, {.column = column, .time = seconds{40}});
    for (int i = 0; i < 3; ++i) {
        CHECK(!slow.isFutile());
        slow.add(question, {.forfeit = "it ran out of time", .time = seconds{15}});
    }
    CHECK(slow.isFutile());
}
