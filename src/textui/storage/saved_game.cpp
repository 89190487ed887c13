#include "textui/storage/saved_game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "board/text/reading/position_line.hpp"
#include "board/text/reading/table_header.hpp"
#include "board/text/words.hpp"
#include "textui/storage/fields.hpp"

namespace connect4 {
namespace {

constexpr int VERSION = 1;
constexpr std::array<std::string_view, 10> KEYS{"columns", "rows",  "connect",  "diagonals",
                                                "red",     "black", "movetime", "moves",
                                                "undone",  "result"};

class GameFields {
public:
    explicit GameFields(const std::vector<TextLine>& lines) : last_(lines.back()) {
        for (const Field& field : readFields(lines, "game", VERSION)) {
            if (std::ranges::count(KEYS, field.key) == 0) {
                throw field.line.error(inQuotes(field.key) + " is not part of a saved game");
            }
            if (!fields_.emplace(field.key, field).second) {
                throw field.line.error(inQuotes(field.key) + " is given twice");
            }
        }
    }

    bool has(const std::string& key) const { return fields_.contains(key); }

    const Field& operator[](const std::string& key) const {
        if (!has(key)) throw last_.error(fmt::format("the file ends without a \"{}:\" line", key));
        return fields_.at(key);
    }

private:
    TextLine last_;
    std::map<std::string, Field> fields_;
};

Rules rulesIn(const GameFields& fields) {
    const int columns = fields["columns"].number(Rules::MIN_COLUMNS, Rules::MAX_COLUMNS);
    const int rows = fields["rows"].number(Rules::MIN_ROWS, Rules::MAX_ROWS);
    const int toConnect = fields["connect"].number(Rules::MIN_TO_CONNECT, Rules::MAX_TO_CONNECT);
    const bool diagonals = fields["diagonals"].yesOrNo();
    return fields["connect"].readWith(
        [&](const auto&) { return fromInput<Rules>(columns, rows, toConnect, diagonals); });
}

Board afterMoves(const Board& board, const Field& moves) {
    if (moves.value.empty()) return board;
    return moves.readWith(
        [&](const auto& text) { return Notation(board.rules()).play(board, text); });
}

/// Someone who adds the last moves by hand need not change "unfinished". Any other mismatch
/// means that moves have been lost.
void checkResult(const Field& result, const Board& board) {
    const std::string claimed = lowerCase(result.value);
    if (claimed == "unfinished" || claimed == lowerCase(resultOf(board))) return;
    throw result.line.error(fmt::format("the result is given as {}, but the moves make it \"{}\"",
                                        inQuotes(result.value), resultOf(board)));
}

SavedGame parseBareMoves(std::vector<TextLine> lines, SavedGame game) {
    dropBlanksAndHeaders(lines);
    if (lines.empty()) throw BadInput("the file holds no game");
    Field moves = fieldOf(lines.front());
    if (moves.key != "moves") moves.value = moves.line.text;
    if (lines.size() > 1) {
        throw lines.front().error(fmt::format(
            "expected \"connect4 game {}\", or a file with one line of moves", VERSION));
    }
    game.moves = moves.readWith([&](const std::string& text) {
        return boardOfLine(text, Notation(game.rules), analysisBoard(game.rules)).moves();
    });
    game.undone.clear();
    return game;
}

}  // namespace

std::string resultOf(const Board& board) {
    if (const std::optional<Side> winner = board.winner()) return nameOf(*winner) + " wins";
    return board.isOver() ? "Draw" : "unfinished";
}

Board SavedGame::board() const {
    return analysisBoard(rules, moves);
}

std::string SavedGame::toText() const {
    const Notation notation(rules);
    return fmt::format(
        "connect4 game {}\ncolumns: {}\nrows: {}\nconnect: {}\ndiagonals: {}\nred: {}\nblack: {}\n"
        "movetime: {}\nmoves: {}\n{}result: {}\n",
        VERSION, rules.columns(), rules.rows(), rules.toConnect(), rules.diagonals() ? "yes" : "no",
        players[0].toString(), players[1].toString(), moveTime.count(), notation.moves(moves),
        undone.empty() ? "" : "undone: " + notation.moves(undone) + '\n', resultOf(board()));
}

SavedGame SavedGame::parse(const std::vector<TextLine>& lines, const SavedGame& defaults) {
    if (!hasHeader(lines)) return parseBareMoves(lines, defaults);
    const GameFields fields(lines);
    SavedGame game{rulesIn(fields)};
    for (const Side side : {Side::RED, Side::BLACK}) {
        game.players[indexOf(side)] = fields[lowerCase(nameOf(side))].readWith(
            [&](const auto& text) { return PlayerSpec::parse(text, game.rules); });
    }
    if (fields.has("movetime")) {
        game.moveTime = std::chrono::milliseconds(fields["movetime"].number(0, MOST_MOVE_TIME));
    }
    const Board board = afterMoves(analysisBoard(game.rules), fields["moves"]);
    game.moves = board.moves();
    if (fields.has("undone")) {
        const std::vector<int> all = afterMoves(board, fields["undone"]).moves();
        game.undone.assign(all.begin() + std::ssize(game.moves), all.end());
    }
    checkResult(fields["result"], board);
    return game;
}

SavedGame SavedGame::load(const std::filesystem::path& path, const SavedGame& defaults) {
    return readFile(path, [&](const auto& lines) { return parse(lines, defaults); });
}

}  // namespace connect4
