#include "features/learn/record.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <numbers>
#include <sstream>
#include <utility>

#include "features/coach/reasons/explain.hpp"
#include "features/learn/progress.hpp"
#include "player/match.hpp"
#include "player/minimax_player.hpp"
#include "player/search/budget.hpp"
#include "player/search/threats.hpp"
#include "textui/game_session.hpp"
#include "textui/phrases.hpp"
#include "textui/storage/game_file.hpp"

namespace connect4::learn {
namespace {

/// With less, a level may not play at its measured strength.
constexpr std::chrono::milliseconds LEAST_RATED_MOVE_TIME{1000};

constexpr double ELO_OF_FIRST_LEVEL = 1000;
/// Of levels 2 to 10 against the level below, as measured in docs/playing.md.
constexpr std::array SCORES_ON_THE_LADDER{0.730, 0.776, 0.675, 0.682, 0.654,
                                          0.698, 0.770, 0.755, 0.762};
constexpr double ELO_PER_LOG_ODDS = 400 / std::numbers::ln10;
constexpr double DEVIATIONS_FOR_95 = 1.96;
/// What is assumed before any game: so wide that a few results outweigh it.
constexpr double DEVIATION_OF_A_NEWCOMER = 800 / DEVIATIONS_FOR_95;
/// People improve, so older games say little.
constexpr std::size_t GAMES_IN_A_RATING = 30;
constexpr std::size_t GAMES_IN_A_RUN = 3;

std::optional<Side> sideAgainstComputer(const GameRecord& game) {
    return game.hasFriend() ? std::nullopt : game.onlyPerson();
}

Outcome outcomeForPerson(const GameRecord& game, Side person) {
    if (!game.isOver() || game.winner() == opponentOf(person)) return Outcome::LOSS;
    return game.winner() ? Outcome::WIN : Outcome::DRAW;
}

/// The columns of `games`, in order.
std::vector<Database::Value> rowOfGame(const std::string& name, const Database::Value& played,
                                       const char* state, const GameRecord& game) {
    const std::optional<Side> person = sideAgainstComputer(game);
    return {name,
            played,
            state,
            person ? Database::Value(static_cast<int>(indexOf(*person))) : Database::Value(),
            levelOfOpponent(game),
            person ? static_cast<int>(outcomeForPerson(game, *person)) : 0,
            game.help.empty() ? 0 : 1,
            isRated(game) ? 1 : 0,
            reviewKeyOf(game),
            textOfGame(game)};
}

/// From the basis, the accuracy and the ideas, which begin at column `first`.
GameSummary summaryIn(const Database::Row& row, std::size_t first) {
    GameSummary summary{.basis = static_cast<GameSummary::Basis>(row.number(first))};
    if (!row.isNull(first + 1)) summary.accuracy = row.number(first + 1);
    for (const std::string_view word : split(row.text(first + 2), " ")) {
        if (const std::optional<Idea> idea = ideaCalled(word)) summary.missed.push_back(*idea);
    }
    return summary;
}

std::vector<PastGame> latestRated(const std::vector<PastGame>& games, std::size_t most) {
    std::vector<PastGame> rated;
    for (const PastGame& game : games) {
        if (game.rated && rated.size() < most) rated.push_back(game);
    }
    return rated;
}

/// The logarithm of the chance of these results at this strength. A draw is half a win.
double logLikelihood(double elo, const std::vector<PastGame>& games) {
    double sum = 0;
    for (const PastGame& game : games) {
        const double lead = (elo - eloOfLevel(game.level)) / ELO_PER_LOG_ODDS;
        const double points = (static_cast<int>(game.outcome) + 1) / 2.0;
        sum += points * lead - std::log1p(std::exp(lead));
    }
    return sum;
}

constexpr Action NEW_LEVEL{"level", 'l', "new level", "play the level that suits you now"};

/// No brief review begins after the first of these, so together they bound the wait for a page.
constexpr std::chrono::milliseconds TIME_TO_BEGIN_REVIEWS{150};
constexpr std::chrono::milliseconds TIME_FOR_A_BRIEF_REVIEW{200};

/// The plainest idea that would have spared a proven mistake, or NONE.
Idea ideaMissedBy(const ReviewedMove& move, const Engine& engine, const SearchLimits& limits) {
    using enum Idea;
    if (!playableThreatsOf(move.board, move.side()).empty()) return WINS_NOW;
    const Idea played = immediateReason(move.board, move.column).idea;
    if (played == IGNORES_THREAT) return MUST_BLOCK;
    if (played == GIVES_SQUARE_ABOVE) return played;

    const Board next = move.board.after(move.column);
    if (next.isOver()) return NONE;
    if (hasForcingWin(next)) return STOPS_THREAT;
    Idea idea = NONE;
    if (move.best.score > 0) {
        idea = explainMove(move.board, move.bestColumn, move.best, engine, limits).idea;
    } else if (const auto plan = findPlan(next, centreFirstColumns(next), Outcome::WIN)) {
        idea = reasonFromPlan(next, *plan, Outcome::WIN).idea;
    }
    // The better move may happen to block, but a missed block has been caught above.
    return idea == MUST_BLOCK || idea == STOPS_THREAT ? NONE : idea;
}

GameSummary summarize(const GameRecord& game, Side person, const Engine& engine,
                      const SearchLimits& limits) {
    using enum GameSummary::Basis;
    const Review review = reviewGame(game, engine, limits);
    GameSummary summary{review.accuracy(person)};
    if (review.countEstimates() > 0) {
        summary.basis = limits.moveTime >= DEFAULT_MOVE_TIME ? ESTIMATE : HURRIED;
    }
    const Budget forIdeas(limitedTo(limits, TIME_TO_EXPLAIN));
    for (const ReviewedMove& move : review.moves) {
        if (move.side() != person || move.isEstimate() || move.judgement() < Judgement::MISTAKE) {
            continue;
        }
        const Idea idea = ideaMissedBy(move, engine, forIdeas.left(0.25));
        if (idea != Idea::NONE) summary.missed.push_back(idea);
    }
    return summary;
}

bool personHasMoved(const GameRecord& game) {
    for (std::size_t i = game.given; i < game.moves.size() + game.undone.size(); ++i) {
        if (game.players.at(i % 2).isHuman()) return true;
    }
    return false;
}

class GameRecorder final : public GameExtension {
public:
    void onStart(GameSession& session) override {
        now_ = {};
        if (!session.context().atTerminal) return;
        // This also imports the old games, before a new one is saved among them.
        const std::optional<GameRecord> known =
            findGame(databaseOf(session.context()), session.storedAs().stem().string());
        const GameRecord& game = session.game().record();
        now_.isOpen = !game.isOver() && !(known && known->isOver());
        now_.given = known ? known->given : game.moves.size();
        // Someone has put this file into the state folder, so its moves were not played here.
        if (now_.isOpen && !known && !session.storedAs().empty() && personHasMoved(game)) {
            session.noteHelp(Help::POSITION);
        }
    }

