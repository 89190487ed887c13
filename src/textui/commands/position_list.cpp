#include "textui/commands/position_list.hpp"

#include <fmt/format.h>

#include <mutex>
#include <utility>

#include "board/text/reading/position_line.hpp"
#include "board/text/reading/table_header.hpp"
#include "board/text/words.hpp"
#include "player/support/parallel.hpp"
#include "textui/commands/json.hpp"
#include "textui/view/phrases.hpp"
#include "textui/view/plain/progress_line.hpp"

namespace connect4 {
namespace {

/// Bounds the memory that a list takes, however long it is.
constexpr std::size_t MOST_LINES_AT_ONCE = 4096;

using Clock = std::chrono::steady_clock;

class ListRun {
public:
    ListRun(const Options& options, const Console& console, SearchLimits limits,
            const Answerer& answer, Refusals refusals)
        : options_(options),
          console_(console),
          limits_(std::move(limits)),
          answer_(answer),
          refusals_(refusals),
          notation_(options.notation()),
          progress_(console) {}

    void answerStream(std::istream& in) {
        LineReader reader(in);
        TableHeader header;
        std::vector<TextLine> batch;
        while (std::optional<TextLine> line = reader.next()) {
            line->text = std::string(withoutComment(line->text));
            if (isHeader(line->text)) {
                header = TableHeader(line->text);
            } else if (!isBlank(line->text)) {
                line->text = header.reduce(line->text);
            }
            if (line->tooLong || !isBlank(line->text)) batch.push_back(std::move(*line));
            if (batch.size() == MOST_LINES_AT_ONCE || !reader.hasLine()) {
                answerAll(std::exchange(batch, {}));
            }
        }
    }

    void answerArguments() {
        std::vector<TextLine> batch;
        for (const std::string& text : options_.arguments) {
            const bool tooLong = text.size() > LineReader::MOST_LINE_BYTES;
            batch.push_back(
                {batch.size() + 1, tooLong ? "" : plainText(trimmed(text, " \r\n")), tooLong});
        }
        answerAll(batch);
    }

    ListTally tally() const { return tally_; }

private:
    void answerAll(const std::vector<TextLine>& lines) {
        std::vector<std::optional<Answer>> answers(lines.size());
        std::size_t printed = 0;
        SearchLimits limits = limits_;
        if (lines.size() > 1) limits.threads = 1;
        limits.onProgress = [&](const SearchProgress& progress) {
            const std::scoped_lock lock(mutex_);
            flush();
            progress_.update(
                fmt::format("Position {}: {}", tally_.positions + 1, describeProgress(progress)));
        };
        parallelFor(lines.size(), std::min<int>(limits_.threads, static_cast<int>(lines.size())),
                    [&](std::size_t i) {
                        Answer answer = answerLine(lines[i], limits);
                        const std::scoped_lock lock(mutex_);
                        answers[i] = std::move(answer);
                        for (; printed < lines.size() && answers[printed]; ++printed) {
                            print(lines[printed], *std::exchange(answers[printed], std::nullopt));
                        }
                        if (printed == lines.size() || Clock::now() >= nextFlush_) flush();
                    });
    }

    /// A write for each late position would take longer than solving it.
    void flush() {
        if (!console_.out.flush()) throw std::runtime_error("cannot write the output");
        nextFlush_ = Clock::now() + std::chrono::milliseconds(2);
    }

    Answer answerLine(const TextLine& line, const SearchLimits& limits) const {
        if (options_.arguments.empty() && isHeader(line.text)) {
            return {"", "skipped the header " + inQuotes(line.text)};
        }
        std::string_view moves = line.text;
        try {
            if (line.tooLong) throw BadInput(LineReader::tooLongMessage());
            const PositionLine parts =
                splitPositionLine(line.text, notation_, options_.solve.check);
            moves = parts.moves;
            const Board board = notation_.play(analysisBoard(notation_.rules()), moves);
            if (board.isOver()) {
                throw BadInput("the game is over: " + howItEnded(board));
            }
            return answer_({board, notation_.moves(board.moves()), parts.score, line.number},
                           limits);
        } catch (const BadInput& error) {
            return refusal(moves, describeError(error));
        } catch (const Forfeit& error) {
            return refusal(moves, std::string("the player failed: ") + error.what());
        } catch (const OutOfTime& error) {
            return refusal(moves, error.what());
        }
    }

    Answer refusal(std::string_view moves, const std::string& cause) const {
        if (refusals_ == Refusals::LEFT_OUT) return {"", cause, true};
        const std::string name = moves.empty() ? "..." : printable(moves, MOST_ECHOED);
        return {options_.json ? json::refusal(name, cause) : name + " ?", cause, true};
    }

    void print(const TextLine& line, const Answer& answer) {
        const bool onScreen = console_.outIsTerminal && !answer.line.empty();
        if (onScreen || !answer.remark.empty()) progress_.clear();
        if (!answer.remark.empty()) {
            console_.out.flush();
            console_.err << fmt::format("connect4: {} {}: {}\n",
                                        options_.arguments.empty() ? "line" : "position",
                                        line.number, answer.remark);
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

    /// Enough for the longest game.
    static constexpr std::size_t MOST_ECHOED = 120;

    const Options& options_;
    const Console& console_;
    SearchLimits limits_;
    const Answerer& answer_;
    Refusals refusals_;
    Notation notation_;
    std::mutex mutex_;
    ProgressLine progress_;
    ListTally tally_;
    Clock::time_point nextFlush_;
};

}  // namespace

ListTally answerPositions(const Options& options, const Console& console,
                          const SearchLimits& limits, const Answerer& answer, Refusals refusals) {
    ListRun run(options, console, limits, answer, refusals);
    if (!options.arguments.empty()) {
        run.answerArguments();
    } else if (!options.file.empty() && options.file != "-") {
        std::ifstream file = openForReading(options.file);
        run.answerStream(file);
    } else {
        if (console.inIsTerminal) {
            console.err << "Type one position a line, such as 4453 or start; Ctrl-D ends.\n";
        }
        run.answerStream(console.in);
    }
    return run.tally();
}

}  // namespace connect4
