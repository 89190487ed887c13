// The games that a person has played here, their reviews, and the rating that follows from them.
// Every list of games has the latest first.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "features/coach/reasons/ideas.hpp"
#include "player/search/verdicts.hpp"
#include "textui/registry.hpp"

namespace connect4::learn {

/// What the record keeps of the review of one side's play.
struct GameSummary {
    enum class Basis : std::uint8_t {
        /// Some moves are estimates, and a longer review may solve them.
        HURRIED,
        /// Some moves are estimates, even after a full review.
        ESTIMATE,
        SOLVED
    };

    std::optional<int> accuracy{};
    /// One for each proven mistake or blunder that an idea explains.
    std::vector<Idea> missed{};
    Basis basis = Basis::SOLVED;
};

/// A game against the computer that counts: it was finished, or was rated and then abandoned.
struct PastGame {
    /// 0 against any other computer player, or under other rules.
    int level = 0;
    Outcome outcome = Outcome::LOSS;
    bool rated = false;
    bool helped = false;
    bool abandoned = false;
    std::string name{};
    /// "2026-12-25".
    std::string day{};
    std::optional<GameSummary> summary{};
};

/// What PastGame::level says of a game.
int levelOfOpponent(const GameRecord& game);

/// Whether the game's result tells how strong the person is. An unfinished one is taken for lost.
bool isRated(const GameRecord& game);

/// The same for two games only if they have the same review. Release 1 stored these keys too.
std::int64_t reviewKeyOf(const GameRecord& game);

/// Adds or updates a game that is being played. Any other that is unfinished is now abandoned.
Database::Statements storeGame(const std::string& name, const GameRecord& game);

/// Adds a game of release 1. An unfinished one counts only once it is played on.
Database::Statement storeOldGame(const std::string& name, const std::string& played,
                                 const GameRecord& game);

/// Of two summaries of one game, the more exact stays.
Database::Statement storeSummary(std::int64_t reviewKey, Side side, const GameSummary& summary);

std::vector<PastGame> pastGames(Database& database);

std::optional<GameRecord> findGame(Database& database, const std::string& name);

inline constexpr int LEVEL_TO_BEGIN_WITH = 3;

double eloOfLevel(int level);
int levelNearest(double elo);

struct Rating {
    double elo = 0;
    /// Half the width of its 95% interval.
    double margin = 0;
    /// How many rated games it rests on.
    int games = 0;

    double low() const { return elo - margin; }
    double high() const { return elo + margin; }
};

/// Nothing if no game is rated.
std::optional<Rating> ratePerson(const std::vector<PastGame>& games);

/// The latest rated game, if it ended a run of three wins or three losses against one level.
std::optional<PastGame> endOfRun(const std::vector<PastGame>& games);

/// The level nearest to the rating, but at most one above any that the person has beaten. A run of
/// wins or losses moves it past the level of that run. Nothing if no game is rated.
std::optional<int> suitableLevel(const std::vector<PastGame>& games);

/// Runs slow work under a label, as View::runWork() does.
using WorkRunner = std::function<void(const std::string& label, const View::Work& work)>;

/// Stores a summary of the games that have none, for no longer than a page may take to open. If
/// `inFull`, it does them all and the hurried ones too, and keeps what is done if it is stopped.
void reviewPastGames(bool inFull, const Context& context, const WorkRunner& run);
void reviewBriefly(View& view, const Context& context);

/// Writes each game into the record as it is played, and after a run offers another level.
std::unique_ptr<GameExtension> makeGameRecorder();

}  // namespace connect4::learn