    void onChange(GameSession& session) override {
        if (session.game().isOver()) store(session);
    }

    /// After the person's first move, nothing but the result makes a difference to the record.
    void onMove(GameSession& session) override {
        if (!now_.stored) store(session);
    }

    void onEndShown(GameSession& session) override {
        // The engine's tables still hold this game, so it is quicker to review now than later.
        if (!now_.stored || std::exchange(now_.reviewed, true)) return;
        reviewBriefly(session.view(), session.context());
    }

    void addActions(GameSession& session, Bindings& bindings) override {
        if (!now_.nextLevel || !session.game().isOver()) return;
        bindings.add(NEW_LEVEL, [&session, level = *now_.nextLevel] {
            GameRecord next = session.rematch();
            const Side computer = opponentOf(next.onlyPerson().value());
            next.players.at(indexOf(computer)) = {PlayerSpec::LEVEL, level};
            session.playRematch(next);
        });
    }

    void addToScene(const GameSession& session, Scene& scene) override {
        if (now_.advice.empty() || !session.game().isOver()) return;
        std::string& words = scene.annotation.words;
        words += (words.empty() ? "" : " ") + now_.advice;
        if (now_.nextLevel) scene.controls.onEnter = NEW_LEVEL;
    }

private:
    /// What is known of the game on the screen.
    struct Current {
        /// Whether it has yet to end. Another line from a finished game is not another game.
        bool isOpen = false;
        /// How many of its first moves were not played here.
        std::size_t given = 0;
        bool stored = false;
        bool reviewed = false;
        std::optional<int> nextLevel{};
        std::string advice{};
    };

