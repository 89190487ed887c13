#include "board/text/notation.hpp"

#include <algorithm>

#include "board/text/words.hpp"

namespace connect4 {
namespace {

constexpr std::string_view SEPARATORS = " \t,;";

[[noreturn]] void refuse(const std::string& why) {
    throw BadInput(why);
}

/// Takes the moves out of a link, quotes or brackets, or what a spreadsheet made of them.
std::string_view unwrapped(std::string_view text) {
    constexpr std::string_view WRAPPING = " \t\"'=[]()<>";
    if (const std::size_t at = text.find("pos="); at != std::string_view::npos) {
        text.remove_prefix(at + 4);
        text = trimmed(text.substr(0, text.find_first_of("&#")), WRAPPING);
        return text.empty() ? Notation::START : text;
    }
    text = trimmed(text, WRAPPING);
    const std::size_t point = text.find('.');
    if (point != std::string_view::npos && allDigits(text.substr(0, point))) {
        const std::string decimals = lowerCase(text.substr(point + 1));
        if (decimals == "0" || decimals == "00") return text.substr(0, point);
        if (decimals.find("e+") != std::string::npos) {
            refuse("a spreadsheet has rounded these moves to a number; format its column as text");
        }
    }
    return text;
}

bool isSquare(std::string_view word) {
    return word.size() == 2 && isLetter(word[0]) && isDigit(word[1]);
}

/// "1.", "12..." and the "1." of "1.d1" count turns. In "4.453" the point is something else.
std::string_view withoutTurnNumber(std::string_view word, std::size_t movesSoFar) {
    const std::size_t point = word.find('.');
    if (point == std::string_view::npos) return word;
    const std::string_view rest = trimmed(word.substr(point), ".");
    const auto turn = parseInteger<std::size_t>(word.substr(0, point));
    const bool counts = turn == movesSoFar / 2 + 1 || turn == movesSoFar + 1;
    return counts && (rest.empty() || isLetter(rest[0])) ? rest : word;
}

/// A capitalised word such as "Feed" is a title, though its letters may all be columns.
bool isRunOfLetters(std::string_view word) {
    return allLetters(word) &&
           (std::ranges::all_of(word, isUpper) || std::ranges::none_of(word, isUpper));
}

}  // namespace

std::string Notation::column(int column) const {
    return {static_cast<char>(usesLetters() ? 'a' + column : '0' + numberOf(column))};
}

std::string Notation::columnRange() const {
    return column(0) + "-" + column(rules_.columns() - 1);
}

std::string Notation::square(Square square) {
    return static_cast<char>('a' + square.column) + std::to_string(square.row + 1);
}

std::string Notation::moves(const std::vector<int>& columns) const {
    std::string text;
    for (const int played : columns) text += column(played);
    return text.empty() ? std::string(START) : text;
}

int Notation::readColumn(std::string_view text) const {
    int column = 0;
    if (text.size() == 1 && isLetter(text[0])) {
        column = toLower(text[0]) - 'a';
    } else if (allDigits(text)) {
        column = parseInteger<int>(text).value_or(INT32_MAX) - firstNumber_;
    } else {
        refuse('"' + asciiExcerpt(text) + "\" is not a column (" + columnRange() + ")");
    }
    if (column < 0) refuse("there is no column 0: columns count from 1");
    if (column >= rules_.columns()) {
        refuse("column " + asciiExcerpt(text, 12) + " is off the board (" + columnRange() + ")");
    }
    return column;
}

std::string Notation::whyIllegal(const Board& board, int column) const {
    if (board.isOver()) return "the game is over: " + howItEnded(board);
    if (rules_.contains({column, 0})) return "column " + this->column(column) + " is full";
    return "that column is off the board (" + columnRange() + ")";
}

std::vector<std::string_view> Notation::splitMoves(std::string_view text) const {
    const bool dashed = text.find_first_of(SEPARATORS) == std::string_view::npos &&
                        !text.starts_with('-') && text.find("--") == std::string_view::npos;
    const std::vector<std::string_view> words = split(text, dashed ? "-" : SEPARATORS);
    std::vector<std::string_view> moves;
    moves.reserve(text.size());
    for (std::string_view word : words) {
        word = withoutTurnNumber(trimmed(word, "\"'"), moves.size());
        if (word.empty()) continue;
        if (isSquare(word) || (usesLetters() && allDigits(word) && words.size() > 1)) {
            moves.push_back(word);
            continue;
        }
        if (!allDigits(word) && !isRunOfLetters(word)) {
            refuse('"' + asciiExcerpt(word) + "\" is not a move");
        }
        for (int last = 10; last <= numberOf(rules_.columns() - 1); ++last) {
            const std::string number = std::to_string(last);
            if (word.find(number) == std::string_view::npos) continue;
            refuse(number + " could be one move or two; write the columns as letters (" +
                   columnRange() + ")");
        }
        for (std::size_t i = 0; i < word.size(); ++i) moves.push_back(word.substr(i, 1));
    }
    return moves;
}

void Notation::playMove(Board& board, std::string_view move) const {
    const int column = readColumn(isSquare(move) ? move.substr(0, 1) : move);
    if (!board.isLegal(column)) refuse(whyIllegal(board, column));
    const Square landed = board.drop(column);
    if (isSquare(move) && lowerCase(move) != square(landed)) {
        refuse("the disc would land on " + square(landed) + ", not " + std::string(move));
    }
}

Board Notation::play(Board board, std::string_view text) const {
    text = unwrapped(text);
    if (lowerCase(text) == START) return board;
    const std::vector<std::string_view> moves = splitMoves(text);
    if (moves.empty()) refuse("there are no moves; the empty board is written \"start\"");
    for (std::size_t i = 0; i < moves.size(); ++i) {
        try {
            playMove(board, moves[i]);
        } catch (const BadInput& error) {
            throw error.within("move " + std::to_string(i + 1));
        }
    }
    return board;
}

std::string howItEnded(const Board& board) {
    const std::optional<Side> winner = board.winner();
    return winner ? nameOf(*winner) + " has won" : "the board is full, and it is a draw";
}

}  // namespace connect4
