#include "board/board.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>

namespace connect4 {

Board::Board(const Player* red, const Player* black, const Rules& rules)
    : rules_(rules), lines_(std::make_shared<WinningLines>(rules)) {
    registerPlayers(red, black);
    grid_.assign(rules.rows(), std::vector<const Player*>(rules.columns()));
}

void Board::registerPlayers(const Player* red, const Player* black) {
    if (red == nullptr || black == nullptr || red == black) {
        throw std::invalid_argument("a board needs two different players");
    }
    for (auto& row : grid_) {
        for (const Player*& disc : row) {
            if (disc != nullptr) disc = disc == red_ ? red : black;
        }
    }
    red_ = red;
    black_ = black;
}

std::optional<Side> Board::sideAt(Square square) const {
    if (at(square) == nullptr) return std::nullopt;
    return at(square) == red_ ? Side::RED : Side::BLACK;
}

int Board::height(int column) const {
    int discs = 0;
    for (const auto& row : grid_) discs += static_cast<int>(row.at(column) != nullptr);
    return discs;
}

bool Board::isLegal(int column) const {
    const Square top{column, rules_.rows() - 1};
    return !isOver() && rules_.contains(top) && at(top) == nullptr;
}

std::vector<int> Board::legalColumns() const {
    std::vector<int> columns;
    for (int column = 0; column < rules_.columns(); ++column) {
        if (isLegal(column)) columns.push_back(column);
    }
    return columns;
}

Square Board::drop(int column) {
    if (isOver()) throw std::invalid_argument("the game is over");
    if (!isLegal(column)) {
        throw std::invalid_argument(
            "column index " + std::to_string(column) +
            (rules_.contains({column, 0}) ? " is full" : " is off the board"));
    }
    const Square square{column, height(column)};
    grid_[square.row][column] = player(toMove_);
    if (wouldWin(toMove_, square)) winner_ = toMove_;
    moves_.push_back(column);
    ++discCount_;
    toMove_ = opponentOf(toMove_);
    return square;
}

Board Board::after(int column) const {
    Board next = *this;
    next.drop(column);
    return next;
}

void Board::undo() {
    const std::optional<Square> square = lastMove();
    if (!square) throw std::logic_error("nothing to undo");
    grid_[square->row][square->column] = nullptr;
    winner_.reset();
    moves_.pop_back();
    --discCount_;
    toMove_ = opponentOf(toMove_);
}

std::optional<Square> Board::lastMove() const {
    if (moves_.empty()) return std::nullopt;
    return Square{moves_.back(), height(moves_.back()) - 1};
}

bool Board::wouldWin(Side side, Square square) const {
    const Player* owner = player(side);
    const int needed = rules_.toConnect() - (at(square) == owner ? 0 : 1);
    for (const Line& line : lines_->through(square)) {
        // Counting is quicker than stopping at the first gap, which the processor cannot predict.
        int held = 0;
        for (const Square other : line) {
            held += static_cast<int>(grid_[other.row][other.column] == owner);
        }
        if (held == needed) return true;
    }
    return false;
}

bool Board::holds(Side side, const Line& line) const {
    return std::ranges::all_of(line, [&](Square square) { return at(square) == player(side); });
}

std::vector<Square> Board::winningSquares() const {
    std::set<Square> squares;
    for (const Line& line : lines_->all()) {
        if (winner_ && holds(*winner_, line)) squares.insert(line.begin(), line.end());
    }
    return {squares.begin(), squares.end()};
}

}  // namespace connect4
