#include "textui/storage/game_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "board/text/notation.hpp"
#include "player/support/errors.hpp"
#include "textui/storage/fields.hpp"
#include "textui/text.hpp"

namespace connect4 {
namespace {

constexpr int VERSION = 4;
constexpr auto KEYS = std::to_array<std::string_view>(
    {"columns", "rows", "connect", "diagonals", "red", "black", "movetime", "moves", "undone",
     "forfeit", "given", "help", "ended", "result"});
/// In the order of Help.
constexpr auto HELP_WORDS =
    std::to_array<std::string_view>({"hint", "undo", "analysis", "retry", "swap", "position"});
/// In the order of Settlement.
constexpr auto SETTLEMENT_WORDS = std::to_array<std::string_view>(
    {"red resigned", "black resigned", "out of time", "draw agreed"});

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

Board afterField(const Board& board, const Field& moves) {
    if (moves.value.empty()) return board;
    return moves.readWith(
        [&](const auto& text) { return Notation(board.rules()).play(board, text); });
}

/// Someone who adds the last moves by hand need not change "unfinished". Any other mismatch
/// means that moves have been lost.
void checkResult(const Field& result, const GameRecord& game) {
    const std::string claimed = lowerCase(result.value);
    if (claimed == "unfinished" || claimed == lowerCase(game.result())) return;
    throw result.line.error(fmt::format("the result is given as {}, but the moves make it \"{}\"",
                                        inQuotes(result.value), game.result()));
}

/// The value of an enumeration, given the word for each in their order.
template <class Enum>
Enum valueNamed(std::string_view word, const auto& words, const Field& field) {
    const auto found = std::ranges::find(words, lowerCase(word));
    if (found != words.end()) return static_cast<Enum>(found - words.begin());
    throw field.line.error(inQuotes(word) + " is not " + listed(words, std::identity{}, " or "));
}

}  // namespace

PlayerSpec storedPlayer(std::string_view value, const Rules& rules, bool mayBeFriend) {
    PlayerSpec player = parsePlayer(unescaped(value), rules, mayBeFriend);
    player.needsConsent = player.isOutside();
    return player;
}

std::string linesOfRules(const Rules& rules) {
    return fmt::format("columns: {}\nrows: {}\nconnect: {}\ndiagonals: {}\n", rules.columns(),
                       rules.rows(), rules.toConnect(), rules.diagonals() ? "yes" : "no");
}

std::string textOfGame(const GameRecord& game) {
    const Notation notation(game.rules);
    std::string text = fmt::format(
        "connect4 game {}\n{}red: {}\nblack: {}\nmovetime: {}\nmoves: {}\n", VERSION,
        linesOfRules(game.rules), escaped(game.players[0].toString()),
        escaped(game.players[1].toString()), game.moveTime.count(), notation.moves(game.moves));
    if (!game.undone.empty()) text += fmt::format("undone: {}\n", notation.moves(game.undone));
    if (!game.forfeit.empty()) text += fmt::format("forfeit: {}\n", escaped(game.forfeit));
    if (game.given > 0) text += fmt::format("given: {}\n", game.given);
    std::string help;
    for (const Help kind : game.help) (help += ' ') += HELP_WORDS.at(static_cast<int>(kind));
    if (!help.empty()) text += fmt::format("help:{}\n", help);
    if (game.settled)
        text += fmt::format("ended: {}\n", SETTLEMENT_WORDS.at(static_cast<int>(*game.settled)));
    return text + fmt::format("result: {}\n", game.result());
}

GameRecord parseGame(const std::vector<TextLine>& lines) {
    if (lines.empty()) throw BadInput("the file is empty");
    const GameFields fields(lines);
    GameRecord game{rulesIn(fields)};
    for (const Side side : {Side::RED, Side::BLACK}) {
        game.players[indexOf(side)] = fields[lowerCase(nameOf(side))].readWith(
            [&](const auto& text) { return storedPlayer(text, game.rules, true); });
    }
    if (fields.has("movetime")) {
        game.moveTime = std::chrono::milliseconds(fields["movetime"].number(0, MAX_MOVE_TIME));
    }
    const Board board = afterField(analysisBoard(game.rules), fields["moves"]);
    game.moves = board.moves();
    if (fields.has("undone")) {
        const std::vector<int> all = afterField(board, fields["undone"]).moves();
        game.undone.assign(all.begin() + std::ssize(game.moves), all.end());
    }
    if (fields.has("forfeit") && !board.isOver()) {
        game.forfeit = printable(unescaped(fields["forfeit"].value), Forfeit::LONGEST_CAUSE);
    }
    if (fields.has("ended") && !game.isOver()) {
        const Field& ended = fields["ended"];
        game.settled = valueNamed<Settlement>(ended.value, SETTLEMENT_WORDS, ended);
    }
    if (fields.has("help")) {
        for (const std::string_view word : split(fields["help"].value, " \t,;\""))
            game.help.insert(valueNamed<Help>(word, HELP_WORDS, fields["help"]));
    }
    if (fields.has("given")) game.given = fields["given"].number(0, game.rules.squares());
    checkResult(fields["result"], game);
    return game;
}

GameRecord loadGame(const std::filesystem::path& path) {
    return readFile(path, parseGame);
}

}  // namespace connect4
