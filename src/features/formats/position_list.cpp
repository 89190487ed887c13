#include "features/formats/position_list.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <mutex>
#include <set>
#include <sstream>
#include <utility>

#include "features/formats/passage_reader.hpp"
#include "features/formats/reader.hpp"
#include "player/support/file_handle.hpp"
#include "player/support/parallel.hpp"
#include "textui/json.hpp"
#include "textui/phrases.hpp"
#include "textui/terminal/descriptor_input.hpp"
#include "textui/terminal/plain/progress_line.hpp"
#include "textui/text.hpp"

namespace connect4 {
namespace {

/// Bounds the memory that a list takes, however long it is.
constexpr std::size_t MAX_LINES_AT_ONCE = 4096;

constexpr std::chrono::seconds LONG_ENOUGH_TO_LOG{5};

using Clock = std::chrono::steady_clock;

class ListRun {
public:
    ListRun(const InputFlags& input, const Options& options, const Console& console,
            SearchLimits limits, const Answerer& answer, const ListSettings& settings)
        : input_(input),
          options_(options),
          console_(console),
          limits_(std::move(limits)),
          answer_(answer),
          settings_(settings),
          reading_(input.reading(options)),
          progress_(console, ProgressLine::InLogs::NOW_AND_THEN) {
        reading_.expectScore = settings.expectScore;
    }

    /// Returns whether there was anything to answer.
    bool take(std::istream& in, PassageReader::Source source, const std::string& place,
              std::size_t argument = 0) {
        PassageReader reader(in, reading_, source);
        bool any = false;
        while (std::optional<Passage> passage = reader.next()) {
            any = any || passage->kind != Passage::Kind::HEADER;
            if (argument > 0) passage->whole.number = argument;
            add(std::move(*passage), place);
            if (source == PassageReader::Source::CONVERSATION && !reader.hasMore()) answerBatch();
        }
        return any;
    }

    void takeFile(const std::string& path, const std::string& place) {
        if (std::error_code unknown; std::filesystem::is_fifo(path, unknown)) {
            const FileHandle pipe(open(path.c_str(), O_RDONLY));
            DescriptorInput buffer(pipe.descriptor());
            std::istream in(&buffer);
            take(in, PassageReader::Source::CONVERSATION, place);
        } else {
            std::ifstream file = openForReading(path);
            take(file, PassageReader::Source::FILE, place);
        }
        answerBatch();
    }

    void takeArguments() {
        for (std::size_t number = 1; number <= input_.arguments.size(); ++number) {
            const std::string& text = input_.arguments[number - 1];
            if (text == "-" || namesAFile(text, reading_)) {
                answerBatch();
                text == "-" ? takeStandardInput() : takeFile(text, shown(text) + ", line");
            } else if (std::istringstream in(text);
                       !take(in, PassageReader::Source::FILE, "position", number)) {
                add({.kind = Passage::Kind::FAULT,
                     .whole = {number, text},
                     .fault = "there are no moves; the empty board is written \"start\""},
                    "position");
            }
        }
        answerBatch();
    }

    void takeStandardInput() {
        if (console_.inIsTerminal)
            console_.err << "Type one position a line, such as 4453 or start; Ctrl-D ends.\n";
        take(console_.in, PassageReader::Source::CONVERSATION, "line");
        answerBatch();
    }

    ListTally tally() const { return tally_; }

private:
    struct NotedAnswer : Answer {
        std::vector<std::string> notes{};
    };

    void add(Passage passage, const std::string& place) {
        if (batch_.empty()) place_ = place;
        batchBytes_ += passage.whole.text.size();
        batch_.push_back(std::move(passage));
        if (batch_.size() == MAX_LINES_AT_ONCE || batchBytes_ > MAX_FILE_BYTES) answerBatch();
    }

    void answerBatch() {
        const std::vector<Passage> lines = std::exchange(batch_, {});
        batchBytes_ = 0;
        std::vector<std::optional<NotedAnswer>> answers(lines.size());
        std::size_t printed = 0;
        SearchLimits limits = limits_;
        if (lines.size() > 1) limits.threads = 1;
        limits.onProgress = [&](const SearchProgress& progress) {
            showProgress(describeProgress(progress), false);
        };
        parallelFor(
            lines.size(), std::min<int>(limits_.threads, static_cast<int>(lines.size())),
            [&](std::size_t i) {
                NotedAnswer answer = answerPassage(lines[i], passagesBefore_ + i + 1, limits);
                const std::scoped_lock lock(mutex_);
                answers[i] = std::move(answer);
                for (; printed < lines.size() && answers[printed]; ++printed) {
                    print(lines[printed].whole, *std::exchange(answers[printed], std::nullopt));
                }
                if (printed == lines.size() || Clock::now() >= nextFlush_) flush();
            });
        passagesBefore_ += lines.size();
    }

