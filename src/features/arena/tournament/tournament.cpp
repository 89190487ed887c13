#include "features/arena/tournament/tournament.hpp"

#include <numeric>

#include "features/arena/tournament/games_file.hpp"
#include "features/arena/tournament/submissions.hpp"
#include "features/formats/input.hpp"
#include "player/support/parallel.hpp"
#include "textui/terminal/plain/progress_line.hpp"

namespace connect4::arena {
namespace {

/// With so many, an opening that several pairs share hardly sways a rating. The number must not
/// depend on the size of the field, or a late entry would change everyone's openings.
constexpr std::size_t OPENINGS_TO_DEAL = 250;
/// Under other rules there is no book, and each takes far longer to find.
constexpr std::size_t OPENINGS_WITHOUT_A_BOOK = 40;
/// Enough for the levels, and small beside the memory of a class's programs.
constexpr std::size_t TOURNAMENT_HASH = 32;

class Tournament {
public:
    Tournament(const TournamentSettings& settings, const Options& options, const Console& console)
        : settings_(settings), console_(console), result_{options} {}

    TournamentResult play() {
        // Step 1. Find the rules and the openings that suit the entrants.
        if (entrants_.size() < 2)
            throw UsageError(
                "give two or more players, as arguments, in a folder or with --roster");
        if (pairs().size() * rounds_ > MAX_GAMES)
            throw UsageError(fmt::format("a tournament has at most {} games", MAX_GAMES));
        chooseRules();
        schedule_ = {options_.rules(), settings_.seed.value_or(1), rounds_};
        const std::string openings = readOpenings();
        if (fileExists(settings_.save)) openFile(openings);

        // Step 2. Give each bot a trial move. One that has had it before needs it only if there are
        // games left to play, so that finished results can be printed again on any machine.
        holdTrials(false);
        if (saved_ && hasGamesLeft()) holdTrials(true);
        for (const Entrant& entrant : entrants_) {
            result_.standings.push_back({entrant, result_.standings.size()});
            if (!entrant.canPlay())
                note(console_, entrant.label + " cannot start: " + entrant.failure);
        }
        result_.rosterColumns = gathered_.columns;
        for (const Pair& pair : pairs())
            pairResults_.try_emplace(sorted(pair.players), pair, rounds_);
        if (pairResults_.empty()) return std::move(result_);

        // Step 3. Count the games that are already saved, and play the rest.
        dealOpenings();
        if (!saved_ && !settings_.save.empty()) openFile(openings);
        if (saved_) countSavedGames();
        playMissingGames();
        rateEntrants();
        return std::move(result_);
    }

private:
    /// A pair, and how its games have gone. It keeps nine bytes of each, by round.
    struct PairResults : Pair {
        PairResults(const Pair& pair, std::size_t rounds)
            : Pair(pair), halfPoints(rounds), digests(rounds) {}

        std::vector<std::uint8_t> halfPoints;
        /// Of the moves, to find repeats. 0 for a game that has not been played.
        std::vector<std::uint64_t> digests;
    };

    static Pairing sorted(Pairing two) { return {std::ranges::min(two), std::ranges::max(two)}; }

    bool meet(std::size_t a, std::size_t b) const {
        return entrants_[a].canPlay() && entrants_[b].canPlay() &&
               (!settings_.gauntlet || a == 0 || b == 0);
    }

    bool playsFromStart(const Entrant& entrant) const {
        return !settings_.openings && isCodinGame(entrant.player);
    }

    /// A match plays the very games of playMatch(), which do not depend on the players' names.
    std::vector<Pair> pairs() const {
        std::vector<std::size_t> byName(entrants_.size());
        std::iota(byName.begin(), byName.end(), 0);
        std::erase_if(byName, [&](std::size_t i) { return !entrants_[i].canPlay(); });
        if (!settings_.isMatch)
            std::ranges::sort(byName, {}, [&](std::size_t i) { return entrants_[i].label; });
        std::vector<Pair> all;
        for (std::size_t second = 1; second < byName.size(); ++second) {
            for (std::size_t first = 0; first < second; ++first) {
                if (!meet(byName[first], byName[second])) continue;
                const Entrant& a = entrants_[byName[first]];
                const Entrant& b = entrants_[byName[second]];
                const std::string names = a.label + '\n' + b.label;
                const std::vector<unsigned char> bytes(names.begin(), names.end());
                // Halved, so that adding a round cannot overflow.
                const std::uint64_t key = digestOf({bytes.begin(), bytes.end()}, 1) / 2;
                // In an odd game, each player is Red against every other name in the list.
                all.push_back({{byName[first], byName[second]},
                               settings_.isMatch ? 0 : key,
                               playsFromStart(a) || playsFromStart(b),
                               (first + second) % 2 == 0});
            }
        }
        return all;
    }

