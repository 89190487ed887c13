#pragma once

#include <cstdint>
#include <string>

namespace connect4 {

/// The conventional game.
inline constexpr int NUM_ROWS = 6;
inline constexpr int NUM_COLUMNS = 7;
inline constexpr int NUM_TO_CONNECT = 4;

/// Red moves first.
enum class Side : std::uint8_t { RED, BLACK };

constexpr Side opponentOf(Side side) {
    return side == Side::RED ? Side::BLACK : Side::RED;
}

/// "Red" or "Black".
std::string nameOf(Side side);

/// Column 0 is the left and row 0 the bottom.
struct Square {
    int column = 0;
    int row = 0;

    friend auto operator<=>(const Square&, const Square&) = default;
};

/// The size of the board and what counts as a line. A Rules value is always playable.
class Rules {
public:
    static constexpr int MIN_COLUMNS = 4;
    static constexpr int MAX_COLUMNS = 12;
    static constexpr int MIN_ROWS = 4;
    static constexpr int MAX_ROWS = 9;
    static constexpr int MIN_TO_CONNECT = 3;
    static constexpr int MAX_TO_CONNECT = 6;

    /// The conventional game.
    Rules() = default;

    /// Throws std::invalid_argument if a value is out of range or no line fits on the board.
    Rules(int columns, int rows, int toConnect = NUM_TO_CONNECT, bool diagonals = true);

    int columns() const { return columns_; }
    int rows() const { return rows_; }
    int toConnect() const { return toConnect_; }
    bool diagonals() const { return diagonals_; }
    int squares() const { return columns_ * rows_; }

    bool contains(Square square) const {
        return square.column >= 0 && square.column < columns_ && square.row >= 0 &&
               square.row < rows_;
    }

    /// For example "7x6, 4 in a row".
    std::string describe() const;

    friend bool operator==(const Rules&, const Rules&) = default;

private:
    int columns_ = NUM_COLUMNS;
    int rows_ = NUM_ROWS;
    int toConnect_ = NUM_TO_CONNECT;
    bool diagonals_ = true;
};

}  // namespace connect4
