#include "features/arena/tournament/tournament.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <tuple>
#include <utility>

#include "features/arena/bots/bots.hpp"
#include "features/arena/tournament/opening_moves.hpp"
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

class Tournament {
public:
    Tournament(const TournamentSettings& settings, const Options& options, const Console& console)
        : settings_(settings), console_(console), result_{options} {}

    TournamentResult play() {
        // Step 1. Find the entrants, and the rules and openings that suit them.
        const std::optional<GamesHeader> earlier = SavedGames::peek(settings_.save);
        result_.entrants =
            gatherEntrants(settings_.entrants, earlier ? earlier->protocols : Protocols{},
                           options().rules(), console_);
        chooseRules(earlier);
        schedule_ = {options().rules(), settings_.seed.value_or(1)};
        readOpenings();
        seatEntrants();
        checkSize();
        for (const Entrant& entrant : entrants()) reportFailure(entrant);

        // Step 2. Give each a trial move. One that has moved before needs it only if it has games
        // left to play, so that finished results can be printed again on any machine.
        if (fileExists(settings_.save)) saved_.emplace(settings_.save, header());
        const auto hasMoved = [&](std::size_t i) { return saved_ && saved_->hasMoved(stored(i)); };
        holdTrials([&](std::size_t i) { return !hasMoved(i); });
        holdTrials([&](std::size_t i) { return hasMoved(i) && hasGamesLeft(i); });
        if (seated_.size() < 2 || (settings_.gauntlet && seated_[0] != 0))
            return std::move(result_);

        // Step 3. Count the games that are already saved, and play the rest.
        pairEntrants();
        if (!settings_.save.empty()) countSavedGames();
        playMissingGames();
        result_.standings = tally_.value().standings();
        std::ranges::sort(result_.games, {}, &ScheduledGame::number);
        return std::move(result_);
    }

private:
    /// A game that is still to be played.
    struct Missing {
        std::size_t number;
        std::size_t pair;
        std::size_t round;
    };

    const Options& options() const { return result_.options; }
    std::vector<Entrant>& entrants() { return result_.entrants.all; }
    std::size_t gamesAPair() const { return settings_.games; }
    void note(const std::string& text) const { console_.err << "connect4: " << text << '\n'; }

    /// A file keeps the board that was chosen for it, whoever has joined or left since.
    void chooseRules(const std::optional<GamesHeader>& earlier) {
        std::vector<PlayerSpec> players;
        for (const Entrant& entrant : entrants()) players.push_back(entrant.player);
        Rules rules = usualRulesFor(players);
        if (earlier && std::ranges::any_of(earlier->players, [&](const StoredPlayer& player) {
                return usualRulesOf(player.spec).value_or(Rules{}) == earlier->rules ||
                       earlier->rules == Rules{};
            })) {
            rules = earlier->rules;
        }
        result_.options = withDefaultRules(options(), rules);
        if (options().rulesGiven) return;
        if (rules != Rules{}) note("playing on the bots' own board, " + rules.describe());
        for (const Entrant& entrant : entrants()) {
            const Rules own = usualRulesOf(entrant.player).value_or(rules);
            if (own == rules) continue;
            note(fmt::format(
                "{} may need its platform's board, which --columns {} --rows {} gives everyone",
                entrant.label, own.columns(), own.rows()));
        }
    }

    bool isBalanced() const {
        return settings_.openings ? settings_.openings == "balanced" : !settings_.isMatch;
    }

    /// Balanced ones take time to find, so they wait until it is clear that they are needed.
    void readOpenings() {
        if (isBalanced() || !settings_.openings) {
            openingsTerm_ = isBalanced() ? "balanced" : "random";
            result_.origin = "from " + openingsTerm_ + " openings";
            return;
        }
        const std::string& file = *settings_.openings;
        if (file == Notation::START) {
            schedule_.openings.emplace_back();
            openingsTerm_ = file;
            result_.origin = "from the empty board";
            return;
        }
        if (!fileExists(file)) {
            throw std::runtime_error(
                "--openings takes balanced, start or a file, and there is no file " + shown(file));
        }
        ReadingOptions reading = InputFlags{}.reading(options());
        reading.isList = true;
        for (const InputGame& game : loadGames(file, reading)) {
            const std::string where = fmt::format("{}: opening {}", shown(file), game.number);
            if (game.record.isOver()) throw BadInput(where + " is over: " + game.record.result());
            if (game.record.rules != schedule_.rules) throw BadInput(where + " has other rules");
            schedule_.openings.push_back(game.record.moves);
        }
        const std::size_t count = schedule_.openings.size();
        const std::size_t used = std::min(count, (gamesAPair() + 1) / 2);
        if (used < count) {
            note(fmt::format("playing the first {} of the {} openings; --games {} plays them all",
                             used, count, 2 * count));
        }
        schedule_.openings.resize(used);
        std::uint64_t digest = 0;
        for (const std::vector<int>& moves : schedule_.openings)
            digest = digestOf(moves, digest + 1);
        openingsTerm_ = fmt::format("file {} {:016x}", used, digest);
        result_.origin = fmt::format("from {} of {}", counted(used, "opening"), shown(file));
    }

