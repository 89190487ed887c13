#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "features/analysis/commands.hpp"
#include "features/analysis/interrupt_message.hpp"
#include "features/analysis/long_solve.hpp"
#include "features/analysis/score_table.hpp"
#include "textui/json.hpp"

namespace connect4 {
namespace {

struct SolveFlags {
    InputFlags input;
    bool all = false;
    bool weak = false;
    bool check = false;
    bool csv = false;
    std::optional<std::string> checkpoint;
};

class PositionSolver {
public:
    PositionSolver(const SolveFlags& flags, const Options& options, Checkpoint* checkpoint)
        : flags_(flags),
          options_(options),
          checkpoint_(checkpoint),
          engine_(options.engineOptions()) {}

    Answer operator()(const ListedPosition& position, const SearchLimits& limits) const {
        const Claim claim = flags_.check ? position.claim : Claim{};
        const bool everyColumn = flags_.all || flags_.csv || !claim.columns.empty();
        const Notation notation(position.board.rules(), options_.zeroBased);
        LongSolve solve(position, flags_.weak ? Solution::WEAK : Solution::EXACT, engine_, limits,
                        checkpoint_, notation);
        const ColumnScores scores = everyColumn ? solve.columnScores() : ColumnScores{};
        const int score = everyColumn ? std::ranges::max(scores).value_or(0) : solve.score();

        const ColumnScores& shown = flags_.all ? scores : ColumnScores{};
        Answer answer{flags_.csv      ? scoreTableRow(position.name, position.board, score, scores)
                      : options_.json ? toJson(position.name, score, shown, claim.score)
                                      : position.name + toText(score, shown)};
        const auto agrees = [&](std::optional<int> found, std::optional<int> claimed) {
            const bool weak = (flags_.weak || claim.weak) && found && claimed;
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
    static std::string toJson(const std::string& name, int score, const ColumnScores& scores,
                              std::optional<int> expected) {
        Json object{{"position", name}, {"score", score}};
        for (const std::optional<int>& each : scores) object["scores"].push_back(orNull(each));
        if (expected) object["expected"] = *expected;
        return toLine(object);
    }

    static std::string toText(int score, const ColumnScores& scores) {
        if (scores.empty()) return ' ' + std::to_string(score);
        std::string text;
        for (const std::optional<int>& each : scores) {
            text += each ? ' ' + std::to_string(*each) : " -";
        }
        return text;
    }

    const SolveFlags& flags_;
    const Options& options_;
    Checkpoint* checkpoint_;
    Engine engine_;
};

int solveCommand(const SolveFlags& flags, const Options& options, const Console& console) {
    if (flags.csv && options.json) throw UsageError("--csv excludes --json");
    const SearchLimits noTimeLimitUnlessGiven = options.limits({});
    std::optional<Checkpoint> checkpoint;
    if (flags.checkpoint) {
        const std::size_t proven =
            checkpoint.emplace(*flags.checkpoint, options.rules()).earlier().size();
        if (proven > 0)
            console.err << "Resuming with " << counted(proven, "position") << " proven\n";
    }
    const InterruptMessage interruptMessage;
    const PositionSolver solver(flags, options, checkpoint ? &*checkpoint : nullptr);
    if (flags.csv) console.out << scoreTableHeader(options.notation()) << '\n';
    ListSettings list{.expectScore = flags.check};
    if (flags.csv) list.answerRefused = [](const RefusedPosition&) { return Answer{}; };
    const ListTally tally =
        answerPositions(flags.input, options, console, noTimeLimitUnlessGiven, solver, list);
    if (flags.check) {
        if (tally.positions == 0) throw std::runtime_error("there are no positions to check");
        console.err << fmt::format("{} of {} scores agree\n", tally.positions - tally.failures,
                                   tally.positions);
    }
    return tally.exitStatus();
}

}  // namespace

void addSolveCommand(const Flags& program) {
    SolveFlags& flags = program.storage<SolveFlags>();
    const Flags solve = program
                            .command("solve", "Print the exact score of each position",
                                     std::bind_front(solveCommand, std::cref(flags)))
                            .withUsualFlags();
    solve.reword("--movetime", "Time limit for each position (default: none)");
    flags.input.declare(solve, "Moves such as 4453, start, a board or a file");
    solve.toggle("--all", flags.all, "A score for each column");
    solve.toggle("--csv", flags.csv, "A table of the cells and each column's score");
    solve.toggle("--weak", flags.weak, "Only 1, 0 or -1");
    solve.toggle("--check", flags.check, "Compare with the score that ends each line");
    solve.text("--checkpoint", "FILE", flags.checkpoint,
               "Keep a long solve's work here, and go on from it");
}

}  // namespace connect4
