#include "features/analysis/checkpoint.hpp"
#include "features/analysis/commands.hpp"
#include "features/formats/csv.hpp"
#include "features/formats/position_list.hpp"
#include "player/search/budget.hpp"
#include "player/search/threats.hpp"
#include "player/search/verdicts.hpp"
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

/// For the side to move, and none for a full column.
using ColumnScores = std::vector<std::optional<int>>;

/// Each score after a separator, with a stand-in for a full column.
std::string listOf(const ColumnScores& scores, char separator, const std::string& full) {
    std::string text;
    for (const std::optional<int>& score : scores)
        text += separator + (score ? std::to_string(*score) : full);
    return text;
}

/// The work on one position, which tells what is proven so far. Scores are for its side to move.
struct PositionSolve {
    const ListedPosition& position;
    const Engine& engine;
    bool weak;
    /// May be null.
    Checkpoint* checkpoint;
    Budget budget;
    /// The columns that are solved.
    ColumnScores scores{};
    /// The column that is being solved, unless that is the position itself.
    std::optional<int> column{};
    /// What is proven of whichever is being solved.
    ScoreBounds known{};

    /// Returns the best score.
    int solveColumns() {
        Board next = position.board;
        scores.resize(next.rules().columns());
        for (const int each : centreFirstColumns(position.board)) {
            column = each;
            next.drop(each);
            const std::optional<int> finish = scoreIfFinished(next);
            scores[each] = !finish ? -solve(next) : weak ? outcomeOf(*finish) : *finish;
            next.undo();
        }
        return std::ranges::max(scores).value_or(0);
    }

    /// Throws OutOfTime.
    int solve(const Board& board) {
        known = {};
        search::SolveLog log = checkpoint != nullptr ? checkpoint->log() : search::SolveLog{};
        log.onBounds = [this](ScoreBounds bounds) {
            known = column ? ScoreBounds{-bounds.upper, -bounds.lower} : bounds;
        };
        SearchLimits limits = budget.left();
        limits.onProgress = [this](const SearchProgress& progress) { report(progress); };
        const int most = weak ? 1 : winScore(board.emptySquares());
        const std::optional<int> score = solveWithLog(engine, board, {-most, most}, limits, log);
        if (checkpoint != nullptr) checkpoint->throwIfFailed();
        if (!score) throw OutOfTime("not solved within --movetime; so far, " + proven());
        return *score;
    }

    /// "score -3..4", or with one for each column, "scores ? ? -3..4 1 ? ? -".
    std::string proven() const {
        const auto shown = [&](int bound) { return weak ? outcomeOf(bound) : bound; };
        const std::string range = fmt::format(" {}..{}", shown(known.lower), shown(known.upper));
        std::string text = column ? "scores" : "score" + range;
        for (int each = 0; each < std::ssize(scores); ++each) {
            const char* const unsolved = position.board.isLegal(each) ? "?" : "-";
            text += each == column ? range : listOf({scores[each]}, ' ', unsolved);
        }
        return text;
    }

    void report(const SearchProgress& progress) const {
        if (checkpoint != nullptr) checkpoint->throwIfFailed();
        const double seconds = progress.elapsed.count();
        const double millions = static_cast<double>(progress.nodes) / 1e6;
        position.report(fmt::format("{}; {:.0f}M nodes, {:.1f}M/s, {:.0f} s", proven(), millions,
                                    millions / seconds, seconds),
                        progress);
    }
};

/// In Kaggle's order, which is also how an array of rows and columns prints.
Square squareFromTheTop(int index, const Rules& rules) {
    return {index % rules.columns(), rules.rows() - 1 - index / rules.columns()};
}

std::string csvHeader(const Notation& notation, bool hasIds) {
    std::string text = "position";
    for (int index = 0; index < notation.rules().squares(); ++index)
        text += ',' + Notation::square(squareFromTheTop(index, notation.rules()));
    text += ",score";
    for (int column = 0; column < notation.rules().columns(); ++column)
        text += ",score_" + notation.column(column);
    return text + (hasIds ? ",id\n" : "\n");
}

/// A row of --csv. All but the position and the id are numbers, so that numpy can load them. The
/// header comes with the first row, since that shows whether there are ids.
std::string csvRow(ListItem item, const ColumnScores& numbers, const Notation& notation) {
    // numpy.loadtxt knows no quotes, takes # for a comment, and refuses an empty cell.
    std::ranges::replace_if(item.name, [](char c) { return c == ',' || c == '#'; }, ' ');
    std::string row = csvCell(item.name) + listOf(numbers, ',', "nan");
    if (item.id) row += ',' + csvCell(printable(*item.id, item.id->size()));
    return item.number == 1 ? csvHeader(notation, item.id.has_value()) + row : row;
}