    void balanceOpenings() {
        const std::size_t needed = (gamesAPair() + 1) / 2;
        const std::size_t toDeal =
            schedule_.rules == Rules{} ? OPENINGS_TO_DEAL : OPENINGS_WITHOUT_A_BOOK;
        BalancedOpenings found = balancedOpenings(
            schedule_.rules, needed, settings_.isMatch ? needed : toDeal, schedule_.seed);
        const std::size_t count = found.openings.size();
        schedule_.openings = std::move(found.openings);
        schedule_.dealsOpenings = true;
        if (found.proven < count) {
            result_.origin = "from openings that are not all proven balanced";
            note(
                fmt::format("the solver could not balance {} of {} under these rules; each is "
                            "still played with both colours",
                            count - found.proven, counted(count, "opening")));
        }
        if (count < needed) {
            note(fmt::format("only {} could be found, so they repeat", counted(count, "opening")));
        }
    }

    bool playsFromStart(std::size_t entrant) {
        return !settings_.openings && needsWholeGames(entrants()[entrant].player);
    }

    void seatEntrants() {
        for (std::size_t i = 0; i < entrants().size(); ++i) {
            const PlayerSpec& player = entrants()[i].player;
            if (!entrants()[i].failure.empty()) continue;
            seated_.push_back(i);
            if (settings_.save.empty()) continue;
            // Its games must also be played again if they would now begin differently.
            const std::string how = player.toString() + (playsFromStart(i) ? "\nstart" : "");
            contents_[i] = digestOfFiles(
                how, player.folder.empty() ? filesOfBot(player) : std::vector{player.folder});
        }
    }

    void checkSize() {
        const std::size_t count = entrants().size();
        if (count < 2) {
            throw UsageError(
                fmt::format("a tournament takes 2 to {} players, as arguments, in a folder or with "
                            "--roster, not {}",
                            MAX_ENTRANTS, count));
        }
        const std::size_t games = meetings().size() * gamesAPair();
        if (games > MAX_GAMES) {
            throw UsageError(fmt::format("that makes {} games, and a tournament has at most {}",
                                         games, MAX_GAMES));
        }
    }

    /// Who meets whom, by places in `seated_`.
    std::vector<Pairing> meetings() const {
        std::vector<Pairing> all;
        for (std::size_t a = 0; a < (settings_.gauntlet ? 1 : seated_.size()); ++a) {
            for (std::size_t b = a + 1; b < seated_.size(); ++b) all.push_back({a, b});
        }
        return all;
    }

    GamesHeader header() const {
        return {.rules = schedule_.rules,
                .moveTime = options().limits().moveTime,
                .terms = {{"schedule", settings_.gauntlet ? "gauntlet" : "round robin"},
                          {"games", fmt::format("{} a pair", settings_.games)},
                          {"seed", std::to_string(schedule_.seed)},
                          {"openings", openingsTerm_},
                          {"bots", fmt::format("{} ms {} MB", botOptions().startup,
                                               botOptions().megabytes)}}};
    }

    StoredPlayer stored(std::size_t entrant) {
        return {entrants()[entrant].player, contents_[entrant]};
    }

    bool hasGamesLeft(std::size_t entrant) {
        return std::ranges::any_of(seated_, [&](std::size_t other) {
            const bool meet =
                other != entrant && (!settings_.gauntlet || other == 0 || entrant == 0);
            return meet &&
                   saved_.value().gamesBetween(stored(entrant), stored(other)) < gamesAPair();
        });
    }

    std::unique_ptr<Player> makePlayer(std::size_t entrant, std::uint64_t seed) {
        SearchLimits limits = options().limits();
        limits.threads = 1;  // the games take the threads
        return entrants()[entrant].player.variedBy(seed).makeComputer(engine_, limits);
    }

