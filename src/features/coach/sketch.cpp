#include "features/coach/sketch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <set>
#include <stdexcept>

#include "features/formats/stacked_board.hpp"
#include "player/support/sides.hpp"

namespace connect4 {

std::optional<Side> Sketch::sideAt(Square square) const {
    const auto found = std::ranges::find(loose_, square, &SidedSquare::square);
    return found == loose_.end() ? board_.sideAt(square) : found->side;
}

int Sketch::height(int column) const {
    const auto isHere = [&](const SidedSquare& disc) { return disc.square.column == column; };
    return board_.height(column) + static_cast<int>(std::ranges::count_if(loose_, isHere));
}

bool Sketch::hasRoomIn(int column) const {
    return board_.rules().contains({column, 0}) && height(column) < board_.rules().rows();
}

int Sketch::discsOf(Side side, const Line& line) const {
    return static_cast<int>(
        std::ranges::count_if(line, [&](Square square) { return sideAt(square) == side; }));
}

std::optional<Side> Sketch::winner() const {
    for (const Line& line : board_.winningLines().all()) {
        for (const Side side : BOTH_SIDES) {
            if (discsOf(side, line) == board_.rules().toConnect()) return side;
        }
    }
    return std::nullopt;
}

std::vector<SidedSquare> Sketch::threats() const {
    std::vector<SidedSquare> threats;
    for (const Side side : BOTH_SIDES) {
        std::set<Square> squares;
        for (const Line& line : board_.winningLines().all()) {
            if (discsOf(side, line) + 1 != board_.rules().toConnect()) continue;
            for (const Square square : line) {
                if (!sideAt(square)) squares.insert(square);
            }
        }
        for (const Square square : squares) threats.push_back({square, side});
    }
    return threats;
}

Board::Grid Sketch::grid() const {
    Board::Grid grid = board_.grid();
    for (const auto& [square, side] : loose_) grid[square.row][square.column] = board_.player(side);
    return grid;
}

int Sketch::redsLead() const {
    std::ptrdiff_t lead = 0;
    for (const auto& row : grid()) {
        lead += std::ranges::count(row, board_.player(Side::RED)) -
                std::ranges::count(row, board_.player(Side::BLACK));
    }
    return static_cast<int>(lead);
}

std::string Sketch::flaw() const {
    const int lead = redsLead();
    const Side leader = lead > 0 ? Side::RED : Side::BLACK;
    if (std::abs(lead) > 1) {
        return fmt::format("{} has {} discs more than {}", nameOf(leader), std::abs(lead),
                           nameOf(opponentOf(leader)));
    }
    if (winner()) return "no game ends with these discs";
    return fmt::format("it is {}'s turn", nameOf(opponentOf(next_)));
}

void Sketch::settle() {
    const int lead = redsLead();
    const Side behind = lead > 0 ? Side::BLACK : Side::RED;
    const Side toMove = lead == 0 ? next_ : behind;
    if (loose_.empty() && toMove == board_.sideToMove()) return;
    try {
        board_ = Board(board_.player(Side::RED), board_.player(Side::BLACK), grid(), toMove,
                       board_.rules());
    } catch (const std::invalid_argument&) {
        return;  // the discs stay loose, and flaw() says why
    }
    loose_.clear();
}

Sketch Sketch::after(int column) const {
    if (isPosition()) return Sketch(board_.after(column));
    Sketch sketch = *this;
    sketch.loose_.push_back({{column, height(column)}, next_});
    sketch.next_ = opponentOf(next_);
    // The side that is behind goes on until it has caught up.
    if (const int lead = sketch.redsLead(); lead != 0) {
        sketch.next_ = lead > 0 ? Side::BLACK : Side::RED;
    }
    sketch.settle();
    return sketch;
}

Sketch Sketch::withOtherSideNext() const {
    Sketch sketch = *this;
    sketch.next_ = opponentOf(next_);
    sketch.settle();
    return sketch;
}

Reading Sketch::reading() const {
    if (!isPosition()) throw BadInput(flaw());
    const bool redBegan = (board_.discCount() % 2 == 0) == (next_ == Side::RED);
    if (redBegan && hasAllMoves(board_)) return {board_};
    Stacks stacks{};
    for (int column = 0; column < board_.rules().columns(); ++column) {
        Stack& stack = stacks.at(column);
        for (; stack.height < height(column); ++stack.height) {
            if (sideAt({column, stack.height}) == Side::RED) stack.red |= 1U << stack.height;
        }
    }
    const Board empty(board_.player(Side::RED), board_.player(Side::BLACK), board_.rules());
    return readStacks(stacks, empty, Starter::UNKNOWN, next_);
}

}  // namespace connect4
