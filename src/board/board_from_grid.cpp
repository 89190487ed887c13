// Building a Board from an existing grid, and the reasons to refuse one.

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "board/board.hpp"

namespace connect4 {
namespace {

int countDiscs(const Board::Grid& grid, const Player* player) {
    std::ptrdiff_t count = 0;
    for (const auto& row : grid) count += std::ranges::count(row, player);
    return static_cast<int>(count);
}

}  // namespace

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
        std::vector<Line> held = lines_->all();
        std::erase_if(held, [&](const Line& line) { return !holds(side, line); });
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