    void store(const GameSession& session) {
        GameRecord game = session.game().record();
        if (!now_.isOpen || session.storedAs().empty() || !game.hasHuman()) return;
        game.given = std::min(std::max(game.given, now_.given), game.moves.size());
        if (!game.isOver() && !personHasMoved(game)) return;
        session.context().database->write(storeGame(session.storedAs().stem().string(), game));
        now_.stored = true;
        now_.isOpen = !game.isOver();
        if (game.isOver()) chooseAdvice(game, session.context());
    }

    void chooseAdvice(const GameRecord& game, const Context& context) {
        if (!isRated(game)) {
            GameRecord unaided = game;
            unaided.help.clear();
            if (isRated(unaided)) now_.advice = "Played " + describeHelp(game) + ", so not rated.";
            return;
        }
        const std::vector<PastGame> games = pastGames(*context.database);
        const std::optional<PastGame> run = endOfRun(games);
        if (const std::optional<int> level = suitableLevel(games);
            run && level && level != run->level) {
            now_.nextLevel = level;
            now_.advice = fmt::format("That is three {} in a row. Try level {}.",
                                      run->outcome == Outcome::WIN ? "wins" : "losses", *level);
        } else if (game.winner() && game.winner() != game.onlyPerson() &&
                   Progress(context).lessonsDone() == 0) {
            now_.advice = "For short lessons, choose Learn in the menu.";
        }
    }

