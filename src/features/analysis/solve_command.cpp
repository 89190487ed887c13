#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <functional>
#include <mutex>
#include <vector>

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

/// A weak solve only finds who wins, so its bounds are not scores.
std::string describeBounds(ScoreBounds bounds, bool weak) {
    std::string result = "is open";
    if (bounds.lower >= 0) result = bounds.lower > 0 ? "wins" : "does not lose";
    if (bounds.upper <= 0) result = bounds.upper < 0 ? "loses" : "does not win";
    if (bounds.lower == 0 && bounds.upper == 0) result = "draws";
    if (weak) return result;
    if (bounds.lower == bounds.upper) return fmt::format("scores {}", bounds.lower);
    return fmt::format("{}, with a score from {} to {}", result, bounds.lower, bounds.upper);
}

/// The work on one position. It tells what is proven so far, both while it runs and if it is
/// stopped.
struct PositionSolve {
    const ListedPosition& position;
    const Notation& notation;
    bool weak;
    /// May be null.
    Checkpoint* checkpoint;
    /// Counts the nodes of this position alone.
    Engine engine;
    Budget budget;
    /// The columns that are solved, in words.
    std::string done{};
    bool reported = false;

    ~PositionSolve() {
        if (reported) setInterruptMessage("");
    }

    ColumnScores columnScores() {
        ColumnScores scores(position.board.rules().columns());
        for (const int column : centreFirstColumns(position.board)) {
            const Board next = position.board.after(column);
            const std::string subject = "column " + notation.column(column);
            const std::optional<int> finish = scoreIfFinished(next);
            const int score = !finish ? scoreOf(next, subject)
                              : weak  ? outcomeOf(*finish)
                                      : *finish;
            done += fmt::format("{} {}; ", subject, describeBounds({score, score}, weak));
            scores[column] = score;
        }
        return scores;
    }

    /// `board` is the position or one move later, and the score is for the side to move in the
    /// position. Throws OutOfTime.
    int scoreOf(const Board& board, const std::string& subject) {
        const bool moved = board.discCount() > position.board.discCount();
        ScoreBounds known;
        const auto proven = [&] { return subject + ' ' + describeBounds(known, weak); };
        search::SolveLog log{[&](ScoreBounds bounds) {
            known = moved ? ScoreBounds{-bounds.upper, -bounds.lower} : bounds;
        }};
        if (checkpoint != nullptr) {
            log.earlier = &checkpoint->earlier();
            log.onProven = std::bind_front(&Checkpoint::add, checkpoint);
        }
        SearchLimits limits = budget.left();
        limits.onProgress = [&](const SearchProgress& progress) { report(proven(), progress); };

        const int most = weak ? 1 : winScore(board.emptySquares());
        const std::optional<int> score = solveWithLog(engine, board, {-most, most}, limits, log);
        if (checkpoint != nullptr) checkpoint->throwIfFailed();
        if (!score) throw OutOfTime("not solved within --movetime; " + done + proven());
        return moved ? -*score : *score;
    }

    void report(const std::string& proven, const SearchProgress& progress) {
        reported = true;
        if (checkpoint != nullptr) checkpoint->throwIfFailed();
        setInterruptMessage(fmt::format("\nconnect4: stopped while solving {}; {}\n", position.name,
                                        done + proven));
        const double seconds = progress.elapsed.count();
        position.report(fmt::format("{}; {:.0f}M nodes, {:.1f}M/s, {:.0f} s", proven,
                                    static_cast<double>(engine.nodes() + progress.nodes) / 1e6,
                                    static_cast<double>(progress.nodes) / 1e6 / seconds, seconds),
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
std::vector<Square> squaresFromTheTop(const Rules& rules) {
    std::vector<Square> squares;
    for (int row = rules.rows() - 1; row >= 0; --row) {
        for (int column = 0; column < rules.columns(); ++column) squares.push_back({column, row});
    }
    return squares;
}

std::string csvHeader(const Notation& notation, bool hasIds) {
    std::string text = "position";
    for (const Square square : squaresFromTheTop(notation.rules()))
        text += ',' + Notation::square(square);
    text += ",score";
    for (int column = 0; column < notation.rules().columns(); ++column)
        text += ",score_" + notation.column(column);
    return text + (hasIds ? ",id\n" : "\n");
}

/// A row of --csv. All but the position and the id are numbers, so that numpy can load them. The
/// header comes with the first row, since that shows whether there are ids.
template <class Position>
std::string csvRow(const Position& position, const ColumnScores& numbers,
                   const Notation& notation) {
    // numpy.loadtxt knows no quotes, takes # for a comment, and refuses an empty cell.
    std::string name = position.name;
    std::ranges::replace_if(name, [](char c) { return c == ',' || c == '#'; }, ' ');
    std::string row = csvCell(name) + listOf(numbers, ',', "nan");
    if (position.id) row += ',' + csvCell(printable(*position.id, position.id->size()));
    return position.number == 1 ? csvHeader(notation, position.id.has_value()) + row : row;
}

ColumnScores csvNumbers(const Board& board, int score, const ColumnScores& scores) {
    ColumnScores numbers;
    for (const Square square : squaresFromTheTop(board.rules())) {
        const int disc = board.sideAt(square) == board.sideToMove() ? 1 : -1;
        numbers.emplace_back(board.sideAt(square) ? disc : 0);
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
    if (rules != options.rules() && flags.csv) {
        throw BadInput("its rules, " + rules.describe() + ", are not the table's", Remedy::COLUMNS);
    }
    if (rules != options.rules() && checkpoint != nullptr) {
        throw BadInput("the checkpoint is for " + options.rules().describe());
    }
    const Notation notation(rules, options.zeroBased);
    PositionSolve solve{position,      notation, flags.weak, checkpoint, engine.countingApart(),
                        Budget(limits)};
    const bool everyColumn =
        flags.all || flags.csv || (flags.check && !position.claim.columns.empty());
    const ColumnScores scores = everyColumn ? solve.columnScores() : ColumnScores{};
    const int score =
        everyColumn ? std::ranges::max(scores).value_or(0) : solve.scoreOf(position.board, "it");

    std::string line = position.name + listOf(flags.all ? scores : ColumnScores{score}, ' ', "-");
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
    return {line, remark, !remark.empty()};
}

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
    printMessageOnInterrupt();
    const Engine engine(options.engineOptions());
    const auto answer = [&](const ListedPosition& position, const SearchLimits& limits) {
        return solvePosition(flags, options, engine, checkpoint ? &*checkpoint : nullptr, position,
                             limits);
    };
    ListSettings list{.expectScore = flags.check};
    if (flags.csv) {
        list.answerRefused = [&](const RefusedPosition& refused) {
            const ColumnScores unknown(options.rules().squares() + 1 + options.rules().columns());
            return Answer{csvRow(refused, unknown, options.notation())};
        };
    }
    const ListTally tally =
        answerPositions(flags.input, options, console, noTimeLimitUnlessGiven, answer, list);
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
