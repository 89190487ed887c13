// The ideas that the coach can name, and the one table of what each is called.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace connect4 {

/// Why a move is good or bad. docs/ideas.md draws each of these.
enum class Idea : std::uint8_t {
    WINS_NOW,
    MUST_BLOCK,
    DOUBLE_THREAT,
    STACKED_THREATS,
    FORCING_SEQUENCE,
    /// The plan ends on an odd or even threat that the mover holds from this move on.
    PARITY_THREAT,
    IGNORES_THREAT,
    GIVES_SQUARE_ABOVE,
    WINNING_PLAN,
    DRAWING_PLAN,
    /// The opponent threatened a forcing sequence, and now has none.
    STOPS_THREAT,
    /// No simple reason holds.
    NONE
};

struct IdeaNames {
    Idea idea;
    /// The `idea` of a reason in JSON.
    std::string_view json;
    /// What a lesson, a puzzle's theme and a stored record call it. It must never change.
    std::string_view word;
    /// For people. It can follow "You missed".
    std::string_view display;
};

/// In the order of Idea.
inline constexpr auto IDEAS = std::to_array<IdeaNames>({
    {Idea::WINS_NOW, "wins_now", "finish", "a win in one"},
    {Idea::MUST_BLOCK, "must_block", "block", "a threat to block"},
    {Idea::DOUBLE_THREAT, "double_threat", "double", "a double threat"},
    {Idea::STACKED_THREATS, "stacked_threats", "stack", "stacked threats"},
    {Idea::FORCING_SEQUENCE, "forcing_sequence", "forcing", "a forcing sequence"},
    {Idea::PARITY_THREAT, "parity_threat", "parity", "an odd or even threat"},
    {Idea::IGNORES_THREAT, "ignores_threat", "ignore", "a threat to block"},
    {Idea::GIVES_SQUARE_ABOVE, "gives_square_above", "under", "a threat above your disc"},
    {Idea::WINNING_PLAN, "winning_plan", "plan", "a winning plan"},
    {Idea::DRAWING_PLAN, "drawing_plan", "hold", "a way to hold the draw"},
    {Idea::STOPS_THREAT, "stops_threat", "stop", "the opponent's forcing win"},
    {Idea::NONE, "best_line", "quiet", "a quiet move"},
});

constexpr const IdeaNames& namesOf(Idea idea) {
    return IDEAS.at(static_cast<std::size_t>(idea));
}

/// The idea that has this IdeaNames::word.
inline std::optional<Idea> ideaCalled(std::string_view word) {
    const auto* found = std::ranges::find(IDEAS, word, &IdeaNames::word);
    return found == IDEAS.end() ? std::nullopt : std::optional(found->idea);
}

}  // namespace connect4
