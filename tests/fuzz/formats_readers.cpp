#include <sstream>
#include <string>

#include "features/formats/csv.hpp"
#include "features/formats/position_list.hpp"
#include "readers.hpp"
#include "textui/terminal/plain/pictures.hpp"

namespace {

using namespace connect4;

/// A list is answered to its end, and nothing in it reaches the terminal as it was written.
void checkList(const std::string& bytes) {
    Options options;
    options.columns = bytes.size() % 3 == 0 ? 12 : 7;
    options.zeroBased = bytes.size() % 4 == 0;
    InputFlags input;
    if (bytes.size() % 11 == 0)
        input.format = bytes.size() % 2 == 0 ? Format::MOVES : Format::PICTURE;
    WholeInput text(bytes);
    std::istream in(&text);
    std::ostringstream out;
    const auto answer = [](const ListedPosition& position, const SearchLimits&) {
        promise(!position.board.isOver(), "an unfinished position");
        return Answer{position.name};
    };
    try {
        answerPositions(input, options, {in, out, out}, {}, answer, {bytes.size() % 5 == 0});
    } catch (const BadInput& refusal) {
        out << refusal.what();
    }
    promiseSafeToShow(out.str());
}

/// Whatever is read as one position reads back the same from its name, and from its picture.
void checkOnePosition(const std::string& bytes) {
    ReadingOptions options{bytes.size() % 7 == 0 ? Rules(10, 4) : Rules{}};
    std::optional<Board> board;
    try {
        const Reading reading = readText(bytes, options);
        for (const std::string& note : reading.notes) promiseSafeToShow(note);
        board = reading.board;
    } catch (const BadInput& refusal) {
        promiseSafeToShow(refusal.what());
        return;
    }
    options.rules = board->rules();
    const std::string name = nameOfPosition(*board, false);
    promise(nameOfPosition(readText(name, options).board, false) == name, "a name that reads back");
    const std::string picture =
        drawGrid(*board, Notation(board->rules())) + nameOf(board->sideToMove()) + " to move\n";
    const Reading drawn = readText(picture, options);
    promise(drawn.asDrawn.value_or(drawn.board).grid() == board->grid(),
            "a picture that reads back");
}

/// Any text is written as a cell that reads back as one.
void checkCsv(const std::string& bytes) {
    CsvRowParser row(',');
    std::istringstream lines(csvLine({bytes, bytes}) + '\n');
    bool isWhole = false;
    for (std::string line; std::getline(lines, line);) isWhole = row.add(line);
    promise(isWhole && row.cells().size() == 2, "a row that reads back");
}

void checkAnyInput(const std::string& bytes) {
    checkList(bytes);
    checkOnePosition(bytes);
}

void checkTable(const std::string& bytes) {
    checkAnyInput(bytes);
    checkCsv(bytes);
}

const AddReaderChecks FORMATS_CHECKS({{"arrays", checkAnyInput},
                                      {"drawn-board", checkAnyInput},
                                      {"json", checkAnyInput},
                                      {"positions", checkAnyInput},
                                      {"scores", checkAnyInput},
                                      {"tables", checkTable}});

}  // namespace