    void chooseRules() {
        const auto bots =
            std::ranges::count_if(entrants_, &PlayerSpec::isOutside, &Entrant::player);
        const auto theirs = std::ranges::count_if(entrants_, isCodinGame, &Entrant::player);
        if (options_.rulesGiven || theirs == 0 || 2 * theirs < bots) return;
        options_ = withDefaultRules(options_, codinGameRules());
        note(console_, "playing on the bots' own board, " + options_.rules().describe());
    }

    /// Returns what the saved file calls them. Balanced ones take time to find, so they wait until
    /// it is clear that they are needed.
    std::string readOpenings() {
        if (openings_ == "balanced" || !settings_.openings) {
            result_.origin = "from " + openings_ + " openings";
            return openings_;
        }
        if (openings_ == Notation::START) {
            schedule_.openings.emplace_back();
            result_.origin = "from the empty board";
            return openings_;
        }
        const std::string file = shown(openings_);
        if (!fileExists(openings_))
            throw BadInput("--openings takes balanced, start or a file, and there is no " + file);
        ReadingOptions reading = InputFlags{}.reading(options_);
        reading.isList = true;
        const Games games = loadGames(openings_, reading);
        std::uint64_t digest = 0;
        for (const auto& [number, game] : games) {
            const std::string where = fmt::format("{}: opening {}", file, number);
            if (game.record.isOver()) throw BadInput(where + " is over: " + game.record.result());
            if (game.record.rules != schedule_.rules) throw BadInput(where + " has other rules");
            if (2 * schedule_.openings.size() >= rounds_) continue;
            schedule_.openings.push_back(game.record.moves);
            digest = digestOf(game.record.moves, digest + 1);
        }
        const std::size_t used = schedule_.openings.size();
        if (used < games.size()) {
            note(console_,
                 fmt::format("playing the first {} of the {} openings; --games {} plays them all",
                             used, games.size(), 2 * games.size()));
        }
        result_.origin = fmt::format("from {} of {}", counted(used, "opening"), file);
        return fmt::format("file {} {:016x}", used, digest);
    }

    void dealOpenings() {
        const auto fromStart = [](const auto& entry) { return entry.second.fromStart; };
        if (std::ranges::all_of(pairResults_, fromStart)) {
            result_.origin = "from the empty board";
        } else if (openings_ == "balanced") {
            const std::size_t toDeal =
                schedule_.rules == Rules{} ? OPENINGS_TO_DEAL : OPENINGS_WITHOUT_A_BOOK;
            const std::size_t proven =
                schedule_.findBalancedOpenings(settings_.isMatch ? 0 : toDeal);
            if (const std::size_t count = schedule_.openings.size(); proven < count) {
                result_.origin = fmt::format("from {}, of which {} are not proven balanced",
                                             counted(count, "opening"), count - proven);
                note(console_, "playing " + result_.origin);
            }
            if (std::ranges::any_of(pairResults_, fromStart))
                result_.origin += " (CodinGame bots from the empty board)";
        }
    }

    void openFile(const std::string& openings) {
        std::vector<StoredPlayer> entries;
        for (const Entrant& entrant : entrants_) {
            const PlayerSpec& player = entrant.player;
            // Its games must also be played again if they would now begin differently.
            const std::string how = player.toString() + (playsFromStart(entrant) ? "\nstart" : "");
            entries.push_back({player, digestOfFiles(how, filesOfBot(player))});
        }
        const BotOptions& bots = botOptions();
        const GamesFile settings{
            schedule_.rules,
            options_.limits().moveTime,
            {{"schedule", settings_.gauntlet ? "gauntlet" : "round robin"},
             {"games", fmt::format("{} a pair", rounds_)},
             {"seed", std::to_string(schedule_.seed)},
             {"openings", openings},
             {"bots", fmt::format("{} ms {} MB", bots.startup, bots.megabytes)}}};
        saved_.emplace(settings_.save, settings, entries);
    }

