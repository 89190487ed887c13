#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "features/analysis/commands.hpp"
#include "features/analysis/interrupt_message.hpp"
#include "features/analysis/long_solve.hpp"
#include "features/formats/csv.hpp"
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

/// The rows of --csv. All but the position and the id are numbers, so that numpy can load them.
class ScoreTable {
public:
    explicit ScoreTable(const Notation& notation) : notation_(notation) {}

    std::string header(bool hasIds) const {
        std::string text = "position";
        for (const Square square : squares()) text += ',' + Notation::square(square);
        text += ",score";
        for (int column = 0; column < notation_.rules().columns(); ++column)
            text += ",score_" + notation_.column(column);
        return text + (hasIds ? ",id" : "");
    }

    std::string row(const ListedPosition& position, int score, const ColumnScores& scores) const {
        const Board& board = position.board;
        std::string text = position.name;
        for (const Square square : squares()) {
            const std::optional<Side> side = board.sideAt(square);
            const char* const disc = side == board.sideToMove() ? ",1" : ",-1";
            text += side ? disc : ",0";
        }
        text += ',' + std::to_string(score);
        // numpy.loadtxt refuses an empty cell.
        for (const std::optional<int>& each : scores)
            text += each ? ',' + std::to_string(*each) : ",nan";
        return finish(text, position.number, position.id);
    }

    std::string row(const RefusedPosition& position) const {
        // numpy.loadtxt knows no quotes, and takes # for a comment.
        std::string name = position.name;
        std::ranges::replace_if(name, [](char c) { return c == ',' || c == '#'; }, ' ');
        std::string text = csvCell(name);
        const Rules& rules = notation_.rules();
        for (int i = 0; i < rules.squares() + 1 + rules.columns(); ++i) text += ",nan";
        return finish(text, position.number, position.id);
    }

private:
    /// In Kaggle's order, which is also how an array of rows and columns prints.
    std::vector<Square> squares() const {
        std::vector<Square> all;
        for (int row = notation_.rules().rows() - 1; row >= 0; --row) {
            for (int column = 0; column < notation_.rules().columns(); ++column)
                all.push_back({column, row});
        }
        return all;
    }

    /// The header comes with the first row, since that shows whether there are ids.
    std::string finish(std::string row, std::size_t number,
                       const std::optional<std::string>& id) const {
        if (id) row += ',' + csvCell(printable(*id, id->size()));
        return number == 1 ? header(id.has_value()) + '\n' + row : row;
    }

    Notation notation_;
};

class PositionSolver {
public:
    PositionSolver(const SolveFlags& flags, const Options& options, Checkpoint* checkpoint)
        : flags_(flags),
          options_(options),
          checkpoint_(checkpoint),
          engine_(options.engineOptions()) {}

    Answer operator()(const ListedPosition& position, const SearchLimits& limits) const {
        if (flags_.csv && position.board.rules() != options_.rules()) {
            throw BadInput(
                "its rules, " + position.board.rules().describe() + ", are not the table's",
                Remedy::COLUMNS);
        }
        const Claim claim = flags_.check ? position.claim : Claim{};
        const bool everyColumn = flags_.all || flags_.csv || !claim.columns.empty();
        const Notation notation(position.board.rules(), options_.zeroBased);
        LongSolve solve(position, flags_.weak ? Solution::WEAK : Solution::EXACT, engine_, limits,
                        checkpoint_, notation);
        const ColumnScores scores = everyColumn ? solve.columnScores() : ColumnScores{};
        const int score = everyColumn ? std::ranges::max(scores).value_or(0) : solve.score();

        const ColumnScores& shown = flags_.all ? scores : ColumnScores{};
        Answer answer{flags_.csv      ? ScoreTable(notation).row(position, score, scores)
                      : options_.json ? toJson(position, score, shown, claim.score)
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
    static std::string toJson(const ListedPosition& position, int score, const ColumnScores& scores,
                              std::optional<int> expected) {
        Json object{{"position", position.name}, {"score", score}};
        for (const std::optional<int>& each : scores) object["scores"].push_back(orNull(each));
        if (expected) object["expected"] = *expected;
        if (position.id) object["id"] = *position.id;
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
    const ScoreTable table(options.notation());
    ListSettings list{.expectScore = flags.check};
    if (flags.csv)
        list.answerRefused = [&](const RefusedPosition& refused) {
            return Answer{table.row(refused)};
        };
    const ListTally tally =
        answerPositions(flags.input, options, console, noTimeLimitUnlessGiven, solver, list);
    if (flags.csv && tally.positions == 0) console.out << table.header(false) << '\n';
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
    solve.json();
    solve.toggle("--all", flags.all, "A score for each column");
    solve.toggle("--csv", flags.csv, "A table of the cells and each column's score");
    solve.toggle("--weak", flags.weak, "Only 1, 0 or -1");
    solve.toggle("--check", flags.check, "Compare with the scores that the input states");
    solve.text("--checkpoint", "FILE", flags.checkpoint,
               "Keep a long solve's work here, and go on from it");
}

}  // namespace connect4
