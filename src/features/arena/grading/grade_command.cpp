#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <mutex>
#include <optional>
#include <vector>

#include "features/arena/bots/bots.hpp"
#include "features/arena/commands.hpp"
#include "features/arena/grading/grade_report.hpp"
#include "features/arena/tournament/entrants.hpp"
#include "features/formats/position_list.hpp"
#include "player/support/parallel.hpp"
#include "textui/storage/line_reader.hpp"
#include "textui/terminal/plain/progress_line.hpp"

namespace connect4::arena {
namespace {

struct GradeSettings {
    std::string player;
    std::size_t count = 300;
    std::optional<std::string> file;
    InputFlags input;
    std::optional<std::uint64_t> seed;
    bool readsBoard = false;
};

/// The conventional game can always be solved. Under other rules --movetime can only lengthen the
/// solver's time, so that hurrying a bot does not change its exam.
std::chrono::milliseconds timeToSolve(const Options& options) {
    constexpr int LEAST = 1000;
    if (options.rules() == Rules{} || options.moveTime == 0) return {};
    return std::chrono::milliseconds(std::max(LEAST, options.moveTime.value_or(0)));
}

/// One player's grading. It throws Interruption if the player does nothing but forfeit.
class Grading {
public:
    Grading(const GradeSettings& settings, const Options& options, const Console& console)
        : settings_(settings), options_(options), console_(console) {}

    void onSeededSet(std::size_t count) {
        report_.source = fmt::format("from seed {}", seed_);
        ProgressLine progress(console_, ProgressLine::InLogs::NOW_AND_THEN);
        const Exam exam = examiner_.draw(options_.rules(), count, solving_, [&](std::size_t drawn) {
            progress.update(fmt::format("solving positions: {} of {}", drawn, count));
        });
        report_.card.unsolved = exam.unsolved;
        if (const std::size_t drawn = exam.questions.size() + exam.unsolved; drawn < count) {
            progress.clear();
            console_.err << fmt::format(
                "connect4: found only {} of {} positions in which the choice of move matters\n",
                drawn, count);
        }
        askAll(exam.questions, progress);
    }

    ListTally onFile(const std::string& file) {
        report_.source = "from " + (file == "-" ? "standard input" : shown(file));
        if (file.empty()) report_.source = "from the command line";
        InputFlags listed = settings_.input;
        listed.file = file;
        const auto answer = [&](const ListedPosition& position, const SearchLimits& limits) {
            const std::optional<ExamQuestion> question =
                examiner_.questionOn(position.board, limits);
            if (!question) {
                return Answer{.remark = "left out, as it could not be solved in time",
                              .inTurn = [this] { ++report_.card.unsolved; }};
            }
            const ExamReply reply = ask(position.board, limits);
            return Answer{.inTurn = [this, question, reply] { mark(*question, reply); }};
        };
        return answerPositions(listed, options_, console_, solving_, answer);
    }

    void print() {
        const Scorecard& card = report_.card;
        if (card.player.total().positions == 0) {
            throw std::runtime_error(
                card.unsolved > 0
                    ? "no position could be solved in time; --movetime can allow longer"
                : card.steals > 0 ? "there is no move to grade: it stole the first disc each time"
                                  : "there are no positions to grade");
        }
        for (const ReviewedMove& move : card.worst)
            report_.comments.push_back(
                commentOn(move, engine_, {solving_.moveTime, solving_.threads}));
        report_.stoppedEarly = stop_;
        const Notation notation = options_.notation();
        console_.out << (options_.json ? report_.toJson(notation)
                                       : report_.toText(notation, console_.colour));
    }

private:
    ExamReply ask(const Board& board, SearchLimits limits) {
        limits.moveTime = spec_.limitsWithin(options_.limits()).moveTime;
        return replyOf(players_, board, limits);
    }

    /// Replies are marked in the order of their questions, so that the threads change nothing.
    void mark(const ExamQuestion& question, const ExamReply& reply) {
        if (!stop_) report_.card.add(question, reply);
        if (!report_.card.isFutile()) return;
        stop_ = true;
        throw Interruption{};
    }