    bool hasGamesLeft() const {
        std::size_t played = 0;
        saved_->forEachGame([&](const ScheduledGame& game) {
            if (meet(game.players[0], game.players[1])) ++played;
        });
        return played < pairs().size() * rounds_;
    }

    /// For the bots that the file knows, or else for the others.
    void holdTrials(bool known) {
        parallelFor(entrants_.size(), options_.threadCount(), [&](std::size_t i) {
            if (entrants_[i].player.isOutside() && (saved_ && saved_->knows(i)) == known)
                holdTrial(entrants_[i], options_);
        });
    }

    void count(const ScheduledGame& game) {
        PairResults& pair = pairResults_.at(sorted(game.players));
        if (game.round >= rounds_ || pair.digests[game.round] != 0)
            throw BadInput(fmt::format("game {} is one too many for its pair", game.number));
        for (const Side side : BOTH_SIDES)
            result_.standings[game.players.at(indexOf(side))].add(game, side);
        const std::optional<Side> winner = game.record.winner();
        const Side first = game.players == pair.players ? Side::RED : Side::BLACK;
        pair.halfPoints[game.round] = winner ? 2 * static_cast<int>(winner == first) : 1;
        pair.digests[game.round] = digestOf(game.record.moves, indexOf(first) + 1) | 1U;
        ++result_.gameCount;
        if (!settings_.reports.empty()) result_.games[game.number] = game;
    }

    void countSavedGames() {
        saved_->forEachGame([&](const ScheduledGame& game) {
            if (meet(game.players[0], game.players[1])) count(game);
        });
        saved_->setField(entrants_, console_);
        if (result_.gameCount == 0) return;
        note(console_,
             fmt::format("playing {}; {} already holds {}",
                         counted(pairResults_.size() * rounds_ - result_.gameCount, "game"),
                         shown(settings_.save), result_.gameCount));
    }

    /// Each pair's first game comes first, then each pair's second, and so on.
    void playMissingGames() {
        std::vector<std::tuple<const Pair*, std::size_t, std::size_t>> missing;
        for (std::size_t round = 0, number = 1; round < rounds_; ++round) {
            for (const auto& [players, pair] : pairResults_) {
                while (saved_ && saved_->hasGame(number)) ++number;
                if (pair.digests[round] == 0) missing.emplace_back(&pair, round, number++);
            }
        }
        if (!settings_.isMatch && !options_.hash) options_.hash = TOURNAMENT_HASH;
        const Engine engine(options_.engineOptions());
        ProgressLine progress(console_, ProgressLine::InLogs::NOW_AND_THEN);
        std::size_t done = 0;
        std::mutex mutex;
        parallelFor(missing.size(), options_.threadCount(), [&](std::size_t i) {
            const auto [pair, round, number] = missing[i];
            ScheduledGame game = schedule_.game(*pair, round);
            game.number = number;
            game = playScheduled(game, [&](Side side) {
                const Entrant& entrant = entrants_[game.players.at(indexOf(side))];
                return entrant.makePlayer(game.seeds.at(indexOf(side)), engine, options_);
            });
            const std::scoped_lock lock(mutex);
            if (saved_) saved_->append(game);
            count(game);
            progress.updateCount("games", ++done, missing.size());
        });
    }

    void rateEntrants() {
        std::vector<Encounter> encounters;
        for (auto& [players, pair] : pairResults_) {
            std::ranges::sort(pair.digests);
            const std::size_t repeats = std::ranges::unique(pair.digests).size();
            encounters.push_back({pair.players, pair.halfPoints, rounds_ - repeats});
            result_.repeats += repeats;
        }
        rank(result_.standings, std::move(encounters));
    }

    const TournamentSettings& settings_;
    const Console& console_;
    TournamentResult result_;
    Options& options_ = result_.options;
    Entrants gathered_ = gatherEntrants(settings_, options_.rules(), console_);
    std::vector<Entrant>& entrants_ = gathered_.all;
    std::size_t rounds_ = settings_.games;
    std::string openings_ = settings_.openings.value_or(settings_.isMatch ? "random" : "balanced");
    Schedule schedule_;
    std::optional<SavedGames> saved_;
    /// The lower place comes first.
    std::map<Pairing, PairResults> pairResults_;
};

}  // namespace

TournamentResult playTournament(const TournamentSettings& settings, const Options& options,
                                const Console& console) {
    return Tournament(settings, options, console).play();
}

}  // namespace connect4::arena
