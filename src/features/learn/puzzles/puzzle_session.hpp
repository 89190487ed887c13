#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "features/learn/puzzles/puzzle.hpp"
#include "textui/activity.hpp"

namespace connect4::learn {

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

}  // namespace connect4::learn
