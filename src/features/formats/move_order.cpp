// From a board to a game: an order of dropping its discs in which the sides take turns.
#include <bit>
#include <unordered_set>

#include "features/formats/forms.hpp"

namespace connect4 {
namespace {

constexpr int FIRST_BUDGET = 200;
/// About a second in all.
constexpr int LAST_BUDGET = 1000000;
/// So few discs are cheap in any order, so they get the natural one: from the centre outwards.
constexpr int FEW_DISCS = 12;

Side whoBegan(const Board& board) {
    return board.discCount() % 2 == 0 ? board.sideToMove() : opponentOf(board.sideToMove());
}

/// Takes the discs from the bottoms of the columns, or else backwards from their tops. It goes
/// depth first, and remembers the dead ends.
class OrderSearch {
public:
    OrderSearch(const Board& board, bool backwards)
        : left_(board.rules().columns()), discs_(board.discCount()), backwards_(backwards) {
        const Side first = backwards ? opponentOf(board.sideToMove()) : whoBegan(board);
        for (int column = 0; column < std::ssize(left_); ++column) {
            Stack& stack = left_[column];
            stack.height = board.height(column);
            for (int row = 0; row < stack.height; ++row) {
                if (board.sideAt({column, backwards ? stack.height - 1 - row : row}) == first)
                    stack.first |= 1U << row;
            }
        }
    }

    /// Nothing if there is no order, or if the budget of steps has run out.
    std::optional<std::vector<int>> run(int budget) {
        budget_ = budget;
        if (!takeAll()) return std::nullopt;
        return backwards_ ? std::vector(moves_.rbegin(), moves_.rend()) : moves_;
    }

    bool gaveUp() const { return budget_ < 0; }

private:
    /// The discs of one column that are left, with a bit for each of the side that goes first.
    struct Stack {
        int height = 0;
        unsigned first = 0;
    };

    bool takeAll() {
        if (std::ssize(moves_) == discs_) return true;
        if (--budget_ < 0 || (!deadEnds_.empty() && (isStarved() || deadEnds_.contains(key()))))
            return false;

        std::vector<int> columns;
        for (int column = 0; column < std::ssize(left_); ++column) {
            if (left_[column].height > 0 && left_[column].first % 2 != moves_.size() % 2)
                columns.push_back(column);
        }
        std::ranges::sort(columns, std::greater(), [this](int column) { return urgency(column); });
        for (const int column : columns) {
            const Stack before = left_[column];
            left_[column] = {before.height - 1, before.first >> 1};
            moves_.push_back(column);
            if (takeAll()) return true;
            moves_.pop_back();
            left_[column] = before;
        }
        if (!gaveUp()) deadEnds_.insert(key());
        return false;
    }

    /// The tallest goes first, which leaves the most columns to choose from at the end.
    std::pair<int, int> urgency(int column) const {
        const int fromCentre = std::abs(4 * column - 2 * static_cast<int>(left_.size()) + 3);
        return {discs_ > FEW_DISCS ? left_[column].height : 0, -fromCentre};
    }

    /// Two discs of one colour, one on the other, need one of the other colour from elsewhere.
    ///
    ///    first  0 1 1 1 0 1      first & first >> 1  0 0 1 1 0 0
    bool isStarved() const {
        const int taken = static_cast<int>(moves_.size());
        const int firstsLeft = (discs_ + 1) / 2 - (taken + 1) / 2;
        const int secondsLeft = discs_ / 2 - taken / 2;
        return std::ranges::any_of(left_, [&](const Stack& stack) {
            const unsigned first = stack.first;
            const unsigned second = ~first & ((1U << stack.height) - 1);
            return std::popcount(first & first >> 1) > secondsLeft - std::popcount(second) ||
                   std::popcount(second & second >> 1) > firstsLeft - std::popcount(first);
        });
    }

    /// The stacks that are left, in sorted order, since their places do not matter.
    std::u16string key() const {
        std::u16string stacks;
        for (const Stack& stack : left_) {
            if (stack.height > 0) stacks += static_cast<char16_t>(stack.first | 1U << stack.height);
        }
        std::ranges::sort(stacks);
        return stacks;
    }

    std::vector<Stack> left_;
    int discs_;
    bool backwards_;
    int budget_ = 0;
    std::vector<int> moves_;
    std::unordered_set<std::u16string> deadEnds_;
};

Reading withoutGame(const Board& board, bool isProven) {
    const std::string game = "game with " + nameOf(whoBegan(board)) + " first";
    return {.board = board,
            .isUnreachable = isProven,
            .remark = isProven ? "no " + game + " reaches this board"
                               : "the search for a " + game + " that reaches it was given up"};
}

/// The game must end with the disc that won it.
Reading withWinningMove(const Board& board, Side winner) {
    bool isProven = true;
    for (const Square last : board.winningSquares()) {
        Board::Grid grid = board.grid();
        grid[last.row][last.column] = nullptr;
        // The Board refuses this if the disc lay under another, or a line is left without it.
        std::optional<Reading> game = tryToRead([&] {
            return withMoveOrder(fromInput<Board>(
                board.player(Side::RED), board.player(Side::BLACK), grid, winner, board.rules()));
        });
        isProven = isProven && (!game || game->isUnreachable);
        if (!game || !hasAllMoves(game->board)) continue;
        game->board.drop(last.column);
        if (game->asDrawn) game->asDrawn = board;
        return *game;
    }
    return withoutGame(board, isProven);
}

}  // namespace

Reading withMoveOrder(const Board& board) {
    const bool redBegan = whoBegan(board) == Side::RED;
    if (redBegan && hasAllMoves(board)) return {board};
    if (const std::optional<Side> winner = board.winner()) return withWinningMove(board, *winner);
    // A board that is stuck near its end is quickly settled from there, so both ways take turns.
    std::array searches{OrderSearch(board, false), OrderSearch(board, true)};
    for (int budget = FIRST_BUDGET; budget <= LAST_BUDGET; budget *= 2) {
        for (OrderSearch& search : searches) {
            if (const auto moves = search.run(budget)) {
                return {.board = analysisBoard(board.rules(), *moves),
                        .asDrawn = redBegan ? std::nullopt : std::optional(board),
                        .movesAreInferred = true};
            }
            if (!search.gaveUp()) return withoutGame(board, true);
        }
    }
    return withoutGame(board, false);
}

std::string nameOfPosition(const Board& board, bool zeroBased) {
    const Rules& rules = board.rules();
    if (hasAllMoves(board)) return Notation(rules, zeroBased).moves(board.moves());
    std::string rows;
    for (int row = rules.rows() - 1; row >= 0; --row) {
        for (int column = 0; column < rules.columns(); ++column) {
            const std::optional<Side> side = board.sideAt({column, row});
            // Red stands for whoever began, so that the counts show the side to move.
            const char disc = side == whoBegan(board) ? 'R' : 'B';
            rows += side ? disc : '.';
        }
        if (row > 0) rows += '/';
    }
    return rows;
}

}  // namespace connect4
