// What a person can ask for. Each screen declares its own actions; the few here are the ones that
// the views themselves know.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "board/rules.hpp"
#include "player/support/errors.hpp"

namespace connect4 {

struct Action {
    /// Where the full screen shows it. The help lists all but the hidden ones.
    enum class Place : std::uint8_t {
        FOOTER,
        HELP,
        /// In the short menu that Esc opens during a game.
        GAME_MENU,
        HIDDEN
    };

    /// Typed in the plain view. It also identifies the action.
    std::string_view word;
    /// A small letter for the full screen, or 0 for none. No two actions of a screen share one.
    char key = 0;
    /// A word or two for the footer or the game's menu, in small letters.
    std::string_view label{};
    /// A line for the help, in small letters.
    std::string_view description{};
    Place place = Place::FOOTER;
    /// What may follow the word in the plain view, such as "FILE".
    std::string_view argument{};

    friend bool operator==(const Action& a, const Action& b) { return a.word == b.word; }
};

namespace actions {

/// A column's key, a click on the column, or Left, Right and Enter.
inline constexpr Action DROP{"drop", 0, "drop", "drop a disc"};
/// A click on a square, or the arrows and then Enter or Space. The plain view takes "d1".
inline constexpr Action PICK_SQUARE{"square", 0, "change", "place, recolour or remove a disc"};
/// Up and Down. Left and Right too, where they do not choose a column.
inline constexpr Action STEP_BACK{"back", 0, "back", "step one move back", Action::Place::HELP};
inline constexpr Action STEP_FORWARD{"forward", 0, "forward", "step one move forward",
                                     Action::Place::HELP};
/// Pasted text. The plain view reads it after the word, up to an empty line.
inline constexpr Action PASTE{"paste", 0, "paste", "set up a pasted position or game",
                              Action::Place::HELP};
/// Comes from the BackgroundTask, and only to a scene that offers it.
inline constexpr Action NEWS{.word = "news", .place = Action::Place::HIDDEN};

/// Esc.
inline constexpr Action CLOSE{"done", 0, "back", "go back to where you came from"};
inline constexpr Action MAIN_MENU{"menu", 0, "main menu", "go to the main menu",
                                  Action::Place::GAME_MENU};
inline constexpr Action QUIT{"quit", 'q', "quit", "leave the program", Action::Place::HELP};

}  // namespace actions

/// An action that a person has asked for, with its details.
struct Request {
    Action action;
    /// The column of a DROP. Where the scene offers PICK_SQUARE, the square under the cursor.
    Square square{};
    /// What was pasted, or typed after the word. The full screen leaves an argument empty.
    std::string text{};

    /// Whether it closes every open screen.
    bool leaves() const { return action == actions::MAIN_MENU || action == actions::QUIT; }
};

/// A request that came while the program was waiting for something else, such as a move.
struct Interrupted : Interruption {
    explicit Interrupted(Request by) : request(std::move(by)) {}
    Request request;
};

/// The request that `step` returns, or the one that interrupts it.
template <class Step>
auto orInterruption(const Step& step) -> decltype(step()) {
    try {
        return step();
    } catch (const Interrupted& interrupted) {
        return interrupted.request;
    }
}

/// What `step` returns, or nothing if the person cancels it. A request to leave passes through.
template <class Step>
auto unlessCancelled(const Step& step) -> std::optional<decltype(step())> {
    try {
        return step();
    } catch (const Interrupted& interrupted) {
        if (interrupted.request.leaves()) throw;
        return std::nullopt;
    }
}

}  // namespace connect4
