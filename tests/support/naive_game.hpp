// A second Connect Four, as simple as can be, that shares no code with the product.
#pragma once

#include <algorithm>
#include <string>
#include <unordered_map>
#include <vector>

#include "board/rules.hpp"

class NaiveGame {
public:
    explicit NaiveGame(const connect4::Rules& rules, const std::vector<int>& moves = {})
        : rules_(rules), cells_(rules.squares(), '.') {
        for (const int column : moves) drop(column);
    }

    /// 'R', 'B' or '.', and ' ' off the board.
    char at(int column, int row) const {
        const bool inside =
            column >= 0 && column < rules_.columns() && row >= 0 && row < rules_.rows();
        return inside ? cells_[column * rules_.rows() + row] : ' ';
    }

    char mover() const { return discs_ % 2 == 0 ? 'R' : 'B'; }
    bool isFull(int column) const { return at(column, rules_.rows() - 1) != '.'; }
    char winner() const { return winner_; }
    bool isOver() const { return winner_ != '.' || discs_ == rules_.squares(); }

    /// Counts outwards from the square in each direction.
    bool wouldWin(char side, int column, int row) const {
        const auto run = [&](int right, int up) {
            int length = 0;
            while (at(column + (length + 1) * right, row + (length + 1) * up) == side) ++length;
            return length;
        };
        const auto line = [&](int right, int up) {
            return 1 + run(right, up) + run(-right, -up) >= rules_.toConnect();
        };
        return line(1, 0) || line(0, 1) || (rules_.diagonals() && (line(1, 1) || line(1, -1)));
    }

    int height(int column) const {
        int row = 0;
        while (at(column, row) == 'R' || at(column, row) == 'B') ++row;
        return row;
    }

    void drop(int column) {
        const int row = height(column);
        if (wouldWin(mover(), column, row)) winner_ = mover();
        cells_[column * rules_.rows() + row] = mover();
        ++discs_;
    }

    /// The columns where this side would win if it were its move.
    /// The same discs with the other side to move.
    NaiveGame passed() const {
        NaiveGame game = *this;
        --game.discs_;
        return game;
    }

    std::vector<int> winningColumns(char side) const {
        std::vector<int> columns;
        for (int column = 0; column < rules_.columns(); ++column) {
            if (!isFull(column) && wouldWin(side, column, height(column))) {
                columns.push_back(column);
            }
        }
        return columns;
    }

    using Memo = std::unordered_map<std::string, int>;

    /// The exact score, by trying every move to the end of every game.
    int score(Memo& memo) const {
        if (winner_ != '.') return -(rules_.squares() + 2 - discs_) / 2;
        if (isOver()) return 0;
        if (const auto known = memo.find(cells_); known != memo.end()) return known->second;
        int best = -rules_.squares();
        for (int column = 0; column < rules_.columns(); ++column) {
            if (isFull(column)) continue;
            NaiveGame next = *this;
            next.drop(column);
            best = std::max(best, -next.score(memo));
        }
        return memo[cells_] = best;
    }

private:
    connect4::Rules rules_;
    std::string cells_;
    int discs_ = 0;
    char winner_ = '.';
};
