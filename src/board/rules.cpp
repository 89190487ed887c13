#include "board/rules.hpp"

#include <algorithm>
#include <stdexcept>

namespace connect4 {
namespace {

void requireRange(int value, int least, int most, const std::string& what) {
    if (value < least || value > most) {
        throw std::invalid_argument(what + " must be from " + std::to_string(least) + " to " +
                                    std::to_string(most) + ", not " + std::to_string(value));
    }
}

}  // namespace

std::string nameOf(Side side) {
    return side == Side::RED ? "Red" : "Black";
}

Rules::Rules(int columns, int rows, int toConnect, bool diagonals)
    : columns_(columns), rows_(rows), toConnect_(toConnect), diagonals_(diagonals) {
    requireRange(columns, MIN_COLUMNS, MAX_COLUMNS, "the number of columns");
    requireRange(rows, MIN_ROWS, MAX_ROWS, "the number of rows");
    requireRange(toConnect, MIN_TO_CONNECT, MAX_TO_CONNECT, "the number to connect");
    if (toConnect > std::max(columns, rows)) {
        throw std::invalid_argument("a line of " + std::to_string(toConnect) +
                                    " does not fit on a " + std::to_string(columns) + "x" +
                                    std::to_string(rows) + " board");
    }
}

std::string Rules::describe() const {
    return std::to_string(columns_) + "x" + std::to_string(rows_) + ", " +
           std::to_string(toConnect_) + " in a row" + (diagonals_ ? "" : ", no diagonals");
}

}  // namespace connect4
