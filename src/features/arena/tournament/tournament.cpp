#include "features/arena/tournament/tournament.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <map>
#include <mutex>
#include <numeric>
#include <span>
#include <tuple>
#include <utility>

#include "features/arena/bots/bots.hpp"
#include "features/arena/commands.hpp"
#include "features/arena/tournament/saved_games.hpp"
#include "features/arena/tournament/submissions.hpp"
#include "features/formats/input.hpp"
#include "player/referee.hpp"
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

bool canPlay(const Entrant& entrant) {
    return entrant.failure.empty();
}

void addForfeit(Entrant& entrant, const ScheduledGame& game) {
    // More than the referee has ways to word a cause; a file may hold anything.
    constexpr std::size_t MAX_GROUPS = 32;
    ++entrant.forfeits;
    const std::string& cause = game.record.forfeit;
    const std::string start =
        cause.substr(0, std::min(cause.find_first_of("\";0123456789"), cause.find(" in position")));
    std::vector<ForfeitGroup>& groups = entrant.forfeitGroups;
    const auto group = std::ranges::find(groups, start, &ForfeitGroup::start);
    if (group != groups.end()) {
        ++group->count;
        if (game.number < group->game) *group = {start, group->count, game.number, cause};
    } else if (groups.size() < MAX_GROUPS) {
        groups.push_back({start, 1, game.number, cause});
    }
    std::ranges::sort(groups, {},
                      [](const ForfeitGroup& each) { return std::pair(-each.count, each.game); });
}

/// The level with the nearest rating. A player that is rated well below every level has reached
/// none, however few its games. To be called better than them all takes clear evidence.
std::string levelOf(const Entrant& own, std::span<const Entrant> field) {
    constexpr double AS_GOOD_AS = 50;  // in Elo points: a score of 43%
    std::map<int, EloRating> levels;
    for (const Entrant& other : field) {
        if (other.player.kind == PlayerSpec::LEVEL) levels[other.player.strength] = other.rating;
    }
    if (levels.empty() || own.player.kind == PlayerSpec::LEVEL) return "";
    bool isBelow = true;
    bool isAbove = true;
    for (const auto& [number, rating] : levels) {
        isBelow &= own.rating.elo < rating.elo - AS_GOOD_AS || own.rating.high() < rating.low();
        isAbove &= own.rating.low() > rating.high();
    }
    if (isBelow) return fmt::format("<{}", levels.begin()->first);
    if (isAbove) return fmt::format(">{}", levels.rbegin()->first);
    const auto gap = [&](const auto& level) { return std::abs(level.second.elo - own.rating.elo); };
    return std::to_string(std::ranges::min_element(levels, {}, gap)->first);
}

class Tournament {
public:
    Tournament(const TournamentSettings& settings, const Options& options, const Console& console)
        : settings_(settings), console_(console), result_{options} {}

