#include "features/formats/passage.hpp"

#include <algorithm>
#include <utility>

#include "features/formats/arrays.hpp"
#include "features/formats/game_text.hpp"
#include "features/formats/kaggle_json.hpp"
#include "features/formats/mover.hpp"
#include "features/formats/picture.hpp"
#include "features/formats/position_line.hpp"
#include "textui/text.hpp"

namespace connect4 {
namespace {

using Kind = Passage::Kind;

/// Enough for the longest game.
constexpr std::size_t MAX_ECHOED = 120;

/// Whether some word is too long, or has the wrong letters, to be moves.
bool isProse(std::string_view text) {
    if (text.find("pos=") != std::string_view::npos || std::ranges::none_of(text, isLetter))
        return false;
    const std::string lower = lowerCase(text);
    if (text.ends_with(':') ||
        (lower.find(" to ") != std::string::npos && !moverNamedIn({{0, lower}}).empty()))
        return true;
    const std::vector<std::string_view> words = split(lower, " \t,;|\"'[]()=<>");
    if (words.empty() || words[0] == Notation::START || isDigit(words[0][0]) || words[0][0] == '#')
        return false;
    const bool capitalised = isUpper(trimmed(text, "\"").front()) &&
                             std::ranges::any_of(text.substr(0, words[0].size()),
                                                 [](char c) { return isLetter(c) && !isUpper(c); });
    const auto letters = std::ranges::count_if(words[0], isLetter);
    return words[0].find('_') != 1 && letters > 1 &&
           (capitalised || std::ranges::any_of(words[0], [](char c) { return c > 'l' || c < 0; }));
}

/// "Moves: 4453", as a game's last line is printed.
std::string_view withoutLabel(std::string_view text) {
    const std::size_t colon = text.find(':');
    if (colon == std::string_view::npos) return text;
    const std::string label = lowerCase(text.substr(0, colon));
    return label == "moves" || label == "position" ? trimmed(text.substr(colon + 1)) : text;
}

Reading readKind(const Passage& passage, const ReadingOptions& options) {
    const std::string& text = passage.whole.text;
    switch (passage.kind) {
        case Kind::MOVES: return readMoves(withoutLabel(text), options);
        case Kind::FLAT_BOARD: return readFlatBoard(text, options);
        case Kind::ARRAY:
            return readArray(fromOpeningBracket(text), moverNamedIn(passage.lines), options);
        case Kind::JSON: return readJson(fromOpeningBracket(text), options);
        case Kind::PICTURE: return readPicture(passage.lines, options);
        case Kind::FAULT: throw BadInput(passage.fault);
        default:
            throw BadInput(inQuotes(text) +
                           " is text, not moves, a board or a table's header; start a title or "
                           "comment with #");
    }
}

std::string takenFor(Kind kind) {
    switch (kind) {
        case Kind::MOVES: return "read as moves";
        case Kind::FLAT_BOARD: return "read as a board on one line";
        case Kind::ARRAY: return "read as an array";
        case Kind::JSON: return "read as JSON";
        default: return "read as a picture of a board";
    }
}

/// The score is in a cell of its own, and is read only if one is expected.
Reading readBesideScore(const Passage& passage, ReadingOptions options) {
    const bool expected = std::exchange(options.expectScore, false);
    Reading reading = readKind(passage, options);
    if (expected) reading.claim = readClaim(passage.score, reading.board, options.notation());
    return reading;
}

}  // namespace

std::string Passage::echo(const ReadingOptions& options) const {
    std::string_view text = whole.text;
    try {
        if (kind == Kind::MOVES || kind == Kind::TEXT)
            text = splitPositionLine(text, options.notation(), options.expectScore).moves;
    } catch (const BadInput&) {  // NOLINT(bugprone-empty-catch): the whole line then stands for it
    }
    return text.empty() || text.find('\n') != std::string_view::npos ? "..."
                                                                     : printable(text, MAX_ECHOED);
}

Kind kindOfText(std::string_view text, const Rules& rules) {
    if (const std::string_view array =
            text.empty() || isDigit(text[0]) ? "" : fromOpeningBracket(text);
        !array.empty()) {
        const std::string_view inside = trimmed(array.substr(1), " \t\n");
        const std::string_view object =
            array.substr(std::min(array.find_first_not_of("[ \t\n"), array.size()));
        if (object.starts_with('{') && object.find(':') != std::string_view::npos &&
            trimmed(object.substr(1), " \t\n").find_first_of("\"'") == 0)
            return Kind::JSON;
        const bool isNested = inside.find_first_of("[{(") == 0;
        if (isNested || array.size() != text.size() || text.find('\n') != std::string_view::npos ||
            text.find("' '") != std::string_view::npos ||
            text.find("\" \"") != std::string_view::npos || trimmed(text, "[] ").empty() ||
            (text.ends_with(".]") && !isFlatBoard(text, rules))) {
            return Kind::ARRAY;
        }
    }
    if (isFlatBoard(text, rules)) return Kind::FLAT_BOARD;
    return isProse(withoutLabel(text)) ? Kind::TEXT : Kind::MOVES;
}

Reading readPassage(const Passage& passage, const ReadingOptions& options) {
    if (passage.kind >= Kind::TEXT) return readKind(passage, options);
    try {
        Reading reading =
            passage.score.empty() ? readKind(passage, options) : readBesideScore(passage, options);
        if (options.expectScore && !reading.claim.score)
            throw BadInput("there is no score to check");
        return reading;
    } catch (const BadInput& error) {
        throw error.within(takenFor(passage.kind));
    }
}

}  // namespace connect4
