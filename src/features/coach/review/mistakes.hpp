// Why a player loses, over many games.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "features/coach/reasons/explain.hpp"
#include "textui/game.hpp"
#include "textui/json.hpp"

namespace connect4 {

struct GameToCheck {
    GameRecord record;
    /// From 1, as `--game` takes it.
    std::size_t number = 1;
    /// Red's and Black's, as the reports name them.
    std::array<std::string, 2> names{};
};

/// The plainest first. The first three show on the board, so they count whatever the position was
/// worth. The last two count where they threw the result.
enum MistakeKind : std::uint8_t { MISSED_WIN, MISSED_BLOCK, GAVE_ABOVE, ALLOWED_FORCING, DEEPER };
inline constexpr std::size_t MISTAKE_KINDS = DEEPER + 1;

struct Mistake {
    std::size_t game = 1;
    /// The position in which it was played.
    Board board;
    int column = 0;
    MistakeKind kind = DEEPER;
    /// The best of the other columns.
    Advice better{};
};

struct MistakeCounts {
    int moves = 0;
    /// Moves with no mistake that shows on the board, which could not be solved in time.
    int unsolved = 0;
    int forfeits = 0;
    /// By kind, and likewise those that are proven to have thrown the result.
    std::array<int, MISTAKE_KINDS> mistakes{};
    std::array<int, MISTAKE_KINDS> costly{};
};

struct MistakeReport {
    std::string player;
    /// This includes the unfinished ones.
    int games = 0;
    int wins = 0;
    int draws = 0;
    int losses = 0;
    MistakeCounts total{};
    /// The opening, the middle and the ending.
    std::array<MistakeCounts, 3> phases{};
    /// The number and the cause of each game that it forfeited.
    std::vector<std::pair<std::size_t, std::string>> forfeits{};
    /// Up to three of the costliest and plainest, as far as can be of different kinds.
    std::vector<Mistake> worst{};
};

/// A report for each of `players`, with its worst moves if `withWorst`. The limits are for all of
/// the work. One thread at a time tells `onGame` how many games are done, and of how many.
std::vector<MistakeReport> findMistakes(
    const std::vector<GameToCheck>& games, const std::vector<std::string>& players, bool withWorst,
    const Engine& engine, const SearchLimits& limits,
    const std::function<void(std::size_t, std::size_t)>& onGame = {});

struct ReportStyle {
    /// What reviews the games, such as "connect4 review class.games". If it is not empty, each
    /// mistake gives it with `--game N`.
    std::string command{};
    bool zeroBased = false;
    bool colour = false;
    /// Whether to say that --movetime gives unsolved moves more time.
    bool namesFlag = true;
};

/// The mistakes by kind and phase, the forfeits, and the worst moves as boards.
std::string drawMistakes(const MistakeReport& report, const ReportStyle& style);

/// A line for each player.
std::string drawMistakesBriefly(const std::vector<MistakeReport>& reports);

Json mistakesAsJson(const MistakeReport& report, const ReportStyle& style);

}  // namespace connect4
