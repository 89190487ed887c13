#include "features/coach/review/games_review.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <utility>

#include "textui/text.hpp"
#include "player/search/budget.hpp"
#include "player/support/parallel.hpp"
#include "textui/json.hpp"
#include "features/arena/tournament/games_file.hpp"
#include "textui/terminal/plain/progress_line.hpp"
#include "features/arena/tournament/standings_tables.hpp"

namespace connect4 {
namespace {

constexpr std::chrono::milliseconds TIME_FOR_A_FILE{30000};
/// Most games need far less than an even share of the time, so a hard one may take this many.
constexpr double SHARES_FOR_A_GAME = 3;
constexpr std::size_t GAMES_AT_ONCE = 256;

template <class Test>
std::vector<std::size_t> playersFor(const GamesHeader& header, Test holds) {
    std::vector<std::size_t> players;
    for (std::size_t i = 0; i < header.players.size(); ++i) {
        if (holds(i)) players.push_back(i);
    }
    return players;
}

std::size_t playerCalled(const std::string& name, const GamesHeader& header) {
    const std::vector<std::string> labels = distinctLabels(header.players);
    std::vector<std::size_t> found =
        playersFor(header, [&](std::size_t i) { return labels[i] == name; });
    if (found.empty()) {
        found = playersFor(header, [&](std::size_t i) {
            return lowerCase(labels[i]) == lowerCase(name) || header.players[i].toString() == name;
        });
    }
    if (found.size() == 1) return found.front();
    std::string all;
    for (const std::string& label : labels) all += "\n  " + label;
    throw std::runtime_error(inQuotes(name) + " is not one of the players:" + all);
}

std::vector<std::size_t> playersToReview(const GamesHeader& header,
                                         const std::optional<std::string>& name) {
    if (name) return {playerCalled(*name, header)};
    const std::vector<std::size_t> own = playersFor(header, [&](std::size_t i) {
        return header.players[i].isOutside() || !header.players[i].name.empty();
    });
    return own.size() == 1 ? own : playersFor(header, [](std::size_t) { return true; });
}

/// Checks games on all threads, a batch at a time, so that memory does not grow with the file.
class GamesChecker {
public:
    GamesChecker(const std::vector<std::size_t>& players, std::size_t games, Engine engine,
                 const SearchLimits& limits, const Console& console)
        : games_(games),
          engine_(std::move(engine)),
          threads_(limits.threads),
          budget_({.moveTime = limits.moveTime}),
          progress_(console, ProgressLine::InLogs::NOW_AND_THEN) {
        for (const std::size_t player : players) summaries_[player];
    }

    void take(const ScheduledGame& game) {
        if (!summaries_.contains(game.players[0]) && !summaries_.contains(game.players[1])) return;
        batch_.push_back(game);
        if (batch_.size() == GAMES_AT_ONCE) checkBatch();
    }

    std::map<std::size_t, MistakeSummary> finish() {
        checkBatch();
        progress_.clear();
        return std::move(summaries_);
    }

private:
    void checkBatch() {
        const std::size_t before = done_;
        parallelFor(batch_.size(), threads_, [&](std::size_t i) {
            // A tournament that is still running adds games after they were counted.
            const double left =
                std::max(1.0, static_cast<double>(games_) - static_cast<double>(before + i));
            const double share = std::min(1.0, SHARES_FOR_A_GAME * threads_ / left);
            const ScheduledGame& game = batch_[i];
            const std::vector<CheckedMove> moves = checkMoves(game, engine_, budget_.left(share));
            const std::scoped_lock lock(mutex_);
            for (const Side side : BOTH_SIDES) {
                const auto summary = summaries_.find(game.players.at(indexOf(side)));
                if (summary != summaries_.end()) summary->second.add(game, side, moves);
            }
            ++done_;
            progress_.updateCount("games", done_, std::max(games_, done_));
        });
        batch_.clear();
    }

    std::size_t games_;
    Engine engine_;
    int threads_;
    Budget budget_;
    ProgressLine progress_;
    std::map<std::size_t, MistakeSummary> summaries_;
    std::vector<ScheduledGame> batch_;
    std::size_t done_ = 0;
    std::mutex mutex_;
};

}  // namespace

void reviewGamesFile(const std::string& file, const std::optional<std::string>& player,
                     const Options& options, const Console& console) {
    std::map<std::size_t, std::size_t> gamesOf;
    std::size_t games = 0;
    const GamesHeader header = readGames(file, [&](const ScheduledGame& game) {
        ++games;
        for (const std::size_t each : game.players) ++gamesOf[each];
    });
    if (games == 0) throw std::runtime_error(shown(file) + " holds no game yet");
    const std::vector<std::size_t> players = playersToReview(header, player);
    const bool inFull = players.size() == 1;

    const Engine engine(options.engineOptions());
    const SearchLimits limits = options.limits(TIME_FOR_A_FILE);
    GamesChecker checker(players, inFull ? gamesOf[players[0]] : games, engine, limits, console);
    readGames(file, [&](const ScheduledGame& game) { checker.take(game); });

    const std::vector<std::string> labels = distinctLabels(header.players);
    std::vector<MistakeReport> reports;
    for (const auto& [index, summary] : checker.finish())
        reports.push_back({labels.at(index), summary});
    if (inFull) {
        const SearchLimits each =
            limits.moveTime.count() == 0 ? limits : limitedTo(limits, 2 * TIME_TO_EXPLAIN);
        for (const Slip& slip : reports[0].summary.worst()) {
            reports[0].worst.push_back(
                {slip, adviceInsteadOf(slip, engine, each),
                 fmt::format("{} --game {}", reviewCommandFor(file), slip.game + 1)});
        }
    }
    const Notation notation(header.rules, options.zeroBased);
    if (options.json) {
        for (const MistakeReport& report : reports) {
            console.out << json::mistakes(report, notation) << '\n';
        }
    } else {
        console.out << (inFull ? drawMistakes(reports[0], notation, console.colour)
                               : drawMistakesBriefly(reports));
    }
}

}  // namespace connect4
