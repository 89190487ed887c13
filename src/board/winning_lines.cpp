#include "board/winning_lines.hpp"

namespace connect4 {
namespace {

struct Step {
    int right;
    int up;
};

std::vector<Step> directionsOf(const Rules& rules) {
    if (rules.diagonals()) return {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
    return {{1, 0}, {0, 1}};
}

Line lineFrom(Square start, Step step, int length) {
    Line line(length);
    for (int i = 0; i < length; ++i) {
        line[i] = {start.column + i * step.right, start.row + i * step.up};
    }
    return line;
}

}  // namespace

WinningLines::WinningLines(const Rules& rules)
    : through_(rules.columns(), std::vector<std::vector<Line>>(rules.rows())) {
    for (const Step step : directionsOf(rules)) {
        for (int column = 0; column < rules.columns(); ++column) {
            for (int row = 0; row < rules.rows(); ++row) {
                const Line line = lineFrom({column, row}, step, rules.toConnect());
                if (rules.contains(line.back())) all_.push_back(line);
            }
        }
    }
    for (const Line& line : all_) {
        for (const Square square : line) through_[square.column][square.row].push_back(line);
    }
}

}  // namespace connect4