    /// Unseats each of the chosen bots that makes no move in either of two positions. The second is
    /// there so that one slip, or one hiccup of the machine, does not cost it every game.
    void holdTrials(const std::function<bool(std::size_t)>& isChosen) {
        std::vector<std::size_t> chosen;
        for (const std::size_t i : seated_) {
            if (entrants()[i].player.isOutside() && isChosen(i)) chosen.push_back(i);
        }
        std::mutex mutex;
        parallelFor(chosen.size(), options().threadCount(), [&](std::size_t turn) {
            Entrant& entrant = entrants()[chosen[turn]];
            std::pair<std::string, std::string> first;
            for (const bool fromStart : {true, needsWholeGames(entrant.player)}) {
                const Fixture trial =
                    Schedule{schedule_.rules, schedule_.seed}.fixture({.fromStart = fromStart}, 0);
                const auto player =
                    refereedEntry([&] { return makePlayer(chosen[turn], TRIAL_SEED); });
                try {
                    refereedMove(*player, analysisBoard(schedule_.rules, trial.opening));
                    return;
                } catch (const Forfeit& forfeit) {
                    if (first.first.empty()) first = {forfeit.what(), outputOfBot(*player)};
                }
            }
            const std::scoped_lock lock(mutex);
            std::tie(entrant.failure, entrant.output) = first;
            reportFailure(entrant);
        });
        std::erase_if(seated_, [&](std::size_t i) { return !entrants()[i].failure.empty(); });
    }

    void reportFailure(const Entrant& entrant) const {
        if (entrant.failure.empty()) return;
        console_.err << "connect4: " << entrant.label
                     << " cannot start: " << describeForfeit(entrant.failure, entrant.output);
        if (!entrant.protocolWasChosen) return;
        console_.err << fmt::format("  It was run as {}; --protocol {} chooses another protocol.\n",
                                    entrant.player.kind, shellWord(entrant.label + "=..."));
    }

    void pairEntrants() {
        std::vector<PlayerSpec> players;
        std::vector<std::string> labels;
        for (const std::size_t i : seated_) {
            players.push_back(entrants()[i].player);
            labels.push_back(entrants()[i].label);
        }
        for (const auto& [a, b] : meetings()) {
            Pair pair = settings_.isMatch ? Pair{{a, b}} : pairOf(a, b, labels);
            pair.fromStart = playsFromStart(seated_[a]) || playsFromStart(seated_[b]);
            placeOfPair_[{a, b}] = placeOfPair_[{b, a}] = pairs_.size();
            pairs_.push_back(pair);
        }
        played_.resize(pairs_.size() * gamesAPair());
        tally_.emplace(players, labels, pairs_, gamesAPair());
        if (std::ranges::all_of(pairs_, &Pair::fromStart)) {
            result_.origin = "from the empty board";
            return;
        }
        if (isBalanced()) balanceOpenings();
        if (std::ranges::any_of(pairs_, &Pair::fromStart)) {
            result_.origin += " (CodinGame bots from the empty board)";
        }
    }

    void count(std::size_t pair, const ScheduledGame& game) {
        played_[pair * gamesAPair() + game.round] = true;
        tally_.value().add(pair, game);
        if (!settings_.keepsGames) return;
        for (std::size_t& player : result_.games.emplace_back(game).players)
            player = seated_[player];
    }

    void countSavedGames() {
        if (!saved_) saved_.emplace(settings_.save, header());
        std::vector<StoredPlayer> field;
        field.reserve(seated_.size());
        for (const std::size_t i : seated_) field.push_back(stored(i));
        const auto take = [&](const ScheduledGame& game) {
            const auto place = placeOfPair_.find(game.players);
            if (place == placeOfPair_.end()) return;  // it is from another player's gauntlet
            const std::size_t pair = place->second;
            if (game.round >= gamesAPair() || played_[pair * gamesAPair() + game.round]) {
                throw BadInput(fmt::format("game {} is one too many for its pair", game.number));
            }
            count(pair, game);
            if (returnGames_.erase({pair, game.round}) == 0) {
                returnGames_[{pair, game.round ^ 1U}] = game.fixture().withColoursSwapped();
            }
        };
        for (const std::string& news : saved_->setField(field, result_.entrants.protocols, take))
            note(news);

        const std::size_t done = std::ranges::count(played_, true);
        if (done == played_.size()) {
            note("every game is already in " + shown(settings_.save) +
                 "; to play afresh, save under another name");
        } else if (done > 0) {
            note(fmt::format("playing {}; the other {} are already in {}",
                             counted(played_.size() - done, "game"), done, shown(settings_.save)));
        }
    }

