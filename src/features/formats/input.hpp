// How a command or a screen takes a position, a game or many games. docs/positions.md has the
// forms. Everything here throws BadInput for text that it refuses, and std::runtime_error for a
// file that cannot be opened.
#pragma once

#include <filesystem>
#include <string_view>

#include "features/formats/reading.hpp"
#include "textui/activity.hpp"
#include "textui/flags.hpp"

namespace connect4 {

/// The flags that say where the input is, and how to read it.
struct InputFlags {
    /// Each is the text itself, the name of a file, or "-" for standard input.
    std::vector<std::string> arguments{};
    std::string file{};
    std::vector<std::string> toMove{};
    std::optional<FirstRow> firstRow{};
    std::optional<Format> format{};

    /// Declares the arguments, with this help, and --file, --to-move, --first-row and --format.
    void declare(const Flags& command, const std::string& help);
    /// Declares only the last three, for a command that has its own flags for the source.
    void declareHowToRead(const Flags& command);

    /// With neither arguments nor a file, the input is standard input.
    bool namesSource() const { return !arguments.empty() || !file.empty(); }

    ReadingOptions reading(const Options& options) const {
        return {options.rules(), options.zeroBased, toMove, firstRow, format, options.registry};
    }
};

/// Whether standard input is a pipe or a file that holds something. Like `cat`, it waits for the
/// first byte or the end.
inline bool hasPipedInput(const Console& console) {
    return !console.inIsTerminal && console.in.peek() != std::char_traits<char>::eof();
}

/// Whether an argument is the name of a file rather than moves.
bool namesAFile(const std::string& argument, const ReadingOptions& options);

/// One unfinished position, in its own colours. Notes on how it was read go to standard error.
Board readOnePosition(const InputFlags& input, const Options& options, const Console& console);

/// One position or game, such as a paste.
Reading readText(std::string_view text, const ReadingOptions& options);

/// One of the games of an input.
struct InputGame {
    /// From 1. It is what --game takes.
    int number = 1;
    /// `given` counts the moves that only lead to the game's starting position.
    GameRecord record{};
    /// Whether the input says who played, as a saved game or a tournament's file does.
    bool hasPlayers = false;
    /// Sentences on how it was read.
    std::vector<std::string> notes{};
};

/// Throws BadInput for a board that no game reaches.
InputGame gameOf(const Reading& reading);

/// The game as TextUI takes it, with the players and the move time of `defaults` unless it has its
/// own.
GameStart startOf(const InputGame& game, const GameRecord& defaults = {});

/// Every game of the input, in the order of their numbers. There is at least one. A board counts as
/// a game that reaches it.
std::vector<InputGame> readGames(const InputFlags& input, const Options& options,
                                 const Console& console);
std::vector<InputGame> loadGames(const std::filesystem::path& path, const ReadingOptions& options);

/// The game of this number. Without one it is the first, with a note if there are more.
InputGame chooseGame(const std::vector<InputGame>& games, std::optional<int> number);

}  // namespace connect4
