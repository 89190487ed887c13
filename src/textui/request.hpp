#pragma once

#include <cstdint>
#include <string>
#include <string_view>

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
    HINT,
    ANALYSIS,
    SAVE,
    LOAD,
    AGAIN,
    LEVEL,
    REVIEW,
    RETRY,
    MISTAKE,
    SOLUTION,
    NEXT,
    DONE,
    MENU,
    QUIT
};

/// Thrown to leave a player's turn, or any other wait. It is no error, so no std::exception.
struct Request {
    Command command;
    /// For DROP.
    int column = 0;
    /// For SAVE and LOAD; empty if the view has not asked for it.
    std::string file{};
};

struct CommandName {
    /// Typed in the plain view.
    std::string_view word;
    /// Pressed on the full screen.
    char key;
    std::string_view description;
};

const CommandName& nameOf(Command command);

}  // namespace connect4
