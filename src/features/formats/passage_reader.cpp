#include "features/formats/passage_reader.hpp"

#include <algorithm>

#include "features/formats/board_finder.hpp"
#include "features/formats/game_text.hpp"
#include "features/formats/position_line.hpp"
#include "textui/text.hpp"

namespace connect4 {
namespace {

using namespace std::chrono_literals;
using Kind = Passage::Kind;
using Role = PictureLine::Role;

constexpr std::size_t MAX_LINES_IN_A_CELL = 200;
constexpr std::size_t MAX_GAME_LINES = 120;

/// A whole board of numbers, as data sets have it, is no row of a picture and no header.
bool isPlainlyFlatBoard(std::string_view text, const Rules& rules) {
    if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
    if (text.find('0') == std::string_view::npos) return false;
    const auto isNumber = [](char c) { return c >= '0' && c <= '2'; };
    const auto belongs = [&](char c) { return isNumber(c) || c == ',' || c == ' ' || c == '-'; };
    return std::ranges::all_of(text, belongs) &&
           std::ranges::count_if(text, isNumber) == rules.squares();
}

/// `[Event "Club night"]`, as a chess program heads a game.
bool isTagLine(std::string_view text) {
    return text.size() > 4 && text[0] == '[' && isUpper(text[1]) && isLetter(text[2]) &&
           text.ends_with("\"]");
}

}  // namespace

bool PassageReader::skipsFirstLine() {
    const LinesAhead::Line& line = ahead_.front();
    if (line.raw.tooLong) return false;
    if (table_ && table_->picksCells())
        return isBlank(line.raw.text) || table_->isNoRow(line.raw.text);
    return (isBlank(line.text) && (line.text.empty() || !ahead_.pictureLineAt(0).isRow())) ||
           isTagLine(line.text);
}

bool PassageReader::hasMore() {
    for (; ahead_.peek(0, 0ms) != nullptr; ahead_.dropFirst()) {
        if (!skipsFirstLine()) return true;
    }
    return false;
}

std::optional<Passage> PassageReader::next() {
    for (; ahead_.peek(0, std::nullopt) != nullptr; ahead_.dropFirst()) {
        if (!skipsFirstLine()) return takePassage();
    }
    return std::nullopt;
}

Passage PassageReader::takePassage() {
    const Rules& rules = ahead_.options().rules;
    LinesAhead::Line& first = ahead_.front();
    const auto fault = [&](const std::string& cause) {
        Passage passage = ahead_.take(Kind::FAULT, 1);
        passage.fault = cause;
        return passage;
    };
    if (first.raw.tooLong) return fault(LineReader::tooLongMessage());
    const bool inTable = table_ && table_->picksCells();
    if (table_ && !inTable) first.text = std::string(table_->withoutIndex(first.text));
    if (!inTable && isPlainlyMoves(first.text)) return ahead_.take(Kind::MOVES, 1);
    if (!inTable && isPlainlyFlatBoard(first.text, rules)) return ahead_.take(Kind::FLAT_BOARD, 1);
    if (isOwnFile(first.text)) return takeOwnFile();

    const std::optional<Table> table = Table::under(first.text, rules);
    if (inTable && (!table || !table->picksCells()))
        return table_->isLog() ? takeLoggedGame() : takeTableRow();
    if (table_ && table_->lacksPosition(first.text)) return fault("the position is empty");
    if (!table || !table->picksCells()) {
        if (std::optional<Passage> board = takeBoard(ahead_)) return *board;
    }
    if (table) {
        table_ = table;
        return ahead_.take(Kind::HEADER, 1);
    }
    const Kind kind = kindOfText(first.text, rules);
    return ahead_.take(kind, kind == Kind::MOVES ? endOfGame() : 1);
}

Passage PassageReader::takeOwnFile() {
    std::size_t count = 1;
    for (std::size_t bytes = 0; const LinesAhead::Line* line = ahead_.peek(count, A_WHILE);
         ++count) {
        bytes += line->text.size() + 1;
        if (line->raw.tooLong || isOwnFile(line->text) || bytes > MAX_FILE_BYTES ||
            count == MAX_FILE_LINES)
            break;
    }
    Passage passage = ahead_.take(Kind::OWN_FILE, count);
    std::erase_if(passage.lines, [](const TextLine& line) { return line.text.empty(); });
    return passage;
}

Passage PassageReader::takeTableRow() {
    std::string row = ahead_.front().raw.text;
    std::size_t count = 1;
    for (; count < MAX_LINES_IN_A_CELL && table_->isCutOff(row) &&
           ahead_.peek(count, A_WHILE) != nullptr;
         ++count) {
        row += '\n' + ahead_[count].raw.text;
    }
    if (table_->isCutOff(row))
        row = ahead_.front().raw.text;  // so that the other rows are still read
    Passage passage = ahead_.take(Kind::FAULT, row.find('\n') == std::string::npos ? 1 : count);
    try {
        Table::Row cells = table_->read(row);
        passage.whole.text = std::move(cells.position);
        // In a cell of its own, `4 2` is two moves, and not a move and a score.
        if (std::string& text = passage.whole.text;
            text.size() <= 4 && split(text, " ,").size() == 2)
            text = '"' + text + '"';
        passage.score = std::move(cells.score);
        passage.kind = kindOfText(passage.whole.text, ahead_.options().rules);
        if (passage.kind == Kind::MOVES && passage.score.empty() && ahead_.options().expectScore)
            throw BadInput("there is no score to check");
        for (const std::string_view line : split(passage.whole.text, "\n"))
            passage.lines.push_back({passage.whole.number, std::string(line)});
        if (passage.lines.size() > 1 && passage.kind != Kind::ARRAY && passage.kind != Kind::JSON &&
            pictureLineOf(passage.lines.back().text, ahead_.options().rules.columns()).role !=
                Role::OTHER) {
            passage.kind = Kind::PICTURE;
        }
    } catch (const BadInput& error) {
        passage.kind = Kind::FAULT;
        passage.fault = error.what();
    }
    return passage;
}

/// The rows of a log, up to a blank line, another game's name, or a count that starts again.
Passage PassageReader::takeLoggedGame() {
    std::string moves;
    std::string fault;
    std::optional<Table::Row> last;
    std::size_t count = 0;
    for (; count < MAX_FILE_LINES && ahead_.peek(count, A_MOMENT) != nullptr; ++count) {
        const std::string& text = ahead_[count].raw.text;
        if (count > 0 && (isBlank(text) || Table::under(text, ahead_.options().rules))) break;
        if (table_->isNoRow(text)) continue;
        try {
            const Table::Row row = table_->read(text);
            // A cell with several moves is a position, whatever its column is called.
            const bool isPosition = row.position.size() > 2 && allDigits(row.position);
            if (last && (isPosition || row.game != last->game || row.count < last->count)) break;
            moves += (last ? ", " : "") + row.position;
            last = row;
        } catch (const BadInput& error) {
            if (fault.empty()) fault = ahead_[count].raw.error(error.what()).what();
        }
    }
    Passage passage = ahead_.take(fault.empty() ? Kind::MOVES : Kind::FAULT, count);
    passage.whole.text = split(moves, ",").size() == 2 ? '"' + moves + '"' : moves;
    passage.fault = fault;
    return passage;
}

std::size_t PassageReader::endOfGame() {
    std::string game = ahead_.front().text;
    if (!startsNumberedGame(game)) return 1;
    std::size_t end = 1;
    for (std::size_t next = 1; next < MAX_GAME_LINES && ahead_.peek(next, A_MOMENT) != nullptr;
         ++next) {
        if (ahead_[next].text.empty()) continue;
        if (!continuesGame(game, ahead_[next].text)) break;
        game += '\n' + ahead_[next].text;
        end = next + 1;
    }
    return end;
}

}  // namespace connect4
