#include "features/formats/reader.hpp"

#include <algorithm>
#include <sstream>

#include "features/formats/mover.hpp"
#include "features/formats/passage_reader.hpp"
#include "textui/storage/fields.hpp"
#include "textui/storage/game_file.hpp"
#include "textui/text.hpp"

namespace connect4 {
namespace {

using Kind = Passage::Kind;

/// A line such as `O to move` may stand apart from its board.
void attachMoverLines(std::vector<Passage>& passages) {
    const auto board = std::ranges::find_if(passages, [](const Passage& passage) {
        return passage.kind == Kind::PICTURE || passage.kind == Kind::ARRAY;
    });
    if (board == passages.end()) return;
    const auto namesMover = [](const Passage& passage) {
        return passage.kind == Kind::TEXT && !moverNamedIn({passage.whole}).empty();
    };
    for (const Passage& passage : passages) {
        if (namesMover(passage)) board->lines.push_back(passage.whole);
    }
    std::erase_if(passages, namesMover);
}

/// Leaves out what only stands around the one position, and returns the titles among that.
std::vector<std::string> keepPositions(std::vector<Passage>& passages) {
    std::erase_if(passages, [](const Passage& passage) { return passage.kind == Kind::HEADER; });
    attachMoverLines(passages);
    std::vector<std::string> titles;
    if (std::ranges::count(passages, Kind::PICTURE, &Passage::kind) == 1) {
        std::erase_if(passages, [](const Passage& passage) {
            return passage.kind == Kind::TEXT || passage.kind == Kind::MOVES;
        });
    }
    const auto isText = [](const Passage& passage) { return passage.kind == Kind::TEXT; };
    if (std::ranges::count_if(passages, isText) + 1 == std::ssize(passages) &&
        passages.size() > 1) {
        titles.push_back("Skipped the text " +
                         inQuotes(std::ranges::find_if(passages, isText)->whole.text) + '.');
        std::erase_if(passages, isText);
    }
    const auto isOneMove = [](const Passage& passage) {
        const std::string& text = passage.whole.text;
        return passage.kind == Kind::MOVES &&
               (text.size() == 1 || (text.size() == 2 && isLetter(text[0]) && isDigit(text[1])));
    };
    if (passages.size() > 1 && std::ranges::all_of(passages, isOneMove)) {
        for (std::size_t i = 1; i < passages.size(); ++i)
            passages[0].whole.text += ", " + passages[i].whole.text;
        if (passages.size() == 2)
            passages[0].whole.text =
                '"' + passages[0].whole.text + '"';  // or it could be a move and a score
        passages.resize(1);
    }
    return titles;
}

}  // namespace

Reading readAnyPassage(const Passage& passage, const ReadingOptions& options) {
    if (passage.kind != Kind::OWN_FILE) return readPassage(passage, options);
    if (fieldOf(passage.lines.front()).value.starts_with("games")) {
        throw BadInput("this is a file of games; `review` and `play --load` open it by its name");
    }
    const GameRecord game = parseGame(passage.lines);
    return {.board = game.board(), .saved = game};
}

Reading readOne(std::istream& in, const ReadingOptions& options) {
    PassageReader reader(in, options, PassageReader::Source::SMALL_FILE);
    std::vector<Passage> passages;
    while (std::optional<Passage> passage = reader.next()) passages.push_back(std::move(*passage));
    const std::vector<std::string> titles = keepPositions(passages);
    if (passages.empty()) throw BadInput("there is no position; the empty board is \"start\"");

    const Passage& first = passages.front();
    std::optional<Reading> input;
    try {
        input = readAnyPassage(first, options);
    } catch (const BadInput& error) {
        if (!first.lines.empty()) throw;  // it names its own line
        throw first.whole.error(error.what(), error.remedy());
    }
    if (passages.size() > 1)
        throw passages[1].whole.error(
            "expected one position or game; `solve`, `move` and `grade` take a list");
    input->notes.insert(input->notes.begin(), titles.begin(), titles.end());
    return *input;
}

}  // namespace connect4
