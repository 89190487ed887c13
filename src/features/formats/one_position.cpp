#include "features/formats/one_position.hpp"

#include <fcntl.h>

#include <thread>

#include "textui/text.hpp"
#include "textui/storage/fields.hpp"
#include "textui/storage/files.hpp"
#include "textui/phrases.hpp"

namespace connect4 {

bool namesAFile(const std::string& argument, const Options& options) {
    std::error_code unknown;
    if (allDigits(argument) || !fileExists(argument) ||
        std::filesystem::is_directory(argument, unknown))
        return false;
    try {
        options.notation().play(analysisBoard(options.rules()), argument);
        return false;
    } catch (const BadInput&) {
        return true;
    }
}

bool hasPipedInput(const Console& console) {
    constexpr int MILLISECONDS_TO_BEGIN = 500;
    if (console.inIsTerminal) return false;
    std::streambuf& in = *console.in.rdbuf();
    for (int waited = 0; in.in_avail() == 0 && waited < MILLISECONDS_TO_BEGIN; ++waited) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return in.in_avail() > 0 && console.in.peek() != std::char_traits<char>::eof();
}

GameInput readOneInput(const Options& options, const Console& console) {
    const ReadingOptions reading = options.reading();
    const std::string first = options.arguments.empty() ? "-" : options.arguments.front();
    const std::string file =
        options.arguments.size() == 1 && namesAFile(first, options) ? first : options.file;
    if (!file.empty() && file != "-") {
        return readStream(file, [&](std::istream& in) { return readOneGame(in, reading); });
    }
    if (first == "-") {
        if (console.inIsTerminal)
            console.err << "Type a position such as 4453, or paste a board; Ctrl-D ends.\n";
        return readOneGame(console.in, reading);
    }
    std::string text;
    for (const std::string& word : options.arguments) text += word + ' ';
    try {
        return readOneGame(text, reading);
    } catch (const BadInput& error) {
        const bool couldBeName = options.arguments.size() == 1 &&
                                 first.find_first_of(" \n,") == std::string::npos &&
                                 std::ranges::any_of(first, isLetter);
        if (!couldBeName) throw;
        throw error.within(inQuotes(first) + " is not a file, and not a position");
    }
}

Board readOnePosition(const Options& options, const Console& console) {
    const Reading reading = readOneInput(options, console).reading;
    const Board& board = reading.asDrawn ? *reading.asDrawn : reading.board;
    if (board.isOver()) throw BadInput("the game is over: " + howItEnded(board));
    for (const std::string& note : reading.notes) console.err << note << '\n';
    if (!reading.remark.empty()) console.err << sentence(reading.remark) << '\n';
    return board;
}

Console withKeyboard(const Console& console) {
    Console typed = console;
    if (console.inIsTerminal || !console.outIsTerminal) return typed;
    const FileHandle keyboard(open("/dev/tty", O_RDONLY));
    typed.inIsTerminal =
        keyboard.isOpen() && dup2(keyboard.descriptor(), STDIN_FILENO) == STDIN_FILENO;
    return typed;
}

}  // namespace connect4