    TournamentResult play() {
        // Step 1. Find the entrants, and the rules and openings that suit them. A file keeps its
        // board, whoever has joined or left since.
        if (saved_.exists()) options_ = withDefaultRules(options_, saved_.header().rules);
        result_.entrants =
            gatherEntrants(settings_, saved_.header().protocols, options_.rules(), console_);
        checkSize();
        if (!options_.rulesGiven && !saved_.exists()) chooseRules();
        schedule_ = {options_.rules(), settings_.seed.value_or(1)};
        const std::string openings = readOpenings();
        if (!settings_.save.empty()) recogniseEntrants(openings);

        // Step 2. Give each a trial move. One that has moved before needs it only if it has games
        // left to play, so that finished results can be printed again on any machine.
        for (const Entrant& entrant : entrants_) reportFailure(entrant);
        holdTrials([&](std::size_t i) { return !saved_.hasMoved(entrants_[i]); });
        holdTrials([&](std::size_t i) { return saved_.hasMoved(entrants_[i]) && hasGamesLeft(i); });
        if (settings_.gauntlet && !canPlay(entrants_[0])) return std::move(result_);
        std::vector<Entrant> failed;
        std::ranges::remove_copy_if(entrants_, std::back_inserter(failed), canPlay);
        std::erase_if(entrants_, std::not_fn(canPlay));
        entrants_.insert(entrants_.end(), failed.begin(), failed.end());
        field_ = std::span(entrants_).first(entrants_.size() - failed.size());
        if (field_.size() < 2) return std::move(result_);

        // Step 3. Count the games that are already saved, and play the rest.
        pairEntrants();
        if (!settings_.save.empty()) countSavedGames();
        playMissingGames();
        rateEntrants();
        return std::move(result_);
    }

private:
    /// A pair, and how its games have gone. It keeps nine bytes of each, by round.
    struct Meeting : Pair {
        /// Whether the second of its players is Red in the last of an odd number of games.
        bool swapsOddGame = false;
        std::vector<std::uint8_t> halfPoints{};
        /// Of the moves, to find repeats. 0 for a game that has not been played.
        std::vector<std::uint64_t> digests{};
        /// By round, where an opening was saved with one colour only. An earlier release may have
        /// chosen that opening differently.
        std::map<std::size_t, ScheduledGame> returnGames{};
    };

    bool meet(std::size_t a, std::size_t b) const {
        return a != b && (!settings_.gauntlet || a == 0 || b == 0);
    }

    bool playsFromStart(const Entrant& entrant) const {
        return !settings_.openings && needsWholeGames(entrant.player);
    }

    void checkSize() const {
        if (entrants_.size() < 2) {
            throw UsageError(fmt::format(
                "a tournament takes 2 to {} players, as arguments, in a folder or with --roster",
                MAX_ENTRANTS));
        }
        const std::size_t count = std::ranges::count_if(entrants_, canPlay);
        const std::size_t pairs = settings_.gauntlet ? count - 1 : count * (count - 1) / 2;
        if (count > 0 && pairs * rounds_ > MAX_GAMES) {
            throw UsageError(fmt::format("that makes {} games, and a tournament has at most {}",
                                         pairs * rounds_, MAX_GAMES));
        }
    }

    void chooseRules() {
        std::vector<PlayerSpec> players(entrants_.size());
        std::ranges::transform(entrants_, players.begin(), &Entrant::player);
        const Rules rules = usualRulesFor(players);
        options_ = withDefaultRules(options_, rules);
        if (rules != Rules{}) note(console_, "playing on the bots' own board, " + rules.describe());
        for (const Entrant& entrant : entrants_) {
            const Rules own = usualRulesOf(entrant.player).value_or(rules);
            if (own == rules) continue;
            note(console_, fmt::format("{} may need its own board: --columns {} --rows {}",
                                       entrant.label, own.columns(), own.rows()));
        }
    }

