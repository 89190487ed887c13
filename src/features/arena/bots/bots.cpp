#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <iostream>
#include <mutex>
#include <utility>

#include "board/text/notation.hpp"
#include "features/arena/bots/bot.hpp"
#include "player/opponents/environment.hpp"
#include "player/search/watch.hpp"
#include "textui/registry.hpp"
#include "textui/text.hpp"

namespace connect4 {
namespace {

using std::chrono::milliseconds;

/// Allowed beyond the move time, for the pipe and a busy machine.
constexpr milliseconds GRACE{100};
constexpr std::size_t MAX_KEPT_OUTPUT = 8000;

/// What all the bots of one command share. The options do not change once it runs.
struct AllBots {
    BotOptions options;
    HiddenPaths hidden;
    std::ofstream logFile;
    bool logsLive = false;
};

AllBots allBots;
std::mutex allBotsMutex;

HiddenPaths hiddenPaths() {
    const std::lock_guard lock(allBotsMutex);
    return allBots.hidden;
}

void addBotPath(const std::string& name) {
    if (std::error_code ignored; !fs::exists(name, ignored))
        throw BadInput("--bot-path: there is no file or folder " + printable(name, 200));
    allBots.options.paths.insert(normalPath(fs::absolute(name)));
}

void openBotLog(const std::string& name, Options& options) {
    allBots.logsLive = name == "-";
    if (allBots.logsLive) {
        // The lines would spoil the full screen.
        if (isatty(STDIN_FILENO) != 0 && isatty(STDERR_FILENO) != 0) options.plain = true;
        return;
    }
    allBots.logFile.open(name, std::ios::app);
    if (!allBots.logFile) throw BadInput("--bot-log cannot write to " + printable(name, 200));
    hideFromBots(name);
}

void addBotFlags(const Flags& flags) {
    BotOptions& options = allBots.options;
    const auto openLog = [flags](const std::string& name) { openBotLog(name, flags.options()); };
    const std::vector<Flag> group{
        flags.number("--bot-startup", options.startup, 0, MAX_MOVE_TIME,
                     "Time for a bot to start reading its input (default: 5000)", "MS"),
        flags.number("--bot-memory", options.megabytes, 1, 1 << 30,
                     "Memory for a bot and the files that it writes (default: 1024)", "MB"),
        flags
            .add("--bot-path", "PATH",
                 "Let every bot read this file or folder too; may be repeated", addBotPath)
            .repeatable(),
        flags.add("--bot-log", "FILE", "Add what bots print to this file, or show it live with -",
                  openLog),
        flags.toggle("--no-sandbox", options.noSandbox, "Run bots with all your rights")};
    for (const Flag& flag : group) flag.group("Bots");
}

PlayerKind botKind(const char* word, const char* label, const char* description,
                   const char* argument) {
    const auto make = [](const PlayerSpec& spec, const Engine&, const SearchLimits& limits) {
        if (!botOptions().noSandbox && findProgram("bwrap").empty())
            refuseToRunBots("bwrap is not on the PATH");
        hideFromRivals(spec);
        return makeBot(spec, limits);
    };
    return {.word = word,
            .label = label,
            .description = description,
            .make = make,
            .takesSeed = true,
            .argument = argument};
}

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

void addBots(Registry& registry) {
    allBots = {};
    // The results may be on their way to a file that lies beside a bot.
    if (isFile("/dev/stdout")) hideFromBots("/dev/stdout");

    PlayerKind uci = botKind("uci", "A UCI engine", "Fairy-Stockfish", "COMMAND");
    uci.checkRules = [](const Rules& rules) {
        if (!rules.diagonals()) throw BadInput("a uci: engine needs rules with diagonals");
    };
    PlayerKind codinGame =
        botKind("codingame", "A CodinGame bot", "for 9 columns and 7 rows", "COMMAND");
    codinGame.usualRules = codinGameRules();
    registry.playerKinds.insert(
        registry.playerKinds.end(),
        {botKind("exec", "A program", "reads a position and prints a column", "COMMAND"),
         botKind("kaggle", "A Kaggle agent", "a ConnectX file, folder or archive", "FILE"),
         codinGame, uci});
    registry.playerFlags.emplace_back(addBotFlags);
}

const BotOptions& botOptions() {
    return allBots.options;
}

void hideFromBots(const fs::path& path) {
    const std::lock_guard lock(allBotsMutex);
    allBots.hidden.results.insert(realPath(path));
}

void hideFromRivals(const PlayerSpec& player) {
    if (!player.isOutside()) return;
    const Paths named = namedFiles(player).named;
    const std::lock_guard lock(allBotsMutex);
    for (const fs::path& path : named) allBots.hidden.bots.insert(realPath(path));
}

Paths filesOfBot(const PlayerSpec& player) {
    if (!player.isOutside()) return {};
    HiddenPaths hidden = hiddenPaths();
    // Logs and gradebooks come and go in the current folder, so there only what it uses counts.
    hidden.results.insert(realPath("."));
    BotFiles files = ownFiles(player, hidden);
    for (const fs::path& path : files.named) files.neighbours.insert(realPath(path));
    return files.neighbours;
}

BotNotes notesOf(const Player& player) {
    const auto* bot = dynamic_cast<const Bot*>(&player);
    return bot != nullptr ? bot->notes() : BotNotes{};
}

int Bot::suggestMove(const Board& board) {
    notes_.startupTime = {};
    const auto isAnswer = [&](const std::optional<std::string>& line) {
        if (startingSince_ && process_->hasRead()) {
            clockStart_ = Clock::now();
            notes_.startupTime = clockStart_ - *std::exchange(startingSince_, std::nullopt);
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
        notes_.output.clear();
        Launch launch{
            spec_,
            {"/bin/sh", "-c", spec_.command},
            BotEnvironment{board.rules(), moveTime(), spec_.seed.value_or(0)}.variables()};
        prepare(launch, board.rules());
        process_.emplace(confine(launch, hiddenPaths()), [this](auto line) { note(line); });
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
    text = printable(text, text.size()) + '\n';
    notes_.output += text;
    if (notes_.output.size() > 2 * MAX_KEPT_OUTPUT)
        notes_.output = std::string(endOfText(notes_.output, MAX_KEPT_OUTPUT));

    const std::lock_guard lock(allBotsMutex);
    // A file that was never opened takes nothing.
    (allBots.logsLive ? std::cerr : allBots.logFile) << spec_.label() + ": " + text << std::flush;
}

std::string Bot::explain(const Forfeit& forfeit, const Board& board) const {
    std::string text = forfeit.what();
    text += hasAllMoves(board) ? " in position " + Notation(board.rules()).moves(board.moves())
                               : " in a position that no game reaches";

    std::string hints;
    if (isLate() && !startingSince_ && !hasAnswered_ && spec_.kind != "kaggle")
        hints += ". An answer must end its line and be flushed, as by fflush(stdout) in C";
    if (dynamic_cast<const BotEnded*>(&forfeit) != nullptr && !botOptions().noSandbox &&
        mayComeFromSandbox(notes_.output)) {
        hints += ". It ran in a sandbox: if it needs another file, add --bot-path PATH";
    }
    if (isCodinGame(spec_) && board.rules() != codinGameRules())
        hints += ". Such bots expect --columns 9 --rows 7";

    std::string printed;
    for (const std::string_view line : split(notes_.output, "\n")) {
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
