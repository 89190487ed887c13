#include "features/formats/position_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <mutex>
#include <set>
#include <sstream>
#include <utility>
#include <vector>

#include "features/formats/forms.hpp"
#include "player/support/parallel.hpp"
#include "textui/json.hpp"
#include "textui/phrases.hpp"
#include "textui/terminal/plain/progress_line.hpp"

namespace connect4 {
namespace {

/// These two bound the memory that a list takes, however long it is.
constexpr std::size_t MAX_BATCH_ENTRIES = 4096;
constexpr std::size_t MAX_NOTES = 30;

constexpr std::chrono::seconds LONG_ENOUGH_TO_LOG{5};

/// Gathers the entries that have arrived, answers them on several threads, and prints in order.
class ListRun {
public:
    ListRun(const InputFlags& input, const Options& options, const Console& console,
            SearchLimits limits, const Answerer& answer, const ListSettings& settings)
        : options_(options),
          console_(console),
          limits_(std::move(limits)),
          answer_(answer),
          settings_(settings),
          reading_(input.reading(options)),
          progress_(console, ProgressLine::InLogs::NOW_AND_THEN) {
        reading_.expectScore = settings.expectScore;
        reading_.isList = true;
    }

    void takeArguments(const std::vector<std::string>& arguments) {
        for (std::size_t number = 1; number <= arguments.size(); ++number) {
            const std::string& text = arguments[number - 1];
            if (text == "-" || namesAFile(text, reading_)) {
                takeFile(text, text == "-" ? "line" : shown(text) + ", line");
                continue;
            }
            place_ = "position";
            std::istringstream in(text);
            Lines lines(in, reading_);
            const std::size_t before = entriesBefore_ + batch_.size();
            forEachEntry(lines, [&](Entry entry) {
                entry.line = number;
                add(std::move(entry), 0);
            });
            if (entriesBefore_ + batch_.size() == before)
                add(refusedEntry(number, text, "there are no moves; the empty board is \"start\""),
                    0);
        }
        answerBatch();
    }

    void takeFile(const std::string& path, const std::string& place) {
        answerBatch();
        place_ = place;
        std::ifstream file = path == "-" ? std::ifstream() : openForReading(path);
        if (path == "-" && console_.inIsTerminal)
            console_.err << "Type one position a line, such as 4453 or start; Ctrl-D ends.\n";
        Lines lines(path == "-" ? console_.in : file, reading_, [this] { answerBatch(); });
        try {
            forEachEntry(lines, [&](Entry entry) { add(std::move(entry), lines.bytesRead); });
        } catch (const BadInput&) {
            answerBatch();  // the lines before one that is not text
            throw;
        }
        answerBatch();
    }

    ListTally tally() const { return tally_; }

private:
    struct NotedAnswer : Answer {
        std::vector<std::string> notes{};
    };

    void add(Entry entry, std::size_t bytesRead) {
        if (batch_.empty()) bytesBeforeBatch_ = bytesRead;
        if (batch_.empty() && entriesBefore_ == 0) hasIds_ = entry.id().has_value();
        if (!hasIds_ && entry.id())
            entry.note = "The first position has no id, so ids are left out.";
        batch_.push_back(std::move(entry));
        if (batch_.size() == MAX_BATCH_ENTRIES || bytesRead > bytesBeforeBatch_ + MAX_FILE_BYTES)
            answerBatch();
    }

    void answerBatch() {
        if (batch_.empty()) return;
        const std::vector<Entry> entries = std::exchange(batch_, {});
        std::vector<std::optional<NotedAnswer>> answers(entries.size());
        std::size_t printed = 0;
        SearchLimits limits = limits_;
        if (entries.size() > 1) limits.threads = 1;
        limits.onProgress = [&](const SearchProgress& progress) {
            showProgress(describeProgress(progress), false);
        };
        const int threads = std::min(limits_.threads, static_cast<int>(entries.size()));
        parallelFor(entries.size(), threads, [&](std::size_t i) {
            NotedAnswer answer = answerEntry(entries[i], entriesBefore_ + i + 1, limits);
            const std::scoped_lock lock(mutex_);
            answers[i] = std::move(answer);
            for (; printed < entries.size() && answers[printed]; ++printed)
                print(entries[printed].line, *std::exchange(answers[printed], std::nullopt));
            if (printed == entries.size() || Clock::now() >= nextFlush_) flush();
        });
        entriesBefore_ += entries.size();
    }