    /// Returns what the saved file calls them. Balanced ones take time to find, so they wait until
    /// it is clear that they are needed.
    std::string readOpenings() {
        if (isBalanced_ || !settings_.openings) {
            result_.origin = isBalanced_ ? "from balanced openings" : "from random openings";
            return isBalanced_ ? "balanced" : "random";
        }
        const std::string& file = *settings_.openings;
        if (file == Notation::START) {
            schedule_.openings.emplace_back();
            result_.origin = "from the empty board";
            return file;
        }
        if (!fileExists(file)) {
            throw std::runtime_error(
                "--openings takes balanced, start or a file, and there is no file " + shown(file));
        }
        ReadingOptions reading = InputFlags{}.reading(options_);
        reading.isList = true;
        const std::vector<InputGame> games = loadGames(file, reading);
        std::uint64_t digest = 0;
        for (const InputGame& game : games) {
            const std::string where = fmt::format("{}: opening {}", shown(file), game.number);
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
        result_.origin = fmt::format("from {} of {}", counted(used, "opening"), shown(file));
        return fmt::format("file {} {:016x}", used, digest);
    }

    void balanceOpenings() {
        const std::size_t needed = (rounds_ + 1) / 2;
        const std::size_t toDeal =
            schedule_.rules == Rules{} ? OPENINGS_TO_DEAL : OPENINGS_WITHOUT_A_BOOK;
        const std::size_t proven =
            schedule_.findBalancedOpenings(needed, settings_.isMatch ? needed : toDeal);
        const std::size_t count = schedule_.openings.size();
        if (proven < count) {
            result_.origin = "from openings that are not all proven balanced";
            note(console_, fmt::format("the solver could not balance {} of {} under these rules",
                                       count - proven, counted(count, "opening")));
        }
        if (count < needed)
            note(console_, "only " + counted(count, "opening") + " could be found, so they repeat");
    }

    void recogniseEntrants(const std::string& openings) {
        for (Entrant& entrant : entrants_) {
            const PlayerSpec& player = entrant.player;
            // Its games must also be played again if they would now begin differently.
            entrant.contents = digestOfFiles(
                player.toString() + (playsFromStart(entrant) ? "\nstart" : ""),
                player.folder.empty() ? filesOfBot(player) : std::vector{player.folder});
        }
        const BotOptions& bots = botOptions();
        const GamesHeader header{
            .rules = schedule_.rules,
            .moveTime = options_.limits().moveTime,
            .terms = {{"schedule", settings_.gauntlet ? "gauntlet" : "round robin"},
                      {"games", fmt::format("{} a pair", rounds_)},
                      {"seed", std::to_string(schedule_.seed)},
                      {"openings", openings},
                      {"bots", fmt::format("{} ms {} MB", bots.startup, bots.megabytes)}}};
        saved_.recognise(header, entrants_);
    }

    bool hasGamesLeft(std::size_t own) const {
        for (std::size_t other = 0; other < entrants_.size(); ++other) {
            if (!meet(own, other) || !canPlay(entrants_[other])) continue;
            if (saved_.gamesBetween(entrants_[own], entrants_[other]) < rounds_) return true;
        }
        return false;
    }

    /// It has one thread, since the games take the others.
    std::unique_ptr<Player> makePlayer(const Entrant& entrant, std::uint64_t seed) const {
        return entrant.player.variedBy(seed).makeComputer(engine_, {options_.limits().moveTime, 1});
    }

    /// Fails each of the chosen bots that makes no move in either of two positions. The second is
    /// there so that one slip, or one hiccup of the machine, does not cost it every game.
    void holdTrials(const std::function<bool(std::size_t)>& isChosen) {
        std::vector<Entrant*> chosen;
        for (std::size_t i = 0; i < entrants_.size(); ++i) {
            if (canPlay(entrants_[i]) && entrants_[i].player.isOutside() && isChosen(i))
                chosen.push_back(&entrants_[i]);
        }
        parallelFor(chosen.size(), options_.threadCount(), [&](std::size_t turn) {
            Entrant& entrant = *chosen[turn];
            for (const bool fromStart : {true, needsWholeGames(entrant.player)}) {
                const Schedule random{schedule_.rules, schedule_.seed};
                const auto player = refereedEntry([&] { return makePlayer(entrant, TRIAL_SEED); });
                try {
                    refereedMove(*player, random.game({.fromStart = fromStart}, 0).record.board());
                    entrant.failure.clear();
                    return;
                } catch (const Forfeit& forfeit) {
                    if (!canPlay(entrant)) continue;  // the first cause is the one to report
                    entrant.failure = forfeit.what();
                    entrant.output = outputOfBot(*player);
                }
            }
            const std::scoped_lock lock(mutex_);
            reportFailure(entrant);
        });
    }

    void reportFailure(const Entrant& entrant) const {
        if (canPlay(entrant)) return;
        console_.err << "connect4: " << entrant.label
                     << " cannot start: " << describeForfeit(entrant.failure, entrant.output);
        if (!entrant.protocolWasChosen) return;
        console_.err << fmt::format("  It was run as {}; --protocol {} chooses another protocol.\n",
                                    entrant.player.kind, shellWord(entrant.label + "=..."));
    }

    /// A match plays the very games of playMatch(), which do not depend on the players' names.
    void pairEntrants() {
        std::vector<std::size_t> byName(field_.size());
        std::iota(byName.begin(), byName.end(), 0);
        if (!settings_.isMatch)
            std::ranges::sort(byName, {}, [&](std::size_t i) { return field_[i].label; });
        for (std::size_t second = 1; second < byName.size(); ++second) {
            for (std::size_t first = 0; first < second; ++first) {
                const std::size_t a = byName[first];
                const std::size_t b = byName[second];
                if (!meet(a, b)) continue;
                const std::string names = field_[a].label + '\n' + field_[b].label;
                const std::vector<unsigned char> bytes(names.begin(), names.end());
                // Halved, so that adding a round cannot overflow.
                const std::uint64_t key = digestOf({bytes.begin(), bytes.end()}, 1) / 2;
                Meeting& meeting = meetings_[{std::min(a, b), std::max(a, b)}];
                meeting = {{{a, b}, settings_.isMatch ? 0 : key}};
                meeting.fromStart = playsFromStart(field_[a]) || playsFromStart(field_[b]);
                // So each player is Red against every other name in the list.
                meeting.swapsOddGame = (first + second) % 2 == 0;
                meeting.halfPoints.resize(rounds_);
                meeting.digests.resize(rounds_);
            }
        }
        const auto fromStart = [](const auto& entry) { return entry.second.fromStart; };
        if (std::ranges::all_of(meetings_, fromStart)) {
            result_.origin = "from the empty board";
            return;
        }
        if (isBalanced_) balanceOpenings();
        if (std::ranges::any_of(meetings_, fromStart))
            result_.origin += " (CodinGame bots from the empty board)";
    }

    void count(Meeting& meeting, const ScheduledGame& game) {
        const std::optional<Side> winner = game.record.winner();
        for (const Side side : BOTH_SIDES) {
            Entrant& entrant = field_[game.players.at(indexOf(side))];
            entrant.results.add(winner, side);
            entrant.against[game.players.at(indexOf(opponentOf(side)))].add(winner, side);
            entrant.effort += game.efforts.at(indexOf(side));
            if (game.isForfeitBy(side)) addForfeit(entrant, game);
        }
        const Side first = game.players == meeting.players ? Side::RED : Side::BLACK;
        meeting.halfPoints[game.round] = winner ? 2 * static_cast<int>(winner == first) : 1;
        meeting.digests[game.round] = digestOf(game.record.moves, indexOf(first) + 1) | 1U;
        ++result_.gameCount;
        if (!settings_.reports.empty()) result_.games.push_back(game);
    }

    void countSavedGames() {
        saved_.setField(field_, result_.entrants.protocols, console_, [&](const auto& game) {
            const auto [a, b] = std::ranges::minmax(game.players);
            if (!meet(a, b)) return;  // it is from another player's gauntlet
            Meeting& meeting = meetings_.at({a, b});
            if (game.round >= rounds_ || meeting.digests[game.round] != 0)
                throw BadInput(fmt::format("game {} is one too many for its pair", game.number));
            count(meeting, game);
            const ScheduledGame other = game.returnGame();
            if (meeting.returnGames.erase(game.round) == 0)
                meeting.returnGames[other.round] = other;
        });
        const std::size_t left = meetings_.size() * rounds_ - result_.gameCount;
        if (left == 0) {
            note(console_, "every game is already in " + shown(settings_.save) +
                               "; to play afresh, save under another name");
        } else if (result_.gameCount > 0) {
            note(console_,
                 fmt::format("playing {}; the other {} are already in {}", counted(left, "game"),
                             result_.gameCount, shown(settings_.save)));
        }
    }

    /// Each pair's first game comes first, then each pair's second, and so on.
    void playMissingGames() {
        std::vector<std::tuple<Meeting*, std::size_t, std::size_t>> missing;
        for (std::size_t round = 0, number = 1; round < rounds_; ++round) {
            for (auto& [players, meeting] : meetings_) {
                while (saved_.hasGame(number)) ++number;
                if (meeting.digests[round] == 0) missing.emplace_back(&meeting, round, number++);
            }
        }
        ProgressLine progress(console_, ProgressLine::InLogs::NOW_AND_THEN);
        std::size_t done = 0;
        parallelFor(missing.size(), options_.threadCount(), [&](std::size_t i) {
            const auto [meeting, round, number] = missing[i];
            ScheduledGame game = meeting->returnGames.contains(round)
                                     ? meeting->returnGames.at(round)
                                     : schedule_.game(*meeting, round);
            if (round % 2 == 0 && round + 1 == rounds_ && meeting->swapsOddGame) game.swapSides();
            game.number = number;
            game = playScheduled(game, [&](Side side) {
                const std::size_t seat = indexOf(side);
                return makePlayer(field_[game.players.at(seat)], game.seeds.at(seat));
            });
            const std::scoped_lock lock(mutex_);
            if (saved_.exists()) saved_.append(game);
            count(*meeting, game);
            progress.updateCount("games", ++done, missing.size());
        });
        std::ranges::sort(result_.games, {}, &ScheduledGame::number);
    }

    void rateEntrants() {
        std::vector<Encounter> encounters;
        for (auto& [players, meeting] : meetings_) {
            std::ranges::sort(meeting.digests);
            const std::size_t repeats = std::ranges::unique(meeting.digests).size();
            encounters.push_back({meeting.players, meeting.halfPoints, rounds_ - repeats});
            result_.repeats += repeats;
        }
        for (const EloRating& rating : ratePlayers(field_.size(), encounters)) {
            field_[result_.ranking.size()].rating = rating;
            result_.ranking.push_back(result_.ranking.size());
        }
        for (Entrant& entrant : field_) entrant.level = levelOf(entrant, field_);
        // Players whose ratings differ only by rounding stay in the order given.
        std::ranges::sort(result_.ranking, {}, [&](std::size_t i) {
            return std::pair(-std::llround(100 * field_[i].rating.elo), i);
        });
    }

    EngineOptions engineOptions() const {
        EngineOptions engine = options_.engineOptions();
        if (!settings_.isMatch) engine.hashMegabytes = options_.hash.value_or(TOURNAMENT_HASH);
        return engine;
    }

    const TournamentSettings& settings_;
    const Console& console_;
    TournamentResult result_;
    Options& options_ = result_.options;
    std::vector<Entrant>& entrants_ = result_.entrants.all;
    std::size_t rounds_ = settings_.games;
    bool isBalanced_ = settings_.openings ? settings_.openings == "balanced" : !settings_.isMatch;
    Engine engine_{engineOptions()};
    SavedGames saved_{settings_.save};
    Schedule schedule_;
    /// The entrants that can play, which are moved to the front of the list.
    std::span<Entrant> field_;
    /// The lower place comes first.
    std::map<Pairing, Meeting> meetings_;
    std::mutex mutex_;
};

}  // namespace

TournamentResult playTournament(const TournamentSettings& settings, const Options& options,
                                const Console& console) {
    return Tournament(settings, options, console).play();
}

std::string describeForfeit(std::string cause, const std::string& output) {
    const std::vector<std::string_view> lines = split(output, "\n");
    // The cause need not quote what follows in full.
    const std::size_t start = cause.find("; it last printed: ");
    const std::size_t last = lines.empty() ? 0 : cause.rfind(trimmed(lines.back()));
    if (start < last && last != std::string::npos) {
        cause.erase(start, last + trimmed(lines.back()).size() - start);
    }
    cause += lines.empty() ? "\n" : "\n  Its last output:\n";
    for (const std::string_view line : lines) cause += fmt::format("    {}\n", line);
    return cause;
}

}  // namespace connect4::arena
