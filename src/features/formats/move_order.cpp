#include "features/formats/move_order.hpp"

#include <algorithm>
#include <bit>
#include <unordered_set>
#include <utility>

namespace connect4 {
namespace {

constexpr int FIRST_BUDGET = 200;
/// About a second in all.
constexpr int LAST_BUDGET = 1000000;
/// So few discs are cheap in any order, so they get the natural one: from the centre outwards.
constexpr int FEW_DISCS = 12;

/// Takes discs from the bottoms of the stacks, depth first, and remembers the dead ends.
class OrderSearch {
public:
    OrderSearch(const Stacks& stacks, int columns, Side first)
        : left_(stacks), columns_(columns), first_(first) {
        for (const Stack& stack : stacks) {
            discs_ += stack.height;
            reds_ += std::popcount(stack.red);
        }
        moves.reserve(discs_);
    }

    MoveOrder::Search run(int budget) {
        budget_ = budget;
        if (takeAll()) return MoveOrder::Search::FOUND;
        return budget_ < 0 ? MoveOrder::Search::GAVE_UP : MoveOrder::Search::THERE_IS_NONE;
    }

    std::vector<int> moves;

private:
    int discsLeft() const { return discs_ - static_cast<int>(moves.size()); }
    bool redToMove() const { return (moves.size() % 2 == 0) == (first_ == Side::RED); }

    bool takeAll() {
        if (discsLeft() == 0) return true;
        if (--budget_ < 0 || (!deadEnds_.empty() && (isStarved() || deadEnds_.contains(key()))))
            return false;

        const unsigned mover = redToMove() ? 1 : 0;
        unsigned untried = 0;
        for (int column = 0; column < columns_; ++column) {
            if (left_[column].height > 0 && (left_[column].red & 1) == mover)
                untried |= 1U << column;
        }
        while (untried != 0) {
            const int column = mostUrgent(untried);
            untried ^= 1U << column;
            const Stack before = left_[column];
            left_[column] = {before.height - 1, before.red >> 1};
            reds_ -= static_cast<int>(mover);
            moves.push_back(column);
            if (takeAll()) return true;
            moves.pop_back();
            reds_ += static_cast<int>(mover);
            left_[column] = before;
        }
        if (budget_ >= 0) deadEnds_.insert(key());
        return false;
    }

    /// The tallest, which leaves the most columns to choose from at the end.
    int mostUrgent(unsigned among) const {
        std::pair best{INT32_MIN, 0};
        for (; among != 0; among &= among - 1) {
            const int column = std::countr_zero(among);
            const int fromCentre = std::abs(4 * column - 2 * columns_ + 3);
            best = std::max(
                best, {(discs_ > FEW_DISCS ? 64 * left_[column].height : 0) - fromCentre, column});
        }
        return best.second;
    }

    /// Two discs of one colour, one on the other, need one of the other colour from elsewhere.
    ///
    ///    red  0 1 1 1 0 1      red & red >> 1  0 0 1 1 0 0
    bool isStarved() const {
        return std::any_of(left_.begin(), left_.begin() + columns_, [&](const Stack& stack) {
            const unsigned black = ~stack.red & ((1U << stack.height) - 1);
            return std::popcount(stack.red & stack.red >> 1) >
                       discsLeft() - reds_ - std::popcount(black) ||
                   std::popcount(black & black >> 1) > reds_ - std::popcount(stack.red);
        });
    }

    /// The stacks that are left, in sorted order, since their places do not matter.
    std::u16string key() const {
        std::u16string stacks;
        for (const Stack& stack : left_) {
            if (stack.height > 0) stacks += static_cast<char16_t>(stack.red | 1U << stack.height);
        }
        std::ranges::sort(stacks);
        return stacks;
    }

