// The screens of the course, and what they share.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

#include "features/learn/cards.hpp"
#include "player/support/dice.hpp"
#include "textui/activity.hpp"
#include "textui/text.hpp"

namespace connect4::learn {

using Screen = std::function<Next(View&, const Context&)>;

/// A menu, and what each of its choices opens.
struct Choices {
    Menu menu;
    Screen suggested{};
    std::vector<Screen> screens{};

    void add(Menu::Item item, Screen screen) {
        menu.items.push_back(std::move(item));
        screens.push_back(std::move(screen));
    }
};

/// Where a screen leads, also if it is interrupted or runs out of time before it opens.
Next visit(const Screen& screen, View& view, const Context& context);

/// Shows the menu, made afresh each time, until the person leaves it or a choice leads elsewhere.
Next loopMenu(View& view, const Context& context, const std::function<Choices()>& makeChoices);

inline constexpr Action NEXT{"next", 'n', "next", "go on to the next position"};
inline constexpr Action SKIP{NEXT.word, NEXT.key, "skip", "leave this position for the next"};

/// A position for a person to play to its goal, against the best defence. A wrong move is refuted
/// and taken back. The person is *unaided* until they play a wrong move or are shown the right one.
struct Exercise {
    Puzzle puzzle;
    std::string title;
    /// Said in the first position.
    std::string words{};

    /// A line about how the person is doing.
    std::function<std::string(bool unaided)> score{};
    /// Returns what to say when the goal is reached.
    std::function<std::string(bool unaided)> onSolved{};
    /// Called when the person stops being unaided.
    std::function<void()> onMiss = [] {};
    /// May be set to replace the defence that lasts longest.
    std::function<int(const Board&, const SearchLimits&)> defend{};
};

/// Ends with NEXT when the person wants another position.
Next playExercise(const Exercise& exercise, View& view, const Context& context);

/// The same for a card: one move, or a diagram that is played out against varied defences. The card
/// is the solution, so to show it from the start counts as a miss.
Next playCard(Exercise exercise, const CardInPlay& card, bool isShown, View& view,
              const Context& context);

/// An idea that the built-in puzzles can be narrowed to.
struct Theme {
    Idea idea;
    std::string_view label;
    std::string_view detail;
};

inline constexpr auto THEMES = std::to_array<Theme>({
    {Idea::DOUBLE_THREAT, "Double threats", "two ways to win at once"},
    {Idea::STACKED_THREATS, "Stacked threats", "one winning square on top of another"},
    {Idea::FORCING_SEQUENCE, "Forcing moves", "threat after threat, to the end"},
    {Idea::PARITY_THREAT, "Odd and even", "a threat that wins when the board fills up"},
    {Idea::NONE, "Quiet moves", "wins that need no threat at first"},
});

struct PuzzleFilter {
    std::optional<Idea> theme{};
    /// Without one, the difficulty follows the person's puzzle rating.
    std::optional<int> difficulty{};

    bool allows(const Puzzle& puzzle) const {
        return theme.value_or(puzzle.theme) == puzzle.theme &&
               difficulty.value_or(puzzle.difficulty) == puzzle.difficulty;
    }
};

/// Sets one puzzle after another, until the person leaves. The filter must allow a built-in one.
Next solvePuzzles(const PuzzleFilter& filter, View& view, const Context& context);

/// Offers the mix at the person's level, and each theme.
Next openPuzzles(View& view, const Context& context);

/// "12 solved, rating 340".
std::string describePuzzles(const Progress& progress);

/// One visit: the steps, and then positions until enough are solved or all have been set.
/// A teacher's lesson is checked first.
Next takeLesson(const Lesson& lesson, View& view, const Context& context);

/// "2 of 12 done".
std::string describeLessons(const std::vector<Lesson>& lessons, const Progress& progress);

/// Offers these lessons, with the first that is not done chosen.
Next openLessons(const std::vector<Lesson>& lessons, View& view, const Context& context);

/// Offers the ways to learn Red's cards, and says what the learned ones win.
Next openStrategy(View& view, const Context& context);

/// A line for each of Red's cards in the order of the drill, and one for them all.
void printStrategyAsJson(const Context& context, std::ostream& out);

/// One round of a side's cards. A new one is taught first, and asked a little later. A missed one
/// comes back until it is answered.
Next drill(Side side, int today, View& view, const Context& context);

/// The perfect player as Black, in a game that Red is winning. It picks among the moves that put
/// off its loss longest, or nearly so in its first two turns.
int perfectDefence(std::uint64_t seed, const Engine& engine, const Board& board,
                   const SearchLimits& limits);

/// A position that Red is to move in and wins, from a game in which Red plays by the strategy
/// and Black holds out. Rungs count from 0. `limits` hold for each move.
Board positionOnRung(int rung, std::uint64_t seed, const Engine& engine,
                     const SearchLimits& limits = {});

/// Offers the rungs that are open. The positions and the defences follow from the seed.
Next openClimb(std::uint64_t seed, View& view, const Context& context);

/// The page of progress, with the next step for Enter and the ways to each part of the course.
Next openOverview(View& view, const Context& context);

/// The same page, with the details of the games, as `stats` prints it.
void printOverview(const Context& context, bool asJson, std::ostream& out);

}  // namespace connect4::learn
