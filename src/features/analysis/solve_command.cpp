#include <unistd.h>

#include <csignal>
#include <cstring>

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

// What is written to standard error if a signal ends the program. A signal handler may not lock or
// allocate, so one copy is written while it may be reading the other.
std::array<std::array<char, 1024>, 2> interruptMessages{};
std::atomic<std::size_t> currentMessage = 0;

/// Any thread may call it. A long text is cut.
void setInterruptMessage(std::string_view text) {
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    auto& next = interruptMessages[1 - currentMessage];
    next[text.copy(next.data(), next.size() - 1)] = '\0';
    currentMessage = 1 - currentMessage;
}

void printMessageAndDie(int signal) {
    const char* message = interruptMessages[currentMessage].data();
    [[maybe_unused]] const auto written = write(STDERR_FILENO, message, std::strlen(message));
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

/// A signal that is ignored, as under nohup, stays so.
void printMessageOnInterrupt() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction present{};
        sigaction(signal, nullptr, &present);
        if (present.sa_handler == SIG_DFL) std::signal(signal, printMessageAndDie);
    }
}

/// The work on one position. It tells what is proven so far, both while it runs and if it is
/// stopped. Scores are for the side to move in the position.
struct PositionSolve {
    const ListedPosition& position;
    const Notation& notation;
    const Engine& engine;
    bool weak;
    /// May be null.
    Checkpoint* checkpoint;
    Budget budget;
    /// The columns that are solved.
    ColumnScores scores{};
    /// The column that is being solved, unless that is the position itself, and what is proven of
    /// it.
    std::optional<int> column{};
    ScoreBounds known{};
    bool reported = false;

    ~PositionSolve() {
        if (reported) setInterruptMessage("");
    }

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
        if (!score) throw OutOfTime("not solved within --movetime; " + allProven());
        return *score;
    }

    /// A weak solve only finds who wins, so its bounds are not scores.
    std::string describe(std::optional<int> which, ScoreBounds bounds) const {
        const auto [lower, upper] = bounds;
        std::string result = "is open";
        if (lower >= 0) result = lower > 0 ? "wins" : "does not lose";
        if (upper <= 0) result = upper < 0 ? "loses" : "does not win";
        if (lower == 0 && upper == 0) result = "draws";
        if (!weak) result += fmt::format(", with a score from {} to {}", lower, upper);
        if (!weak && lower == upper) result = fmt::format("scores {}", lower);
        return (which ? "column " + notation.column(*which) : "it") + ' ' + result;
    }

    std::string allProven() const {
        std::string text;
        for (int each = 0; each < std::ssize(scores); ++each) {
            if (const auto score = scores[each]) text += describe(each, {*score, *score}) + "; ";
        }
        return text + describe(column, known);
    }

    void report(const SearchProgress& progress) {
        reported = true;
        if (checkpoint != nullptr) checkpoint->throwIfFailed();
        setInterruptMessage(
            fmt::format("\nconnect4: stopped while solving {}; {}\n", position.name, allProven()));
        const double seconds = progress.elapsed.count();
        const double millions = static_cast<double>(progress.nodes) / 1e6;
        position.report(fmt::format("{}; {:.0f}M nodes, {:.1f}M/s, {:.0f} s",
                                    describe(column, known), millions, millions / seconds, seconds),
                        progress);
    }
};

/// Each score after a separator, with a stand-in for a full column.
std::string listOf(const ColumnScores& scores, char separator, const std::string& full) {
    std::string text;
    for (const std::optional<int>& score : scores)
        text += separator + (score ? std::to_string(*score) : full);
    return text;
}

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
    const Notation notation(rules, options.zeroBased);
    PositionSolve work{position,   notation,   engine,
                       flags.weak, checkpoint, Budget({limits.moveTime, limits.threads})};
    const bool everyColumn =
        flags.all || flags.csv || (flags.check && !position.claim.columns.empty());
    const int score = everyColumn ? work.solveColumns() : work.solve(position.board);
    const ColumnScores& scores = work.scores;

    std::string line = position.name;
    line += flags.all ? listOf(scores, ' ', "-") : ' ' + std::to_string(score);
    if (flags.csv) line = csvRow(position, csvNumbers(position.board, score, scores), notation);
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
    if (flags.csv && options.json) throw UsageError("--csv excludes --json");
    std::unique_ptr<Checkpoint> checkpoint;
    if (flags.checkpoint) {
        checkpoint = std::make_unique<Checkpoint>(*flags.checkpoint, options.rules());
        if (const std::size_t proven = checkpoint->log().earlier->size(); proven > 0)
            console.err << "Resuming with " << counted(proven, "position") << " proven\n";
    }
    printMessageOnInterrupt();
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
    solve.json();
    solve.toggle("--all", flags.all, "A score for each column, or - if it is full");
    solve.toggle("--csv", flags.csv, "A table of the cells and each column's score");
    solve.toggle("--weak", flags.weak, "Only 1, 0 or -1, for a win, a draw or a loss");
    solve.toggle("--check", flags.check, "Compare with the scores that the input states");
    solve.text("--checkpoint", "FILE", flags.checkpoint,
               "Keep a long solve's work here, and go on from it");
}

}  // namespace connect4