ColumnScores csvNumbers(const Board& board, int score, const ColumnScores& scores) {
    ColumnScores numbers(board.rules().squares(), 0);
    for (int index = 0; index < board.rules().squares(); ++index) {
        if (const auto side = board.sideAt(squareFromTheTop(index, board.rules())))
            numbers[index] = side == board.sideToMove() ? 1 : -1;
    }
    numbers.emplace_back(score);
    numbers.insert(numbers.end(), scores.begin(), scores.end());
    return numbers;
}

/// How the scores differ from those that the input states, or nothing if they agree.
std::string disagreement(const ListedPosition& position, int score, const ColumnScores& scores,
                         bool weak) {
    const Claim& claim = position.claim;
    const auto agrees = [&](std::optional<int> found, std::optional<int> claimed) {
        const bool byOutcome = (weak || claim.weak) && found && claimed;
        return byOutcome ? outcomeOf(*found) == outcomeOf(*claimed) : found == claimed;
    };
    if (claim.score && !agrees(score, claim.score)) {
        return fmt::format("{} scores {}, not {}", position.name,
                           claim.weak ? outcomeOf(score) : score, *claim.score);
    }
    if (claim.columns.empty() || std::ranges::equal(scores, claim.columns, agrees)) return "";
    return fmt::format("the columns of {} score{}, not{}", position.name, listOf(scores, ' ', "-"),
                       listOf(claim.columns, ' ', "-"));
}

Answer solvePosition(const SolveFlags& flags, const Options& options, const Engine& engine,
                     Checkpoint* checkpoint, const ListedPosition& position,
                     const SearchLimits& limits) {
    const Rules& rules = position.board.rules();
    if ((flags.csv || checkpoint != nullptr) && rules != options.rules()) {
        throw BadInput("under --csv or --checkpoint, the rules must be " +
                       options.rules().describe());
    }
    PositionSolve work{position, engine, flags.weak, checkpoint,
                       Budget({limits.moveTime, limits.threads})};
    const bool everyColumn =
        flags.all || flags.csv || (flags.check && !position.claim.columns.empty());
    const int score = everyColumn ? work.solveColumns() : work.solve(position.board);
    const ColumnScores& scores = work.scores;

    std::string line = position.name;
    line += flags.all ? listOf(scores, ' ', "-") : ' ' + std::to_string(score);
    if (flags.csv)
        line = csvRow(position, csvNumbers(position.board, score, scores), options.notation());
    if (options.json) {
        Json object{{"position", position.name}, {"score", score}};
        if (flags.all) {
            for (const std::optional<int>& each : scores) object["scores"].push_back(orNull(each));
        }
        if (flags.check && position.claim.score) object["expected"] = *position.claim.score;
        if (position.id) object["id"] = *position.id;
        line = toLine(object);
    }
    const std::string remark = flags.check ? disagreement(position, score, scores, flags.weak) : "";
    return {std::move(line), remark, !remark.empty()};
}

int solveCommand(const SolveFlags& flags, const Options& options, const Console& console) {
    std::unique_ptr<Checkpoint> checkpoint;
    if (flags.checkpoint) {
        checkpoint = std::make_unique<Checkpoint>(*flags.checkpoint, options.rules());
        if (const std::size_t proven = checkpoint->log().earlier->size(); proven > 0)
            console.err << "Resuming with " << counted(proven, "position") << " proven\n";
    }
    const Engine engine(options.engineOptions());
    ListSettings list{.expectScore = flags.check};
    if (flags.csv) {
        const ColumnScores unknown(options.rules().squares() + 1 + options.rules().columns());
        list.lineOfRefusal = [&, unknown](auto& item) {
            return csvRow(item, unknown, options.notation());
        };
    }
    const auto answer = std::bind_front(solvePosition, flags, options, engine, checkpoint.get());
    const ListTally tally =
        answerPositions(flags.input, options, console, options.limits({}), answer, list);
    if (flags.csv && tally.positions == 0) console.out << csvHeader(options.notation(), false);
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
    solve.reword("--movetime", "Refuse a position that takes longer than this (default: none)");
    flags.input.declare(solve, "Moves such as 4453, start, a board or a file");
    solve.toggle("--all", flags.all, "A score for each column, or - if it is full");
    solve.toggle("--csv", flags.csv, "A table of the cells and each column's score")
        .excludes({solve.json()});
    solve.toggle("--weak", flags.weak, "Only 1, 0 or -1, for a win, a draw or a loss");
    solve.toggle("--check", flags.check, "Compare with the scores that the input states");
    solve.text("--checkpoint", "FILE", flags.checkpoint,
               "Keep a long solve's work here, and go on from it");
}

}  // namespace connect4