    void showProgress(const std::string& text, bool inLogsToo) {
        const std::scoped_lock lock(mutex_);
        flush();
        if (!inLogsToo && !console_.errIsTerminal) return;
        progress_.update(fmt::format("Position {}: {}", tally_.positions + 1, text));
    }

    /// A write for each late position would take longer than solving it.
    void flush() {
        if (!console_.out.flush()) throw std::runtime_error("cannot write the output");
        nextFlush_ = Clock::now() + std::chrono::milliseconds(2);
    }

    NotedAnswer answerPassage(const Passage& passage, std::size_t number,
                              const SearchLimits& limits) const {
        if (passage.kind == Passage::Kind::HEADER)
            return {{"", "skipped the header " + inQuotes(passage.whole.text)}};
        std::string name;
        const auto refusal = [&](const std::string& cause) -> NotedAnswer {
            if (name.empty()) name = passage.echo(reading_);
            if (settings_.answerRefused) {
                Answer a = settings_.answerRefused({name, cause});
                return {{a.line, cause, true, a.inTurn}};
            }
            return {{options_.json ? toLine({{"position", name}, {"error", cause}}) : name + " ?",
                     cause, true}};
        };
        try {
            const Reading reading = readAnyPassage(passage, reading_);
            if (passage.kind != Passage::Kind::MOVES ||
                passage.whole.text.find('\n') != std::string::npos)
                name = nameOfPosition(reading.board, options_.zeroBased);
            if (reading.board.isOver())
                throw BadInput("the game is over: " + howItEnded(reading.board));
            NotedAnswer answer{
                answer_({reading.board, nameOfPosition(reading.board, options_.zeroBased),
                         reading.claim, number, report_},
                        limits),
                reading.notes};
            if (!reading.remark.empty())
                answer.remark += (answer.remark.empty() ? "" : "; ") + reading.remark;
            return answer;
        } catch (const BadInput& error) {
            return refusal(describeError(error));
        } catch (const Forfeit& error) {
            return refusal(std::string("the player failed: ") + error.what());
        } catch (const OutOfTime& error) {
            return refusal(error.what());
        }
    }

    void print(const TextLine& line, const NotedAnswer& answer) {
        for (const std::string& note : answer.notes) {
            if (noted_.size() == MAX_NOTES || !noted_.insert(note).second) continue;
            progress_.clear();
            console_.out.flush();
            console_.err << "connect4: " << note << '\n';
        }
        const bool onScreen = console_.outIsTerminal && !answer.line.empty();
        if (onScreen || !answer.remark.empty()) progress_.clear();
        if (!answer.remark.empty()) {
            console_.out.flush();
            console_.err << fmt::format("connect4: {} {}: {}\n", place_, line.number,
                                        answer.remark);
        }
        if (answer.line.empty() && !answer.inTurn && !answer.failed) return;
        if (answer.inTurn) answer.inTurn();
        if (!answer.line.empty()) console_.out << answer.line << '\n';
        ++tally_.positions;
        if (answer.failed) ++tally_.failures;
        if (console_.errIsTerminal && !onScreen) {
            progress_.update(fmt::format("Position {}", tally_.positions + 1));
        }
    }

    static constexpr std::size_t MAX_NOTES = 30;

    const InputFlags& input_;
    const Options& options_;
    const Console& console_;
    SearchLimits limits_;
    const Answerer& answer_;
    const ListSettings& settings_;
    std::size_t passagesBefore_ = 0;
    ReadingOptions reading_;
    std::vector<Passage> batch_;
    std::size_t batchBytes_ = 0;
    /// What the numbers of the batch count, such as "line".
    std::string place_;
    std::set<std::string> noted_;
    std::mutex mutex_;
    ProgressLine progress_;
    ListTally tally_;
    Clock::time_point nextFlush_;
    const std::function<void(const std::string&, const SearchProgress&)> report_ =
        [this](const std::string& text, const SearchProgress& progress) {
            showProgress(text, progress.elapsed >= LONG_ENOUGH_TO_LOG);
        };
};

}  // namespace

ListTally answerPositions(const InputFlags& input, const Options& options, const Console& console,
                          const SearchLimits& limits, const Answerer& answer,
                          const ListSettings& settings) {
    ListRun run(input, options, console, limits, answer, settings);
    if (!input.arguments.empty()) {
        run.takeArguments();
    } else if (!input.file.empty() && input.file != "-") {
        run.takeFile(input.file, "line");
    } else {
        run.takeStandardInput();
    }
    return run.tally();
}

}  // namespace connect4
