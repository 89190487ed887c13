#include "features/arena/bots/bot.hpp"

#include <algorithm>

#include "board/text/notation.hpp"
#include "features/arena/bots/bots.hpp"
#include "player/opponents/environment.hpp"
#include "player/search/watch.hpp"
#include "textui/text.hpp"

namespace connect4 {
namespace {

using std::chrono::milliseconds;

/// Allowed beyond the move time, for the pipe and a busy machine.
constexpr milliseconds GRACE{100};
constexpr std::size_t MAX_KEPT_OUTPUT = 8000;

class TimedOut : public Forfeit {
public:
    using Forfeit::Forfeit;
};

/// At most so many bytes from the end, cut between characters.
std::string_view endOfText(std::string_view text, std::size_t bytes) {
    text.remove_prefix(text.size() - std::min(text.size(), bytes));
    while (!text.empty() && (text.front() & 0xC0) == 0x80) text.remove_prefix(1);
    return text;
}

/// A bot that lacks a file may end in any way, but Python says what it lacks.
bool mayComeFromSandbox(const std::string& output) {
    const auto has = [&](std::string_view sign) { return output.find(sign) != std::string::npos; };
    return !(has("Traceback") || has("SyntaxError") || has("IndentationError")) ||
           std::ranges::any_of(
               split("Errno|FileNotFound|OSError|No module|ImportError|environ", "|"), has);
}

}  // namespace

Launch Bot::launch(PlayerSpec& spec, const Rules& /*rules*/) {
    return {{"/bin/sh", "-c", spec.command}};
}

std::string Bot::columnRange(const Rules& rules) const {
    return "0 to " + std::to_string(rules.columns() - 1);
}

int Bot::suggestMove(const Board& board) try {
    startupTime_ = {};
    if (asked_ != board.grid()) ask(board);
    waitUntil([&](const std::optional<std::string>& line) {
        if (starting_ && process_->hasRead()) {
            starting_ = false;
            startupTime_ = Clock::now() - clockStart_;
            startClock(moveTime().count() > 0 ? std::max(moveTime(), firstMoveTime()) : moveTime());
        }
        const std::optional<int> column = line ? answerIn(*line, board) : std::nullopt;
        if (column && !board.isLegal(*column)) {
            const bool full = board.rules().contains({*column, 0});
            throw Forfeit(fmt::format(
                "it answered {}, {},", inQuotes(*line),
                full ? "a full column" : "not one of the columns " + columnRange(board.rules())));
        }
        lastChoice_.column = column.value_or(0);
        return column.has_value();
    });
    endTurn();
    return lastChoice_.column;
} catch (const Steal&) {
    endTurn();
    throw;
} catch (const Forfeit& forfeit) {
    if (process_) process_->flushNotes();
    process_.reset();
    asked_.reset();
    throw Forfeit(explain(forfeit, board));
}

void Bot::ask(const Board& board) {
    // An answer to another position, which was taken back, may still be on its way.
    if (asked_ || !canFollow(board)) process_.reset();
    starting_ = !process_;
    if (starting_) {
        answered_ = false;
        output_.clear();
        PlayerSpec placed = spec_;
        const Clock::time_point began = Clock::now();
        Launch program = launch(placed, board.rules());
        program.environment =
            BotEnvironment{board.rules(), moveTime(), spec_.seed.value_or(0)}.variables();
        process_.emplace(prepareLaunch(std::move(program), placed),
                         [this](std::string_view line) { note(line); });
        // The clock starts at the beginning, for startupTime(), but our own work is not charged.
        startClock(milliseconds(botOptions().startup) +
                   std::chrono::ceil<milliseconds>(Clock::now() - began));
        clockStart_ = began;
        asked_.emplace();  // no position, should the greeting be interrupted
        greet(board);
    }
    process_->send(question(board));
    asked_ = board.grid();
    if (!starting_) startClock(moveTime());
}

void Bot::startClock(milliseconds allowed) {
    clockStart_ = Clock::now();
    allowed_ = allowed;
}

void Bot::exchange(std::string_view text, std::string_view reply) {
    process_->send(text);
    waitUntil([&](const std::optional<std::string>& line) {
        return reply.empty() ? process_->hasRead() : line == reply;
    });
}

void Bot::waitUntil(const std::function<bool(const std::optional<std::string>&)>& isDone) try {
    search::Watch watch({.stop = limits_.stop, .onProgress = limits_.onProgress});
    const auto isLate = [&] {
        return allowed_.count() > 0 && Clock::now() > clockStart_ + allowed_ + GRACE;
    };
    while (true) {
        // What has arrived is read before the clock, since we may be the ones who were held up.
        const bool late = isLate();
        // Nothing wakes us when a bot starts to read, so until then we look more often.
        const milliseconds wait{starting_ ? 2 : 10};
        const std::optional<std::string> line = process_->nextLine(late ? milliseconds{0} : wait);
        if (isDone(line)) return;
        if (line) note(*line);
        watch.check(0);
        if (line || !late || !isLate()) continue;
        if (starting_) {
            throw Forfeit(fmt::format("it ran out of time, not ready after {} ms (--bot-startup),",
                                      botOptions().startup));
        }
        throw TimedOut(
            fmt::format("it ran out of time, with no answer in {} ms,", allowed_.count()));
    }
} catch (const search::Stopped&) {
    throw Interruption{};
}

void Bot::endTurn() {
    process_->pause();
    process_->flushNotes();
    asked_.reset();
    answered_ = true;
}

void Bot::note(std::string_view line) {
    std::string text(line.substr(0, line.find_last_not_of('\r') + 1));
    std::ranges::replace(text, '\t', ' ');
    text = printable(text, text.size()) + '\n';
    logBotLine(spec_.label() + ": " + text);
    output_ += text;
    if (output_.size() > 2 * MAX_KEPT_OUTPUT)
        output_ = std::string(endOfText(output_, MAX_KEPT_OUTPUT));
}

std::string Bot::explain(const Forfeit& forfeit, const Board& board) const {
    std::string text = forfeit.what();
    text += hasAllMoves(board) ? " in position " + Notation(board.rules()).moves(board.moves())
                               : " in a position that no game reaches";

    std::string hints;
    if (dynamic_cast<const TimedOut*>(&forfeit) != nullptr && !answered_ && spec_.kind != "kaggle")
        hints += ". An answer must end its line and be flushed, as by fflush(stdout) in C";
    if (dynamic_cast<const BotEnded*>(&forfeit) != nullptr && !botOptions().noSandbox &&
        mayComeFromSandbox(output_)) {
        hints += ". It ran in a sandbox: if it needs another file, add --bot-path PATH";
    }
    if (const auto usual = usualRulesOf(spec_); usual && usual != board.rules()) {
        hints += fmt::format(". Such bots expect --columns {} --rows {}", usual->columns(),
                             usual->rows());
    }

    std::string printed;
    for (const std::string_view line : split(output_, "\n")) {
        if (trimmed(line, " ^~").empty()) continue;
        (printed += printed.empty() ? "" : " | ") += trimmed(line);
    }
    if (printed.empty()) return text + "; it printed nothing" + hints;
    text += "; it last printed: ";
    const std::size_t used = std::min(text.size() + hints.size() + 3, Forfeit::LONGEST_CAUSE);
    const std::string_view kept = endOfText(printed, Forfeit::LONGEST_CAUSE - used);
    return fmt::format("{}{}{}{}", text, kept.size() < printed.size() ? "..." : "", kept, hints);
}

}  // namespace connect4
