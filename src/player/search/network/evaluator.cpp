#include "player/search/network/evaluator.hpp"

namespace connect4::search {

Evaluator::Evaluator(const BoardNetwork& network, VectorPath path)
    : network_(network),
      layers_(layersFor(path)),
      empties_(network.rules().squares()),
      held_(network.lineCount()),
      sums_(empties_ + 1) {
    sums_[empties_] = network.sumsOfEmptyBoard();
}

void Evaluator::setUp(const Board& board) {
    empties_ = network_.rules().squares();
    columns_ = {};
    held_.assign(held_.size(), {});
    const SideRole mover = roleOfMover(board.emptySquares());
    for (int column = 0; column < network_.rules().columns(); ++column) {
        for (int row = 0; row < board.height(column); ++row) {
            place(column, board.sideAt({column, row}) == board.sideToMove() ? mover : 1 - mover);
        }
    }
}

void Evaluator::place(int column, SideRole role) {
    Column& stack = columns_[column];
    const int row = stack.height++;
    const Run under = stack.runs[row];
    stack.runs[row + 1] = {role, under.role == role ? under.length + 1 : 1};

    Update update;  // NOLINT(cppcoreguidelines-pro-type-member-init): only `count` lines are read
    update.column = {column, &network_.ofStack(row + 1, stack.runs[row + 1]),
                     &network_.ofStack(row, under)};
    // Each change is written, and only counted if it applies, which is quicker than a branch.
    int count = 0;
    for (const BoardNetwork::Crossing& crossing : network_.crossings({column, row})) {
        const LineSquares own = held_[crossing.line][role];
        const LineSquares others = held_[crossing.line][1 - role];
        update.lines[count] = {crossing.firstColumn,
                               network_.block(crossing, role, own | crossing.square),
                               network_.block(crossing, role, own)};
        count += others == 0 ? 1 : 0;  // the line grows
        update.lines[count] = {crossing.firstColumn, network_.emptyBlock(),
                               network_.block(crossing, 1 - role, others)};
        count += own == 0 ? 1 : 0;  // the other side's is blocked
        held_[crossing.line][role] = static_cast<std::uint8_t>(own | crossing.square);
    }
    update.count = count;
    --empties_;
    layers_.update(sums_[empties_ + 1].data(), sums_[empties_].data(), network_.rules(), update);
}

void Evaluator::undo(int column) {
    Column& stack = columns_[column];
    const SideRole role = stack.runs[stack.height--].role;
    for (const BoardNetwork::Crossing& crossing : network_.crossings({column, stack.height})) {
        held_[crossing.line][role] ^= crossing.square;
    }
    ++empties_;
}

}  // namespace connect4::search
