#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "textui/command_line.hpp"
#include "textui/json.hpp"
#include "features/analysis/interrupt_message.hpp"
#include "features/analysis/long_solve.hpp"
#include "features/analysis/score_table.hpp"
#include "textui/phrases.hpp"

namespace connect4 {
namespace {

struct SolveSettings {
    bool csv = false;
    std::optional<std::string> checkpoint;
};

class PositionSolver {
public:
    PositionSolver(const SolveSettings& settings, const Options& options, Checkpoint* checkpoint)
        : settings_(settings),
          options_(options),
          checkpoint_(checkpoint),
          engine_(options.engineOptions()) {}

    Answer operator()(const ListedPosition& position, const SearchLimits& limits) const {
        const Claim claim = options_.solve.check ? position.claim : Claim{};
        const bool everyColumn = options_.solve.all || settings_.csv || !claim.columns.empty();
        const Notation notation(position.board.rules(), options_.zeroBased);
        LongSolve solve(position, options_.solve.weak ? Solution::WEAK : Solution::EXACT, engine_,
                        limits, checkpoint_, notation);
        const ColumnScores scores = everyColumn ? solve.columnScores() : ColumnScores{};
        const int score = everyColumn ? std::ranges::max(scores).value_or(0) : solve.score();

        const ColumnScores& shown = options_.solve.all ? scores : ColumnScores{};
        Answer answer{settings_.csv   ? scoreTableRow(position.name, position.board, score, scores)
                      : options_.json ? json::solution(position.name, score, shown, claim.score)
                                      : position.name + toText(score, shown)};
        const auto agrees = [&](std::optional<int> found, std::optional<int> claimed) {
            const bool weak = (options_.solve.weak || claim.weak) && found && claimed;
            return weak ? outcomeOf(*found) == outcomeOf(*claimed) : found == claimed;
        };
        if (claim.score && !agrees(score, claim.score)) {
            answer.remark = fmt::format("{} scores {}, not {}", position.name,
                                        claim.weak ? outcomeOf(score) : score, *claim.score);
        } else if (!claim.columns.empty() && !std::ranges::equal(scores, claim.columns, agrees)) {
            answer.remark = fmt::format("the columns of {} score{}, not{}", position.name,
                                        toText(0, scores), toText(0, claim.columns));
        }
        answer.failed = !answer.remark.empty();
        return answer;
    }

private:
    static std::string toText(int score, const ColumnScores& scores) {
        if (scores.empty()) return ' ' + std::to_string(score);
        std::string text;
        for (const std::optional<int>& each : scores) {
            text += each ? ' ' + std::to_string(*each) : " -";
        }
        return text;
    }

    const SolveSettings& settings_;
    const Options& options_;
    Checkpoint* checkpoint_;
    Engine engine_;
};

int solveCommand(const SolveSettings& settings, const Options& options, const Console& console) {
    if (settings.csv && options.json) throw UsageError("--csv excludes --json");
    const SearchLimits noTimeLimitUnlessGiven = options.limits({});
    std::optional<Checkpoint> checkpoint;
    if (settings.checkpoint) {
        const std::size_t lemmas =
            checkpoint.emplace(*settings.checkpoint, options.rules()).earlier().size();
        if (lemmas > 0)
            console.err << "Resuming with " << counted(lemmas, "position") << " proven\n";
    }
    const InterruptMessage lastWords;
    const PositionSolver solver(settings, options, checkpoint ? &*checkpoint : nullptr);
    if (settings.csv) console.out << scoreTableHeader(options.notation()) << '\n';
    const ListTally tally = answerPositions(options, console, noTimeLimitUnlessGiven, solver,
                                            settings.csv ? Refusals::LEFT_OUT : Refusals::ANSWERED);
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
    const auto settings = std::make_shared<SolveSettings>();
    const auto run = [settings](const Options& given, const Console& console) {
        return solveCommand(*settings, given, console);
    };
    const Flags solve =
        program.command("solve", "Print the exact score of each position", run).withUsualFlags();
    solve.reword("--movetime", "Time limit for each position (default: none)");
    solve.positions("Moves such as 4453, start, a board or a file");
    solve.toggle("--all", options.solve.all, "A score for each column");
    solve.toggle("--csv", settings->csv, "A table of the cells and each column's score");
    solve.toggle("--weak", options.solve.weak, "Only 1, 0 or -1");
    solve.toggle("--check", options.solve.check, "Compare with the score that ends each line");
    solve.text("--checkpoint", "FILE", settings->checkpoint,
               "Keep a long solve's work here, and go on from it");
}

}  // namespace connect4