    Stacks left_;
    int columns_;
    Side first_;
    int discs_ = 0;
    int reds_ = 0;
    int budget_ = 0;
    std::unordered_set<std::u16string> deadEnds_;
};

Stacks upsideDown(Stacks stacks) {
    for (Stack& stack : stacks) {
        unsigned red = 0;
        for (int row = 0; row < stack.height; ++row) red = red << 1 | (stack.red >> row & 1);
        stack.red = red;
    }
    return stacks;
}

Board::Grid gridOf(const Stacks& stacks, const Board& empty) {
    Board::Grid grid = empty.grid();
    for (int column = 0; column < empty.rules().columns(); ++column) {
        for (int row = 0; row < stacks[column].height; ++row) {
            grid[row][column] =
                empty.player((stacks[column].red >> row & 1) != 0 ? Side::RED : Side::BLACK);
        }
    }
    return grid;
}

/// Nothing if the game is won before its last move.
std::optional<Board> replayed(Board board, const std::vector<int>& moves) {
    for (const int column : moves) {
        if (board.isOver()) return std::nullopt;
        board.drop(column);
    }
    return board;
}

/// A game of a board that is won must end with the disc that won it.
std::optional<Board> gameEndingInWin(const Stacks& stacks, const Board& won, const Board& empty,
                                     Side first) {
    for (const Square square : won.winningSquares()) {
        Stacks before = stacks;
        Stack& stack = before[square.column];
        if (--stack.height != square.row) continue;
        stack.red &= ~(1U << square.row);
        MoveOrder order = findMoveOrder(before, empty.rules().columns(), first);
        order.moves.push_back(square.column);
        if (std::optional<Board> game = order.found() ? replayed(empty, order.moves) : std::nullopt)
            return game;
    }
    return std::nullopt;
}

}  // namespace

MoveOrder findMoveOrder(const Stacks& stacks, int columns, Side first) {
    using enum MoveOrder::Search;
    OrderSearch forwards(stacks, columns, first);
    if (const auto search = forwards.run(FIRST_BUDGET); search != GAVE_UP)
        return {search, std::move(forwards.moves)};

    // A board that is stuck near its end is quickly settled from there, so both ways take turns.
    int discs = 0;
    for (const Stack& stack : stacks) discs += stack.height;
    OrderSearch backwards(upsideDown(stacks), columns, discs % 2 == 1 ? first : opponentOf(first));
    for (int budget = FIRST_BUDGET; budget <= LAST_BUDGET; budget *= 2) {
        if (const auto search = backwards.run(budget); search != GAVE_UP)
            return {search, {backwards.moves.rbegin(), backwards.moves.rend()}};
        if (const auto search = forwards.run(budget); search != GAVE_UP)
            return {search, std::move(forwards.moves)};
    }
    return {GAVE_UP};
}

int redsLead(const Stacks& stacks) {
    int lead = 0;
    for (const Stack& stack : stacks) lead += 2 * std::popcount(stack.red) - stack.height;
    return lead;
}

Reading readStacks(const Stacks& stacks, const Rules& rules, Side mover) {
    const Board empty = analysisBoard(rules);
    const int columns = rules.columns();
    const int lead = redsLead(stacks);
    const Side first = lead == 0 ? mover : opponentOf(mover);
    const bool countsFit = lead == 0 || lead == (mover == Side::BLACK ? 1 : -1);

    const MoveOrder order = countsFit ? findMoveOrder(stacks, columns, first) : MoveOrder{};
    std::optional<Board> game = order.found() ? replayed(empty, order.moves) : std::nullopt;
    if (game && first == Side::RED) return {.board = std::move(*game), .movesAreInferred = true};

    // A Board checks the counts and the lines, and says what is wrong with them.
    const auto drawn = fromInput<Board>(empty.player(Side::RED), empty.player(Side::BLACK),
                                        gridOf(stacks, empty), mover, empty.rules());
    if (!game && drawn.winner()) game = gameEndingInWin(stacks, drawn, empty, first);
    Reading reading{.board = game.value_or(drawn), .movesAreInferred = game.has_value()};
    if (!game) {
        const std::string games = "game with " + nameOf(first) + " first";
        reading.remark = order.search == MoveOrder::Search::GAVE_UP
                             ? "the search for a " + games + " that reaches this board was given up"
                             : "no " + games + " reaches this board";
    } else if (first == Side::BLACK) {
        reading.asDrawn = drawn;
    }
    return reading;
}

Reading withMoveOrder(const Board& board) {
    const bool redBegan = (board.discCount() % 2 == 0) == (board.sideToMove() == Side::RED);
    if (redBegan && hasAllMoves(board)) return {board};
    Stacks stacks{};
    for (int column = 0; column < board.rules().columns(); ++column) {
        Stack& stack = stacks.at(column);
        for (; stack.height < board.height(column); ++stack.height) {
            if (board.sideAt({column, stack.height}) == Side::RED) stack.red |= 1U << stack.height;
        }
    }
    return readStacks(stacks, board.rules(), board.sideToMove());
}

std::string nameOfPosition(const Board& board, bool zeroBased) {
    const Rules& rules = board.rules();
    if (hasAllMoves(board)) return Notation(rules, zeroBased).moves(board.moves());
    // Red stands for whoever began, so that the counts show the side to move.
    const Side began =
        board.discCount() % 2 == 0 ? board.sideToMove() : opponentOf(board.sideToMove());
    std::string rows;
    for (int row = rules.rows() - 1; row >= 0; --row) {
        for (int column = 0; column < rules.columns(); ++column) {
            const std::optional<Side> side = board.sideAt({column, row});
            const char disc = side == began ? 'R' : 'B';
            rows += side ? disc : '.';
        }
        if (row > 0) rows += '/';
    }
    return rows;
}

}  // namespace connect4
