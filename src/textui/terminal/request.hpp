#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "player/support/errors.hpp"

namespace connect4 {

/// What a person can ask for. Both views offer every one: as a word, or as a key.
enum class Command : std::uint8_t {
    DROP,
    UNDO,
    REDO,
    BACK,
    FORWARD,
    PAUSE,
    GO,
    SWAP,
    /// Never offered: it comes from a bot.
    STEAL,
    HINT,
    ANALYSIS,
    SAVE,
    LOAD,
    PASTE,
    AGAIN,
    LEVEL,
    REVIEW,
    RETRY,
    MISTAKE,
    SOLUTION,
    NEXT,
    EXPLORE,
    RETURN,
    WHY,
    THREATS,
    COLOUR,
    CLEAR,
    COPY,
    PICTURE,
    PLAY,
    // In a game with a friend.
    ACCEPT,
    DECLINE,
    SAY,
    DRAW,
    RESIGN,
    /// Never offered: it comes from the Background.
    NEWS,
    // Entries of the main menu, where PLAY begins a game at one's level.
    RESUME,
    LEARN,
    THEMES,
    RECORD,
    STANDARD,
    HOST,
    JOIN,
    DONE,
    MENU,
    QUIT
};

struct Request {
    Command command;
    /// For DROP.
    int column = 0;
    /// For PASTE and SAY, and the file for SAVE and LOAD. Empty if the view has not asked for it.
    std::string text{};

    /// Whether it ends every activity.
    bool leaves() const { return command == Command::MENU || command == Command::QUIT; }
};

/// A request that came while the program was waiting for something else, such as a move.
struct Interrupted : Interruption {
    explicit Interrupted(Request by) : request(std::move(by)) {}
    Request request;
};

/// The request that `step` returns, or the one that interrupts it.
template <class Step>
auto orInterruption(Step step) -> decltype(step()) {
    try {
        return step();
    } catch (const Interrupted& interrupted) {
        return interrupted.request;
    }
}

/// What `step` returns, or nothing if the person cancels it. A request to leave passes through.
template <class Step>
auto unlessCancelled(Step step) -> std::optional<decltype(step())> {
    try {
        return step();
    } catch (const Interrupted& interrupted) {
        if (interrupted.request.leaves()) throw;
        return std::nullopt;
    }
}

struct CommandName {
    /// Typed in the plain view.
    std::string_view word;
    /// Pressed on the full screen. No two commands have the same.
    char key;
    std::string_view description;
};

const CommandName& nameOf(Command command);

}  // namespace connect4