    void askAll(const std::vector<ExamQuestion>& questions, ProgressLine& progress) {
        std::vector<std::optional<ExamReply>> replies(questions.size());
        std::size_t marked = 0;
        std::mutex mutex;
        SearchLimits limits{.stop = &stop_};
        limits.onProgress = [&](const SearchProgress& /*ofOneMove*/) {
            const std::scoped_lock lock(mutex);
            progress.updateCount("moves", marked, questions.size());
        };
        parallelFor(questions.size(), options_.threadCount(), [&](std::size_t i) {
            ExamReply reply = ask(questions[i].board, limits);
            const std::scoped_lock lock(mutex);
            replies[i] = std::move(reply);
            for (; marked < questions.size() && replies[marked]; ++marked)
                mark(questions[marked], *replies[marked]);
            progress.updateCount("moves", marked, questions.size());
        });
    }

    const GradeSettings& settings_;
    const Options& options_;
    const Console& console_;
    std::uint64_t seed_ = settings_.seed.value_or(1);
    PlayerSpec spec_ = options_.computerSpec(settings_.player).seeded(seed_);
    std::atomic<bool> stop_ = false;
    SearchLimits solving_{timeToSolve(options_), options_.threadCount(), &stop_};
    Engine engine_{options_.engineOptions()};
    Examiner examiner_{engine_, seed_};
    /// The player must not share the examiner's table, which holds the answers.
    Engine playersEngine_{options_.engineOptions()};
    PlayerPool players_{[this] { return spec_.makeComputer(playersEngine_, {}); }};
    GradeReport report_{spec_.label(), seed_};
};

int gradeCommand(const GradeSettings& settings, const Options& given, const Console& console) {
    if (settings.file == "") throw UsageError("--file needs a name, or - for standard input");
    const PlayerSpec player = given.computerSpec(settings.player);
    if (needsWholeGames(player) && !settings.readsBoard) {
        throw UsageError(
            "`grade` asks about single positions, and cannot give a CodinGame bot a whole game. "
            "Rate it "
            "by a tournament against the levels, or give --reads-board if it reads the board on "
            "every turn");
    }
    const Options options = withDefaultRules(given, usualRulesFor({player}));
    Grading grading(settings, options, console);
    int status = 0;
    try {
        if (settings.file || !settings.input.arguments.empty()) {
            status = grading.onFile(settings.file.value_or("")).exitStatus();
        } else {
            grading.onSeededSet(settings.count);
        }
    } catch (const Interruption&) {
        console.err << "connect4: stopped early, as the player forfeits again and again\n";
        status = EXIT_BAD_DATA;
    }
    grading.print();
    return status;
}

}  // namespace

void addGrade(const Flags& program) {
    auto& settings = program.storage<GradeSettings>();
    const auto run = [&settings](const Options& options, const Console& console) {
        return gradeCommand(settings, options, console);
    };
    const Flags grade = program.command("grade", "Score a player's moves against perfect play", run)
                            .withUsualFlags();
    grade.reword("--movetime",
                 "The player's time (default 10000); off 7x6 also the solver's, if over 1000");
    grade.text("player", "PLAYER", settings.player, listPlayerKinds()).required();
    const Flag count = grade.number<std::size_t>("--count", settings.count, 1, 100000,
                                                 "How many seeded positions (default 300)");
    const Flag listed = grade.words("position", settings.input.arguments, "These positions instead")
                            .excludes({count});
    grade.text("--file", "FILE", settings.file, "These positions instead; - for standard input")
        .excludes({count, listed});
    grade.toggle("--reads-board", settings.readsBoard,
                 "Grade a CodinGame bot that needs no earlier turns");
    settings.input.declareHowToRead(grade);
    grade.seed(settings.seed);
    grade.json();
    grade.players();
}

}  // namespace connect4::arena
