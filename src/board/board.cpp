#include "board/board.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>

namespace connect4 {
namespace {

int countDiscs(const Board::Grid& grid, const Player* player) {
    std::ptrdiff_t count = 0;
    for (const auto& row : grid) count += std::ranges::count(row, player);
    return static_cast<int>(count);
}

/// The table is built once for a run of boards with the same rules, such as a list of positions.
std::shared_ptr<const WinningLines> linesFor(const Rules& rules) {
    thread_local Rules lastRules;
    thread_local std::shared_ptr<const WinningLines> last;
    if (!last || rules != lastRules) last = std::make_shared<WinningLines>(rules);
    lastRules = rules;
    return last;
}

}  // namespace

Board::Board(const Player* red, const Player* black, const Rules& rules)
    : rules_(rules), lines_(linesFor(rules)) {
    registerPlayers(red, black);
    grid_.assign(rules.rows(), std::vector<const Player*>(rules.columns()));
}

Board::Board(const Player* red, const Player* black, Grid grid, Side toMove, const Rules& rules)
    : Board(red, black, rules) {
    const auto fits = [&](const auto& row) { return std::ssize(row) == rules.columns(); };
    if (std::ssize(grid) != rules.rows() || !std::ranges::all_of(grid, fits)) {
        throw std::invalid_argument("the grid is not " + std::to_string(rules.columns()) +
                                    " columns by " + std::to_string(rules.rows()) + " rows");
    }
    grid_ = std::move(grid);
    toMove_ = toMove;
    discCount_ = rules.squares() - countDiscs(grid_, nullptr);
    checkDiscs();
    winner_ = findWinner();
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

void Board::checkDiscs() const {
    const int red = countDiscs(grid_, red_);
    const int black = countDiscs(grid_, black_);
    if (red + black != discCount_) {
        throw std::invalid_argument("the grid holds a disc of neither registered player");
    }
    for (int column = 0; column < rules_.columns(); ++column) {
        for (int row = 1; row < rules_.rows(); ++row) {
            if (at({column, row}) == nullptr || at({column, row - 1}) != nullptr) continue;
            throw std::invalid_argument("a disc is floating in column " +
                                        std::to_string(column + 1) + " from the left, row " +
                                        std::to_string(row + 1) + " from the bottom");
        }
    }
    const std::string counts =
        "Red has " + std::to_string(red) + " discs and Black has " + std::to_string(black);
    if (std::abs(red - black) > 1) {
        throw std::invalid_argument("impossible counts: " + counts + ", but turns alternate");
    }
    if (toMove_ == Side::RED ? red > black : black > red) {
        throw std::invalid_argument(counts + ", so it cannot be " + nameOf(toMove_) + "'s move");
    }
}

std::optional<Side> Board::findWinner() const {
    const auto linesOf = [&](Side side) {
        std::vector<Line> held;
        for (const Line& line : lines_->all()) {
            if (holds(side, line)) held.push_back(line);
        }
        return held;
    };
    const Side movedLast = opponentOf(toMove_);
    const std::vector<Line> won = linesOf(movedLast);
    if (!linesOf(toMove_).empty()) {
        throw std::invalid_argument(won.empty() ? "play went on after " + nameOf(toMove_) + " won"
                                                : "two winners: both sides have a winning line");
    }
    if (won.empty()) return std::nullopt;

    // The last disc lies on top of its column, and it completed every line there is.
    const auto couldBeLast = [&](Square square) {
        return square.row == height(square.column) - 1 &&
               std::ranges::all_of(
                   won, [&](const Line& line) { return std::ranges::count(line, square) > 0; });
    };
    if (std::ranges::none_of(won.front(), couldBeLast)) {
        throw std::invalid_argument("play went on after " + nameOf(movedLast) + " won");
    }
    return movedLast;
}

}  // namespace connect4
