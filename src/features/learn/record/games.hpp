// The tables of the games that a person has played here, and of their reviews.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "features/coach/reasons/ideas.hpp"
#include "player/search/verdicts.hpp"
#include "textui/game.hpp"
#include "textui/storage/database.hpp"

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

/// The latest first.
std::vector<PastGame> pastGames(Database& database);

/// The name of the rated game that is neither finished nor abandoned, if there is one.
std::optional<std::string> openRatedGame(Database& database);

/// The names of the latest finished games that have not been searched for puzzles.
std::vector<std::string> unsearchedGames(Database& database, int most);

std::optional<GameRecord> findGame(Database& database, const std::string& name);

}  // namespace connect4::learn
