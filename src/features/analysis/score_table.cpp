#include "features/analysis/score_table.hpp"

#include <optional>

namespace connect4 {
namespace {

/// Kaggle's order, which is also how an array of rows and columns prints.
template <class Visit>
void fromTopLeft(const Rules& rules, Visit visit) {
    for (int row = rules.rows() - 1; row >= 0; --row) {
        for (int column = 0; column < rules.columns(); ++column) visit(Square{column, row});
    }
}

}  // namespace

std::string scoreTableHeader(const Notation& notation) {
    std::string header = "position";
    fromTopLeft(notation.rules(), [&](Square square) { header += ',' + Notation::square(square); });
    header += ",score";
    for (int column = 0; column < notation.rules().columns(); ++column)
        header += ",score_" + notation.column(column);
    return header;
}

std::string scoreTableRow(const std::string& name, const Board& board, int score,
                          const ColumnScores& scores) {
    std::string row = name;
    fromTopLeft(board.rules(), [&](Square square) {
        if (board.at(square) == nullptr) {
            row += ",0";
        } else {
            row += board.sideAt(square) == board.sideToMove() ? ",1" : ",-1";
        }
    });
    row += ',' + std::to_string(score);
    // numpy.loadtxt refuses an empty cell.
    for (const std::optional<int>& each : scores)
        row += each ? ',' + std::to_string(*each) : ",nan";
    return row;
}

}  // namespace connect4
