#include <fmt/format.h>

#include <algorithm>

#include "player/search/budget.hpp"
#include "textui/commands/commands.hpp"
#include "textui/commands/json.hpp"
#include "textui/commands/position_list.hpp"

namespace connect4 {
namespace {

class PositionSolver {
public:
    explicit PositionSolver(const Options& options)
        : options_(options), engine_(options.engineOptions()) {}

    Answer operator()(const ListedPosition& position, const SearchLimits& limits) const {
        std::vector<std::optional<int>> scores;
        if (options_.solve.all) scores = scoreColumns(position.board, Budget(limits));
        const int score = options_.solve.all ? std::ranges::max(scores).value_or(0)
                                             : scoreOf(position.board, limits);

        const std::optional<int> expected =
            options_.solve.check ? position.expectedScore : std::nullopt;
        Answer answer{options_.json ? json::solution(position.name, score, scores, expected)
                                    : position.name + toText(score, scores)};
        if (expected && score != (options_.solve.weak ? outcomeOf(*expected) : *expected)) {
            answer.remark = fmt::format("{} scores {}, not {}", position.name, score, *expected);
            answer.failed = true;
        }
        return answer;
    }

private:
    int scoreOf(const Board& board, const SearchLimits& limits) const {
        const std::optional<int> score =
            options_.solve.weak ? engine_.solveWeakly(board, limits) : engine_.solve(board, limits);
        if (score) return *score;
        throw OutOfTime("not solved within --movetime");
    }

    std::vector<std::optional<int>> scoreColumns(const Board& board, const Budget& budget) const {
        std::vector<std::optional<int>> scores(board.rules().columns());
        for (const int column : board.legalColumns()) {
            const Board next = board.after(column);
            const std::optional<int> finish = scoreIfFinished(next);
            const int score = finish ? *finish : -scoreOf(next, budget.left());
            scores[column] = options_.solve.weak ? outcomeOf(score) : score;
        }
        return scores;
    }

    static std::string toText(int score, const std::vector<std::optional<int>>& scores) {
        if (scores.empty()) return ' ' + std::to_string(score);
        std::string text;
        for (const std::optional<int>& each : scores) {
            text += each ? ' ' + std::to_string(*each) : " -";
        }
        return text;
    }

    const Options& options_;
    Engine engine_;
};

int solveCommand(const Options& options, const Console& console) {
    const SearchLimits noTimeLimitUnlessGiven = options.limits({});
    const ListTally tally =
        answerPositions(options, console, noTimeLimitUnlessGiven, PositionSolver(options));
    if (options.solve.check) {
        if (tally.positions == 0) throw std::runtime_error("there are no positions to check");
        console.err << fmt::format("{} of {} scores agree\n", tally.positions - tally.failures,
                                   tally.positions);
    }
    return tally.exitStatus();
}

}  // namespace

void addSolve(const Flags& program) {
    Options& options = program.options;
    const Flags solve =
        program.command("solve", "Print the exact score of each position", solveCommand)
            .withUsualFlags();
    solve.positions("Moves such as 4453, or start");
    solve.toggle("--all", options.solve.all, "A score for each column");
    solve.toggle("--weak", options.solve.weak, "Only 1, 0 or -1");
    solve.toggle("--check", options.solve.check, "Compare with the score that ends each line");
}

}  // namespace connect4