    NotedAnswer answerEntry(const Entry& entry, std::size_t number,
                            const SearchLimits& limits) const {
        const auto id = hasIds_ ? std::optional(entry.id().value_or("")) : std::nullopt;
        const bool hasLine = !entry.text.empty() && entry.text.find('\n') == std::string::npos;
        std::string name = hasLine ? printable(entry.text, Entry::MAX_TEXT_BYTES) : "...";
        try {
            const Reading reading = readEntry(entry, reading_);
            name = nameOfPosition(reading.board, options_.zeroBased);
            if (reading.board.isOver())
                throw BadInput("the game is over: " +
                               howItEnded(reading.asDrawn.value_or(reading.board)));
            NotedAnswer answer{
                answer_({reading.board, name, reading.claim, number, report_, id}, limits),
                reading.notes};
            if (reading.asDrawn) answer.notes.emplace_back(Reading::COLOURS_SWAPPED);
            if (!reading.remark.empty())
                answer.remark += (answer.remark.empty() ? "" : "; ") + reading.remark;
            return answer;
        } catch (const BadInput& error) {
            return refusal({name, describeError(error), number, id});
        } catch (const Forfeit& error) {
            return refusal({name, std::string("the player failed: ") + error.what(), number, id});
        } catch (const OutOfTime& error) {
            return refusal({name, error.what(), number, id});
        }
    }

    NotedAnswer refusal(const RefusedPosition& position) const {
        Answer answer{position.name + " ?"};
        if (settings_.answerRefused) {
            answer = settings_.answerRefused(position);
        } else if (options_.json) {
            Json object{{"position", position.name}, {"error", position.cause}};
            if (position.id) object["id"] = *position.id;
            answer.line = toLine(object);
        }
        answer.remark = position.cause;
        answer.failed = true;
        return {answer};
    }

    void showProgress(const std::string& text, bool inLogsToo) {
        const std::scoped_lock lock(mutex_);
        flush();
        if (!inLogsToo && !console_.errIsTerminal) return;
        progress_.update(fmt::format("Position {}: {}", tally_.positions + 1, text));
    }

    /// It is not called for every answer, since a write takes longer than a late position's search.
    void flush() {
        if (!console_.out.flush()) throw std::runtime_error("cannot write the output");
        nextFlush_ = Clock::now() + std::chrono::milliseconds(2);
    }

    void say(const std::string& text) {
        progress_.clear();
        console_.out.flush();
        console_.err << "connect4: " + text + '\n';
    }

    void print(std::size_t line, const NotedAnswer& answer) {
        for (const std::string& note : answer.notes) {
            if (noted_.size() < MAX_NOTES && noted_.insert(note).second) say(note);
        }
        if (!answer.remark.empty()) say(fmt::format("{} {}: {}", place_, line, answer.remark));
        const bool onScreen = console_.outIsTerminal && !answer.line.empty();
        if (onScreen) progress_.clear();
        if (answer.inTurn) answer.inTurn();
        if (!answer.line.empty()) console_.out << answer.line << '\n';
        ++tally_.positions;
        if (answer.failed) ++tally_.failures;
        if (console_.errIsTerminal && !onScreen)
            progress_.update(fmt::format("Position {}", tally_.positions + 1));
    }

    using Clock = std::chrono::steady_clock;

    const Options& options_;
    const Console& console_;
    SearchLimits limits_;
    const Answerer& answer_;
    const ListSettings& settings_;
    ReadingOptions reading_;
    std::vector<Entry> batch_;
    std::size_t bytesBeforeBatch_ = 0;
    std::size_t entriesBefore_ = 0;
    bool hasIds_ = false;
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
    if (input.arguments.empty()) {
        run.takeFile(input.file.empty() ? "-" : input.file, "line");
    } else {
        run.takeArguments(input.arguments);
    }
    return run.tally();
}

}  // namespace connect4
