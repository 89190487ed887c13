#include "features/arena/bots/bot.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "board/text/notation.hpp"
#include "player/opponents/environment.hpp"
#include "player/search/watch.hpp"
#include "textui/text.hpp"

namespace connect4::arena {
namespace {

using std::chrono::milliseconds;

/// Allowed beyond the move time, for the pipe and a busy machine.
constexpr milliseconds GRACE{100};
/// Enough to hold the start of a long traceback.
constexpr std::size_t MAX_KEPT_OUTPUT = 8000;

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

int Bot::suggestMove(const Board& board) {
    startupTime_ = {};
    const auto isAnswer = [&](const std::optional<std::string>& line) {
        if (startingSince_ && process_->hasRead()) {
            clockStart_ = Clock::now();
            startupTime_ = clockStart_ - *std::exchange(startingSince_, std::nullopt);
            allowed_ = moveTime().count() > 0 ? std::max(moveTime(), firstMoveTime()) : moveTime();
        }
        const std::optional<int> column = line ? answerIn(*line, board) : std::nullopt;
        lastChoice_.column = column.value_or(0);
        if (!column || column == STEALS || board.isLegal(*column)) return column.has_value();
        if (board.rules().contains({*column, 0}))
            throw Forfeit(fmt::format("it answered {}, a full column,", inQuotes(*line)));
        throw Forfeit(fmt::format("it answered {}, not one of the columns {} to {},",
                                  inQuotes(*line), columnName(0),
                                  columnName(board.rules().columns() - 1)));
    };
    try {
        if (asked_ != board.grid()) ask(board);
        waitUntil(isAnswer);
    } catch (const Forfeit& forfeit) {
        if (process_) process_->flushNotes();
        process_.reset();
        asked_.reset();
        throw Forfeit(explain(forfeit, board));
    }
    process_->setPaused(true);
    process_->flushNotes();
    asked_.reset();
    hasAnswered_ = true;
    if (lastChoice_.column == STEALS) throw Steal();
    return lastChoice_.column;
}

void Bot::ask(const Board& board) {
    // An answer to another position, which was taken back, may still be on its way.
    if (asked_ || !canFollow(board)) process_.reset();
    allowed_ = moveTime();
    if (!process_) {
        startingSince_ = Clock::now();
        hasAnswered_ = false;
        printed_.clear();
        Launch launch{
            spec_,
            {"/bin/sh", "-c", spec_.command},
            BotEnvironment{board.rules(), moveTime(), spec_.seed.value_or(0)}.variables()};
        prepare(launch, board.rules());
        process_.emplace(confine(launch), [this](auto line) { note(line); });
        clockStart_ = Clock::now();  // our own work is not charged to the bot
        allowed_ = milliseconds(std::max(botOptions().startup, 1));
        asked_.emplace();  // no position, should the greeting be interrupted
        greet(board);
    }
    process_->send(question(board));
    asked_ = board.grid();
    if (!startingSince_) clockStart_ = Clock::now();
}

void Bot::exchange(std::string_view text, std::string_view reply) {
    process_->send(text);
    waitUntil(
        [&](const auto& line) { return reply.empty() ? process_->hasRead() : line == reply; });
}

const fs::path& Bot::temporaryFolder() {
    if (!folder_) folder_.emplace();
    return folder_->path();
}

bool Bot::isLate() const {
    return allowed_.count() > 0 && Clock::now() > clockStart_ + allowed_ + GRACE;
}

void Bot::waitUntil(const std::function<bool(const std::optional<std::string>&)>& isDone) try {
    search::Watch watch({.stop = limits_.stop, .onProgress = limits_.onProgress});
    while (true) {
        // What has arrived is read before the clock, since we may be the ones who were held up.
        const bool late = isLate();
        // Nothing wakes us when a bot starts to read, so until then we look more often.
        const milliseconds wait{startingSince_ ? 2 : 10};
        const std::optional<std::string> line = process_->nextLine(late ? milliseconds{0} : wait);
        if (isDone(line)) return;
        if (line) note(*line);
        watch.check(0);
        if (line || !late || !isLate()) continue;
        const std::string time = std::to_string(allowed_.count()) + " ms";
        throw Forfeit(startingSince_
                          ? "it ran out of time, not ready after " + time + " (--bot-startup),"
                          : "it ran out of time, with no answer in " + time + ",");
    }
} catch (const search::Stopped&) {
    throw Interruption{};
}

void Bot::note(std::string_view line) {
    std::string text(line.substr(0, line.find_last_not_of('\r') + 1));
    std::ranges::replace(text, '\t', ' ');
    text = printable(text, text.size());
    // Python underlines the place of an error, which means nothing once the lines are joined.
    if (!trimmed(text, " ^~").empty()) (printed_ += printed_.empty() ? "" : " | ") += trimmed(text);
    if (printed_.size() > 2 * MAX_KEPT_OUTPUT)
        printed_ = std::string(endOfText(printed_, MAX_KEPT_OUTPUT));

    static std::mutex logMutex;
    const std::scoped_lock lock(logMutex);
    if (botOptions().log) *botOptions().log << spec_.label() + ": " + text + '\n' << std::flush;
}

std::string Bot::explain(const Forfeit& forfeit, const Board& board) const {
    std::string text = forfeit.what();
    text += hasAllMoves(board) ? " in position " + Notation(board.rules()).moves(board.moves())
                               : " in a position that no game reaches";

    std::string hints;
    if (isLate() && !startingSince_ && !hasAnswered_ && spec_.kind != "kaggle")
        hints += ". An answer must end its line and be flushed, as by fflush(stdout) in C";
    if (dynamic_cast<const BotEnded*>(&forfeit) != nullptr && !botOptions().noSandbox &&
        mayComeFromSandbox(printed_)) {
        hints += ". It ran in a sandbox: if it needs another file, add --bot-path PATH";
    }
    if (isCodinGame(spec_) && board.rules() != codinGameRules())
        hints += ". Such bots expect --columns 9 --rows 7";

    if (printed_.empty()) return text + "; it printed nothing" + hints;
    text += "; it last printed: ";
    const std::size_t used = std::min(text.size() + hints.size() + 3, Forfeit::LONGEST_CAUSE);
    const std::string_view kept = endOfText(printed_, Forfeit::LONGEST_CAUSE - used);
    return fmt::format("{}{}{}{}", text, kept.size() < printed_.size() ? "..." : "", kept, hints);
}

}  // namespace connect4::arena
