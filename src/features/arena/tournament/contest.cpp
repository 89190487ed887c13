#include "features/arena/tournament/contest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "features/formats/passage_reader.hpp"
#include "features/formats/game_input.hpp"
#include "features/arena/tournament/games_journal.hpp"
#include "textui/phrases.hpp"
#include "textui/terminal/plain/progress_line.hpp"

namespace connect4 {
namespace {

/// With so many, an opening that several pairs share sways no rating.
constexpr std::size_t PLENTY_OF_OPENINGS = 1000;

std::vector<int> openingIn(const Passage& passage, const ReadingOptions& options) {
    const GameRecord game = readAnyPassage(passage, options).record(GameRecord{});
    if (game.isOver()) throw BadInput("the game is over: " + game.result());
    if (game.rules != options.rules()) throw BadInput("this game has other rules");
    return game.moves;
}

std::vector<std::vector<int>> openingsIn(std::istream& file, const ReadingOptions& options) {
    std::vector<std::vector<int>> openings;
    PassageReader reader(file, options, PassageReader::Source::SMALL_FILE);
    while (const std::optional<Passage> passage = reader.next()) {
        if (passage->kind == Passage::Kind::HEADER) continue;
        openings.push_back(Field{passage->whole, "", ""}.readWith(
            [&](const auto&) { return openingIn(*passage, options); }));
    }
    if (openings.empty()) throw BadInput("the file holds no opening");
    return openings;
}

std::string openingsTerm(const Schedule& schedule) {
    if (schedule.openings.empty()) return "random";
    if (schedule.openings == std::vector<std::vector<int>>(1)) return "start";
    std::uint64_t digest = 0;
    for (const std::vector<int>& opening : schedule.openings)
        digest = digestOf(opening, digest + 1);
    return fmt::format("{} {} {:016x}", schedule.dealsOpenings ? "balanced" : "file",
                       schedule.openings.size(), digest);
}

}  // namespace

void ContestSettings::declare(const Flags& command, const std::string& defaultOpenings) {
    command.text("--openings", "OPENINGS", openings,
                 "balanced, start or a file (default: " + defaultOpenings + ')');
    command.text("--save", "FILE", save, "Keep the games here; the same command resumes them");
    command.seed();
}

Contest::Contest(std::vector<PlayerSpec> players, const ContestSettings& settings,
                 const Options& options, const Console& console)
    : players_(std::move(players)),
      settings_(settings),
      options_(options),
      console_(console),
      schedule_{options.rules(), pairingsOf(players_.size(), settings.gauntlet),
                static_cast<std::size_t>(settings.games), options.seed.value_or(1)},
      origin_("from random openings") {
    if (settings.openings == "balanced") {
        balanceOpenings();
    } else if (settings.openings == Notation::START) {
        schedule_.openings.emplace_back();
        origin_ = "from the empty board";
    } else if (!settings.openings.empty()) {
        readOpenings();
    }
}

void Contest::balanceOpenings() {
    const std::size_t needed = schedule_.openingsAPair();
    BalancedOpenings found = balancedOpenings(
        schedule_.rules, needed, std::min(needed * schedule_.pairs.size(), PLENTY_OF_OPENINGS),
        schedule_.seed);
    const std::size_t count = found.openings.size();
    schedule_.openings = std::move(found.openings);
    schedule_.dealsOpenings = true;
    origin_ = "from " + counted(count, found.proven == count ? "balanced opening" : "opening");
    if (found.proven < count) {
        origin_ += fmt::format(" ({} not proven balanced)", count - found.proven);
        note(
            fmt::format("the solver could not balance {} under these rules; each is "
                        "still played with both colours",
                        counted(count - found.proven, "opening")));
    }
    if (count < needed) {
        note(fmt::format("only {} could be found, so they repeat", counted(count, "opening")));
    }
}

void Contest::readOpenings() {
    if (!fileExists(settings_.openings)) {
        throw std::runtime_error(
            fmt::format("--openings takes balanced, start or a file, and there is no file {}",
                        shown(settings_.openings)));
    }
    schedule_.openings = readStream(
        settings_.openings, [&](std::istream& in) { return openingsIn(in, options_.reading()); });
    const std::size_t count = schedule_.openings.size();
    const std::size_t used = std::min(count, schedule_.openingsAPair());
    if (used < count) {
        note(fmt::format("playing the first {} of the {} openings; --games {} plays them all", used,
                         count, 2 * count));
    }
    schedule_.openings.resize(used);
    origin_ = fmt::format("from {} of {}", counted(used, "opening"), shown(settings_.openings));
}

void Contest::note(const std::string& text) const {
    console_.err << "connect4: " << text << '\n';
}

void Contest::play(const EngineOptions& engine, const GameSink& onGame) const {
    const SearchLimits limits = options_.limits();
    std::size_t done = 0;
    const auto count = [&](const ScheduledGame& game) {
        onGame(game);
        ++done;
    };
    std::optional<GamesJournal> journal;
    if (!settings_.save.empty()) {
        const GamesHeader header{
            schedule_.rules,
            limits.moveTime,
            {{"schedule", settings_.gauntlet ? "gauntlet" : "round robin"},
             {"games", fmt::format("{} a pair", schedule_.gamesAPair)},
             {"seed", std::to_string(schedule_.seed)},
             {"openings", openingsTerm(schedule_)},
             {"bots", fmt::format("{} ms {} MB", options_.bots.startUp, options_.bots.megabytes)}},
            players_};
        journal.emplace(settings_.save, header, schedule_, count);
    }
    if (done == schedule_.games()) {
        note(fmt::format("every game is already in {}; to play afresh, save under another name",
                         shown(settings_.save)));
    } else if (done > 0) {
        note(fmt::format("resuming, with {} of the {} games already in {}", done, schedule_.games(),
                         shown(settings_.save)));
    }
    ProgressLine progress(console_, ProgressLine::InLogs::NOW_AND_THEN);
    const auto keep = [&](const ScheduledGame& game) {
        if (journal) journal->append(game);
        count(game);
        progress.updateCount("games", done, schedule_.games());
    };
    playSchedule(schedule_, factoriesOf(players_, Engine(engine), limits, options_.bots),
                 limits.threads, keep, journal ? journal->played() : std::vector<bool>{});
}

}  // namespace connect4
