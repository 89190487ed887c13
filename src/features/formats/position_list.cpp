#include "features/formats/position_list.hpp"

#include <mutex>
#include <set>
#include <sstream>

#include "features/formats/forms.hpp"
#include "player/support/parallel.hpp"
#include "textui/json.hpp"
#include "textui/phrases.hpp"
#include "textui/terminal/plain/progress_line.hpp"

namespace connect4 {
namespace {

constexpr std::size_t MAX_NOTES = 30;
/// Enough for the longest game.
constexpr std::size_t MAX_NAME_CHARACTERS = 120;
constexpr std::chrono::seconds LONG_ENOUGH_TO_LOG{5};

/// Gathers the entries that have arrived, answers them on several threads, and prints in order.
struct ListRun {
    using Clock = std::chrono::steady_clock;

    const ReadingOptions& how;
    const Console& console;
    const SearchLimits& limits;
    const Answerer& answerPosition;
    const ListSettings& settings;
    bool json;

    ListTally tally{};
    std::vector<Entry> batch{};
    bool hasIds = false;
    /// What the numbers of the batch count, such as "line".
    std::string place{};
    std::set<std::string> noted{};
    std::mutex mutex{};
    ProgressLine progress{console, ProgressLine::InLogs::NOW_AND_THEN};
    Clock::time_point nextFlush{};

    void takeArgument(const std::string& text, std::size_t number) {
        place = "position";
        std::istringstream in(text);
        Lines lines(in, how);
        const std::size_t first = batch.size();
        forEachEntry(lines, [&](Entry entry) { batch.push_back(std::move(entry)); });
        if (batch.size() == first)
            batch.emplace_back().refuse("there are no moves; the empty board is \"start\"");
        for (std::size_t i = first; i < batch.size(); ++i) batch[i].line = number;
    }

    void takeFile(const std::string& path, const std::string& placeOfLines) {
        answerBatch();
        place = placeOfLines;
        std::ifstream file = path == "-" ? std::ifstream() : openForReading(path);
        if (path == "-" && console.inIsTerminal)
            console.err << "Type one position a line, such as 4453 or start; Ctrl-D ends.\n";
        Lines lines(path == "-" ? console.in : file, how, [this] { answerBatch(); });
        try {
            forEachEntry(lines, [&](Entry entry) { batch.push_back(std::move(entry)); });
        } catch (const BadInput&) {
            answerBatch();  // the lines before one that ends the input
            throw;
        }
        answerBatch();
    }

    void answerBatch() {
        if (batch.empty()) return;
        const std::vector<Entry> entries = std::exchange(batch, {});
        const std::size_t before = tally.positions;
        if (before == 0) hasIds = entries[0].id().has_value();
        SearchLimits each = limits;
        if (entries.size() > 1) each.threads = 1;
        each.onProgress = [this](const SearchProgress& now) { show(describeProgress(now), false); };
        std::vector<std::optional<Answer>> answers(entries.size());
        std::size_t printed = 0;
        const int threads = std::min(limits.threads, static_cast<int>(entries.size()));
        parallelFor(entries.size(), threads, [&](std::size_t i) {
            Answer answer = answerEntry(entries[i], before + i + 1, each);
            const std::scoped_lock lock(mutex);
            answers[i] = std::move(answer);
            for (; printed < entries.size() && answers[printed]; ++printed)
                print(entries[printed].line, *std::exchange(answers[printed], std::nullopt));
            if (printed == entries.size() || Clock::now() >= nextFlush) flush();
        });
    }

    Answer answerEntry(const Entry& entry, std::size_t number, const SearchLimits& each) {
        ListItem item{number, hasIds ? std::optional(entry.id().value_or("")) : std::nullopt};
        const auto report = [this](const std::string& text, const SearchProgress& now) {
            show(text, now.elapsed >= LONG_ENOUGH_TO_LOG);
        };
        try {
            const Reading reading = readEntry(entry, how);
            item.name = nameOfPosition(reading.board, how.zeroBased);
            if (reading.board.isOver())
                throw BadInput("the game is over: " + howItEnded(reading.inOwnColours()));
            Answer answer = answerPosition({item, reading.board, reading.claim, report}, each);
            answer.notes = reading.notes;
            if (reading.asDrawn) answer.notes.emplace_back(COLOURS_SWAPPED);
            if (!hasIds && entry.id())
                answer.notes.emplace_back("Ids are left out: the first has none.");
            if (!answer.remark.empty() && !reading.remark.empty()) answer.remark += "; ";
            answer.remark += reading.remark;
            return answer;
        } catch (const BadInput& error) {
            return refusal(entry, item, error.what());
        } catch (const Forfeit& error) {
            return refusal(entry, item, std::string("the player failed: ") + error.what());
        } catch (const OutOfTime& error) {
            return refusal(entry, item, error.what());
        }
    }

    Answer refusal(const Entry& entry, ListItem item, const std::string& cause) const {
        const bool isOneLine = !entry.text.empty() && entry.text.find('\n') == std::string::npos;
        if (item.name.empty())
            item.name = isOneLine ? printable(entry.text, MAX_NAME_CHARACTERS) : "...";
        if (settings.lineOfRefusal) return {settings.lineOfRefusal(item), cause, true};
        Json object{{"position", item.name}, {"error", cause}};
        if (item.id) object["id"] = *item.id;
        return {json ? toLine(object) : item.name + " ?", cause, true};
    }

    void print(std::size_t line, const Answer& answer) {
        const auto say = [&](const std::string& text) {
            progress.clear();
            console.out.flush();
            console.err << "connect4: " + text + '\n';
        };
        for (const std::string& note : answer.notes) {
            if (noted.size() < MAX_NOTES && noted.insert(note).second) say(note);
        }
        if (!answer.remark.empty()) say(fmt::format("{} {}: {}", place, line, answer.remark));
        const bool onScreen = console.outIsTerminal && !answer.line.empty();
        if (onScreen) progress.clear();
        if (answer.inTurn) answer.inTurn();
        if (!answer.line.empty()) console.out << answer.line << '\n';
        ++tally.positions;
        if (answer.failed) ++tally.failures;
        if (console.errIsTerminal && !onScreen && Clock::now() >= nextFlush)
            progress.update(fmt::format("Position {}", tally.positions + 1));
    }

    void show(const std::string& text, bool inLogsToo) {
        const std::scoped_lock lock(mutex);
        flush();
        if (inLogsToo || console.errIsTerminal)
            progress.update(fmt::format("Position {}: {}", tally.positions + 1, text));
    }

    /// It is not called for every answer, since a write takes longer than a late position's search.
    void flush() {
        if (!console.out.flush()) throw std::runtime_error("cannot write the output");
        nextFlush = Clock::now() + std::chrono::milliseconds(2);
    }
};

}  // namespace

ListTally answerPositions(const InputFlags& input, const Options& options, const Console& console,
                          const SearchLimits& limits, const Answerer& answer,
                          const ListSettings& settings) {
    ReadingOptions how = input.reading(options);
    how.expectScore = settings.expectScore;
    how.isList = true;
    ListRun run{how, console, limits, answer, settings, options.json};
    if (input.arguments.empty()) run.takeFile(input.file.empty() ? "-" : input.file, "line");
    for (std::size_t i = 0; i < input.arguments.size(); ++i) {
        const std::string& text = input.arguments[i];
        if (text == "-" || namesAFile(text, how)) {
            run.takeFile(text, text == "-" ? "line" : shown(text) + ", line");
        } else {
            run.takeArgument(text, i + 1);
        }
    }
    run.answerBatch();
    return run.tally;
}

}  // namespace connect4
