// How a command or a screen takes a position, a game or many games. docs/positions.md has the
// forms. Everything here throws BadInput for text that it refuses, and std::runtime_error for a
// file that cannot be opened.
#pragma once

#include <filesystem>
#include <map>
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

/// Throws BadInput for a board that no game reaches.
GameStart gameOf(const Reading& reading);

/// The games of an input, by the numbers that --game takes. There is at least one.
using Games = std::map<int, GameStart>;

Games readGames(const InputFlags& input, const Options& options, const Console& console);
Games loadGames(const std::filesystem::path& path, const ReadingOptions& options);

/// The game of this number. Without one it is the first, with a note if there are more.
GameStart chooseGame(const Games& games, std::optional<int> number);

}  // namespace connect4