    Current now_;
};

}  // namespace

int levelOfOpponent(const GameRecord& game) {
    const std::optional<Side> person = sideAgainstComputer(game);
    if (!person || game.rules != Rules{}) return 0;
    const PlayerSpec& opponent = game.player(opponentOf(*person));
    if (opponent.kind == PlayerSpec::PERFECT) return Level::PERFECT;
    return opponent.kind == PlayerSpec::LEVEL ? opponent.strength : 0;
}

bool isRated(const GameRecord& game) {
    if (levelOfOpponent(game) == 0) return false;
    const Side person = game.onlyPerson().value();
    const auto time = game.player(opponentOf(person)).moveTime.value_or(game.moveTime);
    if (time.count() > 0 && time < LEAST_RATED_MOVE_TIME) return false;
    if (outcomeForPerson(game, person) != Outcome::LOSS) return game.help.empty();
    // A loss with help is rated, or asking for a hint would be a way out of any loss.
    return !game.help.contains(Help::POSITION) && !game.help.contains(Help::RETRY);
}

std::int64_t reviewKeyOf(const GameRecord& game) {
    const Rules& rules = game.rules;
    const std::vector<int> setting{rules.columns(),
                                   rules.rows(),
                                   rules.toConnect(),
                                   rules.diagonals() ? 1 : 0,
                                   game.players[0].isHuman() ? 1 : 0,
                                   game.players[1].isHuman() ? 1 : 0,
                                   static_cast<int>(game.given)};
    return static_cast<std::int64_t>(digestOf(game.moves, digestOf(setting, 0)));
}

Database::Statements storeGame(const std::string& name, const GameRecord& game) {
    // An abandoned game that is taken up again stays a loss until it is finished.
    Database::Statements statements{
        {"UPDATE games SET state = 'abandoned' WHERE state = 'open' AND name <> ?", {name}},
        {"REPLACE INTO games VALUES (?1, datetime(?2, 'localtime'), coalesce("
         "(SELECT state FROM games WHERE name = ?1 AND state = 'abandoned' AND ?3 = 'open'), ?3), "
         "?4, ?5, ?6, ?7, ?8, ?9, ?10)",
         rowOfGame(name, "now", game.isOver() ? "finished" : "open", game)}};
    if (game.isOver() && sideAgainstComputer(game))
        statements.push_back(markPractised(Part::GAMES));
    return statements;
}

Database::Statement storeOldGame(const std::string& name, const std::string& played,
                                 const GameRecord& game) {
    return {"INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            rowOfGame(name, played, game.isOver() ? "finished" : "imported", game)};
}

Database::Statement storeSummary(std::int64_t reviewKey, Side side, const GameSummary& summary) {
    std::string missed;
    for (const Idea idea : summary.missed) missed.append(namesOf(idea).word).append(" ");
    return {
        "INSERT INTO reviews VALUES (?, ?, ?, ?, ?) ON CONFLICT (review, side) DO UPDATE "
        "SET basis = excluded.basis, accuracy = excluded.accuracy, missed = excluded.missed "
        "WHERE excluded.basis > basis",
        {reviewKey, static_cast<int>(indexOf(side)), static_cast<int>(summary.basis),
         summary.accuracy ? Database::Value(*summary.accuracy) : Database::Value(), missed}};
}

std::vector<PastGame> pastGames(Database& database) {
    constexpr std::size_t BASIS_COLUMN = 7;
    std::vector<PastGame> games;
    for (const Database::Row& row :
         database.query("SELECT level, outcome, rated, helped, state = 'abandoned', name, "
                        "substr(played, 1, 10), basis, accuracy, missed "
                        "FROM games LEFT JOIN reviews USING (review, side) WHERE side IS NOT NULL "
                        "AND (state = 'finished' OR state = 'abandoned' AND rated) "
                        "ORDER BY played DESC, games.rowid DESC")) {
        games.push_back({.level = row.number(0),
                         .outcome = static_cast<Outcome>(row.number(1)),
                         .rated = row.number(2) != 0,
                         .helped = row.number(3) != 0,
                         .abandoned = row.number(4) != 0,
                         .name = row.text(5),
                         .day = row.text(6)});
        if (!row.isNull(BASIS_COLUMN)) games.back().summary = summaryIn(row, BASIS_COLUMN);
    }
    return games;
}

std::optional<GameRecord> findGame(Database& database, const std::string& name) {
    const auto rows = database.query("SELECT game FROM games WHERE name = ?", {name});
    if (rows.empty()) return std::nullopt;
    std::istringstream text(rows.front().text(0));
    return parseGame(readContentLines(text));
}

double eloOfLevel(int level) {
    double elo = ELO_OF_FIRST_LEVEL;
    for (int below = Level::WEAKEST; below < level; ++below) {
        elo += eloDifference(SCORES_ON_THE_LADDER.at(below - Level::WEAKEST));
    }
    return elo;
}

int levelNearest(double elo) {
    int level = Level::WEAKEST;
    while (level < Level::PERFECT && 2 * elo > eloOfLevel(level) + eloOfLevel(level + 1)) ++level;
    return level;
}

std::optional<Rating> ratePerson(const std::vector<PastGame>& games) {
    const std::vector<PastGame> rated = latestRated(games, GAMES_IN_A_RATING);
    if (rated.empty()) return std::nullopt;
    // Weigh each possible strength by how likely it was before the games, and how well it explains
    // them. The rating is the weighted mean.
    constexpr int STEPS_EACH_WAY = 150;
    constexpr double DEVIATIONS_A_STEP = 0.04;
    double total = 0;
    double sum = 0;
    double squares = 0;
    for (int step = -STEPS_EACH_WAY; step <= STEPS_EACH_WAY; ++step) {
        const double deviations = step * DEVIATIONS_A_STEP;
        const double elo = eloOfLevel(LEVEL_TO_BEGIN_WITH) + deviations * DEVIATION_OF_A_NEWCOMER;
        const double weight = std::exp(logLikelihood(elo, rated) - deviations * deviations / 2);
        total += weight;
        sum += weight * elo;
        squares += weight * elo * elo;
    }
    const double mean = sum / total;
    return Rating{mean, DEVIATIONS_FOR_95 * std::sqrt(squares / total - mean * mean),
                  static_cast<int>(rated.size())};
}

std::optional<PastGame> endOfRun(const std::vector<PastGame>& games) {
    const std::vector<PastGame> run = latestRated(games, GAMES_IN_A_RUN);
    if (run.size() < GAMES_IN_A_RUN || run[0].outcome == Outcome::DRAW) return std::nullopt;
    const bool alike = std::ranges::all_of(run, [&](const PastGame& game) {
        return game.level == run[0].level && game.outcome == run[0].outcome;
    });
    return alike ? std::optional(run[0]) : std::nullopt;
}

std::optional<int> suitableLevel(const std::vector<PastGame>& games) {
    const std::optional<Rating> rating = ratePerson(games);
    if (!rating) return std::nullopt;
    int withinReach = LEVEL_TO_BEGIN_WITH;
    for (const PastGame& game : latestRated(games, GAMES_IN_A_RATING)) {
        if (game.outcome == Outcome::WIN) withinReach = std::max(withinReach, game.level + 1);
        if (game.outcome == Outcome::DRAW) withinReach = std::max(withinReach, game.level);
    }
    int level = std::min(levelNearest(rating->elo), withinReach);
    if (const std::optional<PastGame> run = endOfRun(games)) {
        level = run->outcome == Outcome::WIN ? std::max(level, run->level + 1)
                                             : std::min(level, run->level - 1);
    }
    return std::clamp(level, Level::WEAKEST, Level::PERFECT);
}

std::unique_ptr<GameExtension> makeGameRecorder() {
    return std::make_unique<GameRecorder>();
}

void reviewBriefly(View& view, const Context& context) {
    reviewPastGames(/*inFull=*/false, context, [&](const auto& label, const View::Work& work) {
        view.runWork(label, context.limits, work);
    });
}

void reviewPastGames(bool inFull, const Context& context, const WorkRunner& run) {
    std::vector<PastGame> games = pastGames(databaseOf(context));
    std::erase_if(games, [&](const PastGame& past) {
        const bool isHurried = past.summary && past.summary->basis == GameSummary::Basis::HURRIED;
        return past.abandoned || (past.summary && !(inFull && isHurried));
    });
    const auto lastStart = std::chrono::steady_clock::now() + TIME_TO_BEGIN_REVIEWS;
    for (std::size_t i = 0; i < games.size(); ++i) {
        const GameRecord game = findGame(*context.database, games[i].name).value();
        const Side person = game.onlyPerson().value();
        std::optional<GameSummary> summary;
        run(fmt::format("Reviewing game {} of {}", i + 1, games.size()), [&](const auto& limits) {
            summary = summarize(game, person, context.engine,
                                inFull ? limits : limitedTo(limits, TIME_FOR_A_BRIEF_REVIEW));
            if (wasStopped(limits)) summary.reset();
        });
        if (!summary) return;
        context.database->write({storeSummary(reviewKeyOf(game), person, *summary)});
        if (!inFull && std::chrono::steady_clock::now() >= lastStart) return;
    }
}

}  // namespace connect4::learn
