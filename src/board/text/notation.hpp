#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "board/board.hpp"
#include "board/text/bad_input.hpp"

namespace connect4 {

/// How people write columns and moves: digits from 1, or letters on boards wider than nine.
/// Reading throws BadInput with a message for the person who wrote the text.
class Notation {
public:
    /// The empty board.
    static constexpr std::string_view START = "start";

    explicit Notation(const Rules& rules = {}, bool zeroBased = false)
        : rules_(rules), firstNumber_(zeroBased ? 0 : 1) {}

    const Rules& rules() const { return rules_; }
    bool usesLetters() const { return rules_.columns() > 9; }
    int numberOf(int column) const { return column + firstNumber_; }

    /// "4", or "d" on a wide board.
    std::string column(int column) const;
    /// "1-7".
    std::string columnRange() const;
    /// "d1": a letter, and the row from the bottom.
    static std::string square(Square square);
    /// "4453", or START.
    std::string moves(const std::vector<int>& columns) const;

    /// A number or a letter that names a column of the board.
    int readColumn(std::string_view text) const;

    /// Why `column` cannot be played, such as "column 1 is full".
    std::string whyIllegal(const Board& board, int column) const;

    /// Plays `4453`, `4 4 5 3`, `4,4,5,3`, `ddec`, `1. d1 d2 2. e1 c1`, START or a link with
    /// `pos=4453` on the board, and returns it.
    Board play(Board board, std::string_view text) const;

private:
    std::vector<std::string_view> splitMoves(std::string_view text) const;
    void playMove(Board& board, std::string_view move) const;

    Rules rules_;
    int firstNumber_;
};

/// Whether its moves() lead from the empty board, so that they can stand for the position.
inline bool hasAllMoves(const Board& board) {
    return std::ssize(board.moves()) == board.discCount();
}

/// "Red has won" or "the board is full, and it is a draw". The game must be over.
std::string howItEnded(const Board& board);

}  // namespace connect4