    /// Each pair's first game comes first, then each pair's second, and so on.
    void playMissingGames() {
        std::vector<Missing> missing;
        std::size_t number = 0;
        for (std::size_t round = 0; round < gamesAPair(); ++round) {
            for (std::size_t pair = 0; pair < pairs_.size(); ++pair) {
                if (played_[pair * gamesAPair() + round]) continue;
                number = saved_ ? saved_->freeNumberAfter(number) : number + 1;
                missing.push_back({number, pair, round});
            }
        }
        ProgressLine progress(console_, ProgressLine::InLogs::NOW_AND_THEN);
        std::mutex mutex;
        std::size_t done = 0;
        parallelFor(missing.size(), options().threadCount(), [&](std::size_t i) {
            const Missing& next = missing[i];
            const auto owed = returnGames_.find({next.pair, next.round});
            const Fixture fixture = owed != returnGames_.end()
                                        ? owed->second
                                        : schedule_.fixture(pairs_[next.pair], next.round);
            ScheduledGame game = playFixture(fixture, schedule_.rules, [&](Side side) {
                return makePlayer(seated_[fixture.players.at(indexOf(side))],
                                  fixture.seeds.at(indexOf(side)));
            });
            game.number = next.number;
            game.round = next.round;
            const std::scoped_lock lock(mutex);
            if (saved_) saved_->append(game);
            count(next.pair, game);
            progress.updateCount("games", ++done, missing.size());
        });
    }

    EngineOptions engineOptions() const {
        EngineOptions engine = options().engineOptions();
        if (!settings_.isMatch) engine.hashMegabytes = options().hash.value_or(TOURNAMENT_HASH);
        return engine;
    }

    const TournamentSettings& settings_;
    const Console& console_;
    TournamentResult result_;
    Engine engine_{engineOptions()};
    Schedule schedule_;
    /// What the saved file says of the openings.
    std::string openingsTerm_;
    std::optional<SavedGames> saved_;
    /// The digest of each entrant, if the games are saved.
    std::map<std::size_t, std::string> contents_;
    /// The entrants that can play. The pairs and the games name players by their place in this.
    std::vector<std::size_t> seated_;
    std::vector<Pair> pairs_;
    std::map<Pairing, std::size_t> placeOfPair_;
    /// For each pair, for each round.
    std::vector<bool> played_;
    /// By pair and round, the other game of each opening that was saved with one colour only. An
    /// earlier release may have chosen that opening differently.
    std::map<std::pair<std::size_t, std::size_t>, Fixture> returnGames_;
    std::optional<Tally> tally_;
};

}  // namespace

TournamentResult playTournament(const TournamentSettings& settings, const Options& options,
                                const Console& console) {
    return Tournament(settings, options, console).play();
}

std::string describeForfeit(std::string cause, const std::string& output) {
    const std::vector<std::string_view> lines = split(output, "\n");
    const std::size_t start = cause.find("; it last printed: ");
    const std::size_t last = lines.empty() ? 0 : cause.rfind(trimmed(lines.back()));
    if (start < last && last != std::string::npos) {
        cause.erase(start, last + trimmed(lines.back()).size() - start);
    }
    cause += lines.empty() ? "\n" : "\n  Its last output:\n";
    for (const std::string_view line : lines) cause += fmt::format("    {}\n", line);
    return cause;
}

ScheduledGame playFixture(const Fixture& fixture, const Rules& rules,
                          const std::function<std::unique_ptr<Player>(Side)>& makePlayer) {
    std::string output;
    const auto afterTurn = [&](const Player& player, Effort& turn) {
        if (turn.moves == 0) output = outputOfBot(player);
        // Rounded as in the file, so that a resumed tournament gives the same times.
        const auto thinking =
            std::chrono::round<std::chrono::microseconds>(turn.time - startupTimeOfBot(player));
        turn.time = std::max(thinking, std::chrono::microseconds(0));
    };
    const GameRecord start{
        .rules = rules, .moves = fixture.opening, .given = fixture.opening.size()};
    ScheduledGame game{playGame(start, makePlayer, afterTurn)};
    const Fixture asEnded = game.record.stolen ? fixture.withColoursSwapped() : fixture;
    game.players = asEnded.players;
    game.seeds = asEnded.seeds;
    if (!game.record.forfeit.empty()) game.output = output;
    return game;
}

}  // namespace connect4::arena
