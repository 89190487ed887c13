// Positions as Python gives them: Boards, strings of moves, and arrays of cells.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "module.hpp"
#include "player/search/bits/position.hpp"

namespace connect4::python {

using StandardPosition = search::PositionOn<search::StandardGeometry>;

/// Row by row from the top: 1 for a disc of the side to move, -1 for the other's, and 0 for none.
using Cells = std::array<std::int8_t, Rules::MAX_COLUMNS * Rules::MAX_ROWS>;

Cells cellsOf(const Board& board);

/// A view of one board or of a batch, in any layout and with any type of number.
class BoardArray {
public:
    /// Throws for anything that has not two or three dimensions.
    explicit BoardArray(nb::handle array);
    BoardArray(const BoardArray&) = delete;
    BoardArray& operator=(const BoardArray&) = delete;
    ~BoardArray() { PyBuffer_Release(&view_); }

    bool isBatch() const { return view_.ndim == 3; }
    std::size_t size() const { return isBatch() ? view_.shape[0] : 1; }

    /// Those that were given, if the shape fits them, or else four in a row on this shape.
    Rules rules(const std::optional<Rules>& given) const;

    /// The shape must fit some rules. Throws std::invalid_argument for a number that is no cell.
    Cells cells(std::size_t index) const { return (this->*read_)(index); }

private:
    bool tryToView(nb::handle array);
    template <class Number>
    Cells read(std::size_t index) const;

    Py_buffer view_{};
    Cells (BoardArray::*read_)(std::size_t) const = nullptr;
};

/// One position, or a batch under one set of rules. It is made and destroyed with the GIL held, and
/// in between any thread may read it.
class Positions {
public:
    Positions(nb::handle given, const std::optional<Rules>& rules);

    bool isBatch() const { return isBatch_; }
    std::size_t size() const { return array_ ? array_->size() : listed_.size(); }
    const Rules& rules() const { return rules_; }

    /// Throws std::invalid_argument or BadInput for a position that cannot occur.
    Board board(std::size_t index) const;

    /// The same with no Board built, which is several times as quick. It gives nothing unless the
    /// position is plainly an unfinished game under the standard rules, and then board() decides.
    std::optional<StandardPosition> bitboards(std::size_t index) const;

    /// Throws BadInput, which names the position, for one that cannot occur or is finished.
    void requireUnfinished(std::size_t index) const;

    /// Requires that of them all, so that a bad one is named at once. It then calls `work` for
    /// each, with one of the limits' threads. Throws Interruption if it is stopped.
    void forEach(SearchLimits limits,
                 const std::function<void(std::size_t, const SearchLimits&)>& work) const;

    /// "board 17: " in a batch, for the start of an error's message.
    std::string placeOf(std::size_t index) const;

private:
    void add(nb::handle position, std::optional<Rules>& rules);

    bool isBatch_ = false;
    Rules rules_;
    std::optional<BoardArray> array_;
    std::vector<std::variant<std::string, Board>> listed_;
};

}  // namespace connect4::python
