#include "features/formats/input.hpp"

#include <fmt/ranges.h>

#include <sstream>

#include "features/formats/forms.hpp"
#include "textui/storage/fields.hpp"
#include "textui/storage/files.hpp"

namespace connect4 {
namespace {

constexpr std::size_t MAX_GAMES = 1000000;

/// Returns `read(stream, options)` for the one source that the flags name. Several arguments are
/// one text.
template <class Read>
auto readSource(const InputFlags& input, const ReadingOptions& options, const Console& console,
                Read read) {
    const std::string text = fmt::format("{}", fmt::join(input.arguments, " "));
    const std::string file = namesAFile(text, options) ? text : input.file;
    if (!file.empty() && file != "-")
        return readStream(file, [&](std::istream& in) { return read(in, options); });
    if (input.arguments.empty() || text == "-") {
        if (console.inIsTerminal)
            console.err << "Type a position such as 4453, or paste a board; Ctrl-D ends.\n";
        return read(console.in, options);
    }
    std::istringstream in(text);
    const bool couldBeName =
        text.find_first_of(" \n,") == std::string::npos && std::ranges::any_of(text, isLetter);
    return readWithin(couldBeName ? inQuotes(text) + " is not a file, and not a position" : "",
                      [&] { return read(in, options); });
}

/// Calls `use` for each entry, of which there must be one. A refusal names the entry's line.
void useEntries(std::istream& in, const ReadingOptions& options, const UseEntry& use) {
    Lines lines(in, options);
    bool isEmpty = true;
    forEachEntry(lines, [&](const Entry& entry) {
        isEmpty = false;
        readWithin(fmt::format("line {}", entry.line), [&] { use(entry); });
    });
    if (isEmpty) throw BadInput("there is no position; the empty board is \"start\"");
}

Reading readOne(std::istream& in, const ReadingOptions& options) {
    std::optional<Reading> reading;
    useEntries(in, options, [&](const Entry& entry) {
        if (reading) throw BadInput("expected one position or game; `solve` takes a list");
        reading = readEntry(entry, options);
    });
    return *reading;
}

std::string playerName(std::string_view written) {
    std::string name = printable(written, PlayerSpec::LONGEST_NAME - 3);
    // These would end the name in a saved game, and PGN has a ? for one that is not known.
    std::ranges::replace_if(name, [](char c) { return c == '=' || c == ':'; }, '_');
    return name == "?" ? "" : name;
}

Games readAllGames(std::istream& in, const ReadingOptions& options) {
    Games games;
    useEntries(in, options, [&](const Entry& entry) {
        if (games.size() == MAX_GAMES) throw BadInput("it holds more than a million games");
        const Reading reading = readEntry(entry, options);
        GameStart& game = games[reading.number.value_or(games.size() + 1)] = gameOf(reading);
        auto& [red, black] = game.record.players;
        for (const Fact& fact : entry.facts) {
            if (fact.role == Role::RED_NAME) red.name = playerName(fact.value);
            if (fact.role == Role::BLACK_NAME) black.name = playerName(fact.value);
        }
        if (reading.asDrawn) std::swap(red, black);
    });
    return games;
}

}  // namespace

void InputFlags::declare(const Flags& command, const std::string& help) {
    const Flag words = command.words("position", arguments, help);
    const auto storeFile = [this](const std::string& name) {
        if (name.empty()) throw BadInput("--file needs a name, or - for standard input");
        file = name;
    };
    command.add("--file", "FILE", "Read this file; - for standard input", storeFile)
        .excludes({words});
    declareHowToRead(command);
}

void InputFlags::declareHowToRead(const Flags& command) {
    const auto storeSide = [this](const std::string& name) {
        if (!namesASide(name)) throw BadInput("--to-move: use red, black, x, o, 1 or 2");
        toMove = {name};
    };
    const auto storeRow = [this](const std::string& name) {
        firstRow = name == "top" ? FirstRow::TOP : FirstRow::BOTTOM;
    };
    const auto storeFormat = [this](const std::string& name) {
        format = name == "moves" ? Format::MOVES : Format::PICTURE;
    };
    command.add("--to-move", "SIDE", "Whose move it is: red, black, x, o, 1 or 2", storeSide)
        .group("Input");
    command.add("--first-row", "WHERE", "Where a board's first row is", storeRow)
        .oneOf({"top", "bottom"})
        .group("Input");
    command.add("--format", "FORM", "What a line is, if it could be either", storeFormat)
        .oneOf({"moves", "picture"})
        .group("Input");
}

bool namesAFile(const std::string& argument, const ReadingOptions& options) {
    std::error_code unknown;
    return !allDigits(argument) && fileExists(argument) &&
           !std::filesystem::is_directory(argument, unknown) && !tryToRead([&] {
               return options.notation().play(analysisBoard(options.rules), argument);
           });
}

Board readOnePosition(const InputFlags& input, const Options& options, const Console& console) {
    const Reading reading = readSource(input, input.reading(options), console, readOne);
    const Board& board = reading.inOwnColours();
    if (board.isOver()) throw BadInput("the game is over: " + howItEnded(board));
    for (const std::string& note : reading.notes) console.err << note << '\n';
    if (!reading.remark.empty()) console.err << sentence(reading.remark) << '\n';
    return board;
}

Reading readText(std::string_view text, const ReadingOptions& options) {
    std::istringstream in{std::string(text)};
    return readOne(in, options);
}

GameStart gameOf(const Reading& reading) {
    if (reading.saved) return {*reading.saved};
    if (!hasAllMoves(reading.board))
        throw BadInput(reading.remark + ", so it can be analysed but not played or reviewed");
    GameStart game{.record = {.rules = reading.board.rules(), .moves = reading.board.moves()},
                   .notes = reading.notes,
                   .fromPosition = true};
    game.record.given = reading.given;
    if (reading.asDrawn) game.notes.emplace_back(COLOURS_SWAPPED);
    if (reading.movesAreInferred && reading.given == 0)
        game.notes.emplace_back("The order of the moves is one of those that reach the board.");
    if (!reading.remark.empty()) game.notes.push_back(sentence(reading.remark));
    return game;
}

Games readGames(const InputFlags& input, const Options& options, const Console& console) {
    return readSource(input, input.reading(options), console, readAllGames);
}

Games loadGames(const std::filesystem::path& path, const ReadingOptions& options) {
    return readStream(path, [&](std::istream& in) { return readAllGames(in, options); });
}

GameStart chooseGame(const Games& games, std::optional<int> number) {
    const auto found = number ? games.find(*number) : games.begin();
    if (found == games.end())
        throw BadInput(fmt::format("there is no game {} among its {}", *number, games.size()));
    GameStart game = found->second;
    if (!number && games.size() > 1) {
        game.notes.push_back(
            fmt::format("This is the first of {} games; --game chooses another.", games.size()));
    }
    return game;
}

}  // namespace connect4
