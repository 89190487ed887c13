#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "textui/storage/line_reader.hpp"
#include "player/support/parallel.hpp"
#include "textui/command_line.hpp"
#include "features/arena/grading/grade_report.hpp"
#include "features/formats/position_list.hpp"
#include "textui/terminal/plain/progress_line.hpp"

namespace connect4 {
namespace {

struct GradeSettings {
    std::size_t count = 300;
    std::optional<std::string> file;
};

/// The conventional game can always be solved. Under other rules --movetime can only lengthen the
/// solver's time, so that hurrying a bot does not change its exam.
std::chrono::milliseconds timeToSolve(const Options& options) {
    constexpr int LEAST = 1000;
    if (options.rules() == Rules{} || options.moveTime == 0) return {};
    return std::chrono::milliseconds(std::max(LEAST, options.moveTime.value_or(0)));
}

/// One player's grading. Whatever asks it throws Interruption once there is no point in going on.
class Grading {
public:
    Grading(const Options& options, const Console& console)
        : options_(options), console_(console) {}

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
        Options listed = options_;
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
        return answerPositions(listed, console_, solving_, answer);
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
            report_.lessons.push_back(
                lessonOf(move, engine_, {solving_.moveTime, solving_.threads}));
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

    const Options& options_;
    const Console& console_;
    std::uint64_t seed_ = options_.seed.value_or(1);
    PlayerSpec spec_ = options_.computerSpec(options_.player).seeded(seed_);
    std::atomic<bool> stop_ = false;
    SearchLimits solving_{timeToSolve(options_), options_.threadCount(), &stop_};
    Engine engine_{options_.engineOptions()};
    Examiner examiner_{engine_, seed_};
    /// Apart from the examiner's, whose table holds the answers.
    Engine playersEngine_{options_.engineOptions()};
    PlayerPool players_{[this] { return spec_.makeComputer(playersEngine_, {}, options_.bots); }};
    GradeReport report_{spec_.label(), seed_};
};

int gradeCommand(const GradeSettings& settings, const Options& options, const Console& console) {
    if (settings.file == "") throw UsageError("--file needs a name, or - for standard input");
    Grading grading(options, console);
    int status = 0;
    try {
        if (settings.file || !options.arguments.empty()) {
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
    const auto settings = std::make_shared<GradeSettings>();
    const auto run = [settings](const Options& options, const Console& console) {
        return gradeCommand(*settings, options, console);
    };
    const Flags grade = program.command("grade", "Score a player's moves against perfect play", run)
                            .withUsualFlags();
    grade.reword("--movetime",
                 "The player's time (default 10000); off 7x6 also the solver's, if over 1000");
    grade.text("player", "PLAYER", program.options.player, COMPUTER_PLAYERS).required();
    const Flag count = grade.number<std::size_t>("--count", settings->count, 1, 100000,
                                                 "How many seeded positions (default 300)");
    const Flag listed =
        grade.words("position", program.options.arguments, "These positions instead")
            .excludes({count});
    grade.text("--file", "FILE", settings->file, "These positions instead; - for standard input")
        .excludes({count, listed});
    grade.boards();
    grade.seed();
    grade.json();
    grade.bots();
}

}  // namespace connect4
