#include "features/arena/bots/bots.hpp"

#include <termios.h>
#include <unistd.h>

#include <fstream>
#include <iostream>
#include <mutex>

#include "features/arena/bots/bot.hpp"
#include "textui/registry.hpp"
#include "textui/text.hpp"

namespace connect4 {
namespace {

namespace fs = std::filesystem;

/// Where --bot-log sends what bots print.
class BotLog {
public:
    BotLog() = default;
    BotLog(const BotLog&) = delete;
    BotLog& operator=(const BotLog&) = delete;
    ~BotLog() { std::cerr << held_; }

    void open(const std::string& name) {
        live_ = name == "-";
        if (live_) return;
        file_.open(name, std::ios::app);
        if (!file_) throw BadInput("--bot-log cannot write to " + printable(name, 200));
    }

    void write(const std::string& line) {
        if (file_.is_open()) file_ << line << std::flush;
        if (!live_) return;
        held_ += line;
        // The full screen turns line editing off. Lines would spoil it, so they wait until it
        // closes.
        termios terminal{};
        if (tcgetattr(STDERR_FILENO, &terminal) != 0 || (terminal.c_lflag & ICANON) != 0)
            std::cerr << std::exchange(held_, "");
        if (held_.size() > MAX_HELD) held_.erase(0, held_.find('\n', MAX_HELD / 2) + 1);
    }

private:
    static constexpr std::size_t MAX_HELD = std::size_t{1} << 20;

    std::ofstream file_;
    bool live_ = false;
    std::string held_;
};

/// What all the bots of one command share. The options do not change once it runs.
struct SharedByBots {
    BotOptions options;
    std::mutex mutex;
    HiddenPaths hidden;
    BotLog log;
};

std::unique_ptr<SharedByBots>& sharedByBots() {
    static auto shared = std::make_unique<SharedByBots>();
    return shared;
}

void addBotFlags(const Flags& flags) {
    BotOptions& options = sharedByBots()->options;
    const std::string group = "Bots";
    flags
        .number("--bot-startup", options.startup, 0, MAX_MOVE_TIME,
                "Time for a bot to start reading its input (default: 5000)", "MS")
        .group(group);
    flags
        .number("--bot-memory", options.megabytes, 1, 1 << 30,
                "Memory for a bot and the files that it writes (default: 1024)", "MB")
        .group(group);
    const auto addPath = [&options](const std::string& name) {
        std::error_code ignored;
        if (!fs::exists(name, ignored))
            throw BadInput("--bot-path: there is no file or folder " + printable(name, 200));
        options.paths.push_back(fs::absolute(name).lexically_normal());
        if (!options.paths.back().has_filename())
            options.paths.back() = options.paths.back().parent_path();
    };
    flags
        .add("--bot-path", "PATH", "Let bots read this file or folder too; may be repeated",
             addPath)
        .repeatable()
        .group(group);
    const auto openLog = [](const std::string& name) {
        sharedByBots()->log.open(name);
        if (name != "-") hideFromBots(name);
    };
    flags
        .add("--bot-log", "FILE", "Add what bots print to this file, or show it live with -",
             openLog)
        .group(group);
    flags.toggle("--no-sandbox", options.noSandbox, "Run bots with all your rights").group(group);
}

PlayerKind botKind(const char* word, const char* label, const char* description,
                   const char* argument) {
    const auto make = [](const PlayerSpec& spec, const Engine&, const SearchLimits& limits) {
        requireSandbox();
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

}  // namespace

void addBots(Registry& registry) {
    sharedByBots() = std::make_unique<SharedByBots>();
    // The results may be on their way to a file that lies beside a bot.
    std::error_code ignored;
    if (fs::is_regular_file("/dev/stdout", ignored)) hideFromBots("/dev/stdout");

    PlayerKind uci = botKind("uci", "A UCI engine", "Fairy-Stockfish", "COMMAND");
    uci.checkRules = [](const Rules& rules) {
        if (!rules.diagonals()) throw BadInput("a uci: engine needs rules with diagonals");
    };
    PlayerKind codinGame =
        botKind("codingame", "A CodinGame bot", "for 9 columns and 7 rows", "COMMAND");
    codinGame.usualRules = Rules(9, 7);
    registry.playerKinds.insert(
        registry.playerKinds.end(),
        {botKind("exec", "A program", "reads a position and prints a column", "COMMAND"),
         botKind("kaggle", "A Kaggle agent", "a ConnectX file, folder or archive", "FILE"),
         codinGame, uci});
    registry.playerFlags.emplace_back(addBotFlags);
}

const BotOptions& botOptions() {
    return sharedByBots()->options;
}

void hideFromBots(const fs::path& path) {
    const std::lock_guard lock(sharedByBots()->mutex);
    sharedByBots()->hidden.results.insert(realPath(path));
}

void hideFromRivals(const PlayerSpec& player) {
    if (!player.isOutside()) return;
    const Paths named = namedFiles(player).named;
    const std::lock_guard lock(sharedByBots()->mutex);
    for (const fs::path& path : named) sharedByBots()->hidden.bots.insert(realPath(path));
}

HiddenPaths hiddenPaths() {
    const std::lock_guard lock(sharedByBots()->mutex);
    return sharedByBots()->hidden;
}

void logBotLine(const std::string& line) {
    const std::lock_guard lock(sharedByBots()->mutex);
    sharedByBots()->log.write(line);
}

std::vector<fs::path> filesOfBot(const PlayerSpec& player) {
    if (!player.isOutside()) return {};
    HiddenPaths hidden = hiddenPaths();
    // Logs and gradebooks come and go in the current folder, so there only what it uses counts.
    hidden.results.insert(realPath("."));
    BotFiles files = ownFiles(player, hidden);
    for (const fs::path& path : files.named) files.neighbours.insert(realPath(path));
    return {files.neighbours.begin(), files.neighbours.end()};
}

std::string outputOfBot(const Player& player) {
    const auto* bot = dynamic_cast<const Bot*>(&player);
    return bot != nullptr ? bot->output() : "";
}

std::chrono::nanoseconds startupTimeOfBot(const Player& player) {
    const auto* bot = dynamic_cast<const Bot*>(&player);
    return bot != nullptr ? bot->startupTime() : std::chrono::nanoseconds{0};
}

bool needsWholeGames(const PlayerSpec& player) {
    return player.kind == "codingame";
}

std::optional<Rules> usualRulesOf(const PlayerSpec& player) {
    const PlayerKind* kind = player.computerKind();
    return kind != nullptr ? kind->usualRules : std::nullopt;
}

}  // namespace connect4
