#include "features/formats/input.hpp"

#include <fcntl.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <sstream>

#include "features/formats/forms.hpp"
#include "textui/registry.hpp"
#include "textui/storage/fields.hpp"
#include "textui/storage/files.hpp"

namespace connect4 {
namespace {

/// In the order of Format.
const std::vector<std::string> FORMAT_NAMES{"moves", "pgn",  "fen",  "picture",
                                            "array", "json", "table"};

/// Returns `read(stream)` for the one source that the flags name. Several arguments are one text.
template <class Read>
auto readSource(const InputFlags& input, const ReadingOptions& options, const Console& console,
                Read read) {
    const bool isOneWord = input.arguments.size() == 1;
    const std::string first = input.arguments.empty() ? "-" : input.arguments.front();
    const std::string file = isOneWord && namesAFile(first, options) ? first : input.file;
    if (!file.empty() && file != "-") return readStream(file, read);
    if (first == "-" && input.arguments.size() <= 1) {
        if (console.inIsTerminal)
            console.err << "Type a position such as 4453, or paste a board; Ctrl-D ends.\n";
        return read(console.in);
    }
    std::istringstream text(fmt::format("{}", fmt::join(input.arguments, " ")));
    try {
        return read(text);
    } catch (const BadInput& error) {
        const bool couldBeName = isOneWord && first.find_first_of(" \n,") == std::string::npos &&
                                 std::ranges::any_of(first, isLetter);
        if (!couldBeName) throw;
        throw error.within(inQuotes(first) + " is not a file, and not a position");
    }
}

constexpr std::size_t MAX_GAMES = 1000000;
constexpr const char* NO_POSITION = "there is no position; the empty board is \"start\"";

/// Returns `use(reading)`, and adds the entry's line to any refusal.
template <class Use>
auto useEntry(const Entry& entry, const ReadingOptions& options, Use use) {
    try {
        return use(readEntry(entry, options));
    } catch (const BadInput& error) {
        throw error.within(fmt::format("line {}", entry.line));
    }
}

Reading readOne(std::istream& in, const ReadingOptions& options) {
    Lines lines(in, options);
    std::optional<Reading> reading;
    forEachEntry(lines, [&](const Entry& entry) {
        if (reading) {
            throw BadInput(fmt::format(
                "line {}: expected one position or game; `solve`, `move` and `grade` take a list",
                entry.line));
        }
        reading = useEntry(entry, options, [](Reading read) { return read; });
    });
    if (!reading) throw BadInput(NO_POSITION);
    return *reading;
}

}  // namespace

void InputFlags::declare(const Flags& command, const std::string& help) {
    const Flag words = command.words("position", arguments, help);
    command.text("--file", "FILE", file, "Read this file; - for standard input").excludes({words});
    declareHowToRead(command);
}

void InputFlags::declareHowToRead(const Flags& command) {
    const auto storeSide = [this](const std::string& name) {
        if (!namesASide(name)) throw BadInput("--to-move: use red, black, x, o, 1 or 2");
        toMove = name;
    };
    const auto storeRow = [this](const std::string& name) {
        firstRow = name == "top" ? FirstRow::TOP : FirstRow::BOTTOM;
    };
    const auto storeFormat = [this](const std::string& name) {
        format = static_cast<Format>(std::ranges::find(FORMAT_NAMES, name) - FORMAT_NAMES.begin());
    };
    command.add("--to-move", "SIDE", "Whose move it is: red, black, x, o, 1 or 2", storeSide)
        .group("Input");
    command.add("--first-row", "WHERE", "Where a board's first row is: top or bottom", storeRow)
        .oneOf({"top", "bottom"})
        .group("Input");
    command.add("--format", "FORM", "moves, pgn, fen, picture, array, json or table", storeFormat)
        .oneOf(FORMAT_NAMES)
        .group("Input");
}

ReadingOptions InputFlags::reading(const Options& options) const {
    return {options.rules(), options.zeroBased, toMove, firstRow, format};
}

ReadingOptions readingOptions(const Context& context, const Rules& rules) {
    return {.rules = rules, .zeroBased = context.zeroBased};
}

bool hasPipedInput(const Console& console) {
    return !console.inIsTerminal && console.in.peek() != std::char_traits<char>::eof();
}

Console withKeyboard(const Console& console) {
    Console typed = console;
    if (console.inIsTerminal || !console.outIsTerminal) return typed;
    const FileHandle keyboard(open("/dev/tty", O_RDONLY));
    typed.inIsTerminal =
        keyboard.isOpen() && dup2(keyboard.descriptor(), STDIN_FILENO) == STDIN_FILENO;
    return typed;
}

bool namesAFile(const std::string& argument, const ReadingOptions& options) {
    std::error_code unknown;
    if (allDigits(argument) || !fileExists(argument) ||
        std::filesystem::is_directory(argument, unknown))
        return false;
    try {
        options.notation().play(analysisBoard(options.rules), argument);
        return false;
    } catch (const BadInput&) {
        return true;
    }
}

Board readOnePosition(const InputFlags& input, const Options& options, const Console& console) {
    const ReadingOptions how = input.reading(options);
    const Reading reading =
        readSource(input, how, console, [&](std::istream& in) { return readOne(in, how); });
    const Board& board = reading.asDrawn ? *reading.asDrawn : reading.board;
    if (board.isOver()) throw BadInput("the game is over: " + howItEnded(board));
    for (const std::string& note : reading.notes) console.err << note << '\n';
    if (!reading.remark.empty()) console.err << sentence(reading.remark) << '\n';
    return board;
}

Reading readText(std::string_view text, const ReadingOptions& options) {
    std::istringstream in{std::string(text)};
    return readOne(in, options);
}

InputGame gameOf(const Reading& reading) {
    if (reading.saved) return {.record = *reading.saved, .hasPlayers = true};
    if (!reading.hasMoves())
        throw BadInput(reading.remark + ", so it can be analysed but not played or reviewed");
    InputGame game{.record = {.rules = reading.board.rules(), .moves = reading.board.moves()},
                   .notes = reading.notes};
    game.record.given = reading.given;
    for (const Side side : BOTH_SIDES) {
        std::string name = printable(reading.names.at(indexOf(side)), PlayerSpec::LONGEST_NAME - 3);
        // These would end the name in a saved game, and PGN has a ? for one that is not known.
        std::ranges::replace_if(name, [](char c) { return c == '=' || c == ':'; }, '_');
        if (name != "?") game.record.players.at(indexOf(side)).name = name;
    }
    if (reading.asDrawn) game.notes.emplace_back(Reading::COLOURS_SWAPPED);
    if (reading.movesAreInferred && reading.given == 0)
        game.notes.emplace_back("The order of the moves is one of those that reach the board.");
    if (!reading.remark.empty()) game.notes.push_back(sentence(reading.remark));
    return game;
}

GameStart startOf(const InputGame& game, const GameRecord& defaults) {
    GameStart start{.record = game.record, .notes = game.notes, .fromPosition = !game.hasPlayers};
    if (!game.hasPlayers) {
        start.record.players = defaults.players;
        start.record.moveTime = defaults.moveTime;
    }
    return start;
}

std::vector<InputGame> readGames(std::istream& in, const ReadingOptions& options,
                                 const Registry* registry) {
    Lines lines(in, options);
    std::vector<InputGame> games;
    while (lines.peek() != nullptr && !lines.peek()->tooLong &&
           withoutComment(lines.peek()->text).empty() &&
           !couldBeRow(lines.peek(), options.rules.columns()))
        lines.take();
    if (registry != nullptr && registry->readGamesFile && lines.peek() != nullptr &&
        startsFileOfGames(*lines.peek())) {
        for (auto& [number, record] : registry->readGamesFile(lines.take(), lines.source))
            games.push_back({number, std::move(record), true});
        if (games.empty()) throw BadInput("the file holds no game");
        return games;
    }
    forEachEntry(lines, [&](const Entry& entry) {
        if (games.size() == MAX_GAMES) throw BadInput("it holds more than a million games");
        games.push_back(useEntry(entry, options, gameOf));
        games.back().number = static_cast<int>(games.size());
    });
    if (games.empty()) throw BadInput(NO_POSITION);
    return games;
}

std::vector<InputGame> readGames(const InputFlags& input, const Options& options,
                                 const Console& console) {
    const ReadingOptions how = input.reading(options);
    return readSource(input, how, console,
                      [&](std::istream& in) { return readGames(in, how, options.registry); });
}

std::vector<InputGame> loadGames(const std::filesystem::path& path, const ReadingOptions& options,
                                 const Registry* registry) {
    return readStream(path, [&](std::istream& in) { return readGames(in, options, registry); });
}

InputGame chooseGame(const std::vector<InputGame>& games, std::optional<int> number) {
    const auto found =
        number ? std::ranges::find(games, *number, &InputGame::number) : games.begin();
    if (found == games.end()) {
        throw BadInput(
            fmt::format("there is no game {} among its {}", number.value_or(1), games.size()));
    }
    InputGame game = *found;
    if (!number && games.size() > 1) {
        game.notes.push_back(
            fmt::format("This is the first of {} games; --game chooses another.", games.size()));
    }
    return game;
}

std::string describeErrorInGame(const std::runtime_error& error) {
    const auto* bad = dynamic_cast<const BadInput*>(&error);
    const bool needsSide = bad != nullptr && bad->remedy() == Remedy::TO_MOVE;
    return error.what() + std::string(needsSide ? "; add a line such as \"X to move\"" : "");
}

}  // namespace connect4
