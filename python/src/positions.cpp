#include "positions.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <string_view>

#include "board/text/notation.hpp"
#include "player/player.hpp"
#include "player/search/budget.hpp"
#include "player/support/errors.hpp"
#include "player/support/parallel.hpp"

namespace connect4::python {
namespace {

constexpr search::StandardGeometry STANDARD;

bool hasLine(search::Bits64 discs) {
    search::Bits64 starts = search::lineStarts(STANDARD, discs, search::UP);
    search::forEachSidewaysStep(
        STANDARD, [&](int step) { starts |= search::lineStarts(STANDARD, discs, step); });
    return starts != 0;
}

bool isUnfinished(const StandardPosition& position) {
    return position.empties > 0 && !hasLine(position.mover) && !hasLine(position.opponent());
}

std::optional<StandardPosition> bitboardsOf(std::string_view moves) {
    StandardPosition position{.empties = NUM_COLUMNS * NUM_ROWS};
    for (const char digit : moves) {
        if (digit < '1' || digit > '0' + NUM_COLUMNS) return std::nullopt;
        const search::Bits64 move = search::moveIn(STANDARD, position, digit - '1');
        if (move == 0) return std::nullopt;
        position = position.after(move);
    }
    return position;
}

std::optional<StandardPosition> bitboardsOf(const Cells& cells) {
    StandardPosition position;
    int lead = 0;
    for (int row = NUM_ROWS - 1, i = 0; row >= 0; --row) {
        for (int column = 0; column < NUM_COLUMNS; ++column, ++i) {
            const search::Bits64 bit = search::bitOf(STANDARD, {column, row});
            position.mover |= cells[i] == 1 ? bit : 0;
            position.occupied |= cells[i] != 0 ? bit : 0;
            position.empties += cells[i] == 0 ? 1 : 0;
            lead += cells[i];
        }
    }
    const search::Bits64 supported = (position.occupied << search::UP) | STANDARD.bottom;
    const bool floats = (position.occupied & ~supported) != 0;
    if (floats || lead > 0 || lead < -1) return std::nullopt;
    return position;
}

Board boardOf(const Cells& cells, const Rules& rules) {
    const auto own = std::ranges::count(cells, 1);
    const auto others = std::ranges::count(cells, -1);
    if (own != others && own + 1 != others) {
        throw std::invalid_argument("there are " + std::to_string(own) + " cells of 1 and " +
                                    std::to_string(others) +
                                    " of -1, but 1 is the side to move, which has as many discs as "
                                    "the other side or one fewer");
    }
    const Side mover = own == others ? Side::RED : Side::BLACK;
    const Board empty = analysisBoard(rules);
    Board::Grid grid = empty.grid();
    for (int row = rules.rows() - 1, i = 0; row >= 0; --row) {
        for (int column = 0; column < rules.columns(); ++column, ++i) {
            if (cells[i] == 0) continue;
            grid[row][column] = empty.player(cells[i] == 1 ? mover : opponentOf(mover));
        }
    }
    return {empty.player(Side::RED), empty.player(Side::BLACK), std::move(grid), mover, rules};
}

bool isBoardOrMoves(nb::handle given) {
    return nb::isinstance<nb::str>(given) || nb::isinstance<Board>(given);
}

/// Such a list may also be a column of pandas, or a numpy array of strings.
bool listsBoardsOrMoves(nb::handle given) {
    if (PySequence_Check(given.ptr()) == 0) return false;
    const Py_ssize_t length = PySequence_Size(given.ptr());
    if (length > 0) return isBoardOrMoves(*given.begin());
    PyErr_Clear();
    return nb::isinstance<nb::list>(given) || nb::isinstance<nb::tuple>(given);
}

std::string typeNameOf(nb::handle given) {
    return nb::inst_name(given).c_str();
}

}  // namespace

Cells cellsOf(const Board& board) {
    const Player* mover = board.player(board.sideToMove());
    Cells cells{};
    for (int row = board.rules().rows() - 1, i = 0; row >= 0; --row) {
        for (const Player* disc : board.grid()[row]) {
            if (disc != nullptr) cells[i] = disc == mover ? 1 : -1;
            ++i;
        }
    }
    return cells;
}

BoardArray::BoardArray(nb::handle array) {
    if (!tryToView(array)) {
        const nb::object converted = nb::module_::import_("numpy").attr("asarray")(array);
        const auto kind = nb::cast<std::string>(converted.attr("dtype").attr("kind"));
        const bool isNumbers = std::string_view("biuf").find(kind) != std::string_view::npos;
        if (!isNumbers || nb::cast<int>(converted.attr("ndim")) == 0 ||
            !tryToView(converted.attr("astype")("float64"))) {
            throw nb::type_error(("a position is a Board, a string of moves or an array of "
                                  "numbers, and this " +
                                  typeNameOf(array) + " is not")
                                     .c_str());
        }
    }
    const int dimensions = view_.ndim;
    if (dimensions == 2 || dimensions == 3) return;
    PyBuffer_Release(&view_);
    throw std::invalid_argument(
        "an array must have the shape (rows, columns) or (N, rows, columns), and this one is " +
        std::to_string(dimensions) + "-dimensional");
}

bool BoardArray::tryToView(nb::handle array) {
    if (PyObject_GetBuffer(array.ptr(), &view_, PyBUF_RECORDS_RO) != 0) {
        PyErr_Clear();
        return false;
    }
    const std::string_view format = view_.format;
    if (format == "b") read_ = &BoardArray::read<signed char>;
    if (format == "i") read_ = &BoardArray::read<int>;
    if (format == "l") read_ = &BoardArray::read<long>;
    if (format == "f") read_ = &BoardArray::read<float>;
    if (format == "d") read_ = &BoardArray::read<double>;
    if (read_ == nullptr) PyBuffer_Release(&view_);
    return read_ != nullptr;
}

Rules BoardArray::rules(const std::optional<Rules>& given) const {
    const auto lengthOf = [&](int axis) {
        return static_cast<int>(std::min<Py_ssize_t>(view_.shape[axis], INT32_MAX));
    };
    const int rows = lengthOf(view_.ndim - 2);
    const int columns = lengthOf(view_.ndim - 1);
    try {
        if (!given) return {columns, rows};
        if (given->rows() == rows && given->columns() == columns) return *given;
        throw std::invalid_argument("the rules are " + given->describe());
    } catch (const std::invalid_argument& error) {
        throw std::invalid_argument("the array has " + std::to_string(rows) + " rows and " +
                                    std::to_string(columns) + " columns, but " + error.what());
    }
}

template <class Number>
Cells BoardArray::read(std::size_t index) const {
    const int rowAxis = view_.ndim - 2;
    const char* board =
        static_cast<const char*>(view_.buf) + static_cast<Py_ssize_t>(index) * view_.strides[0];
    Cells cells{};
    for (int row = 0, i = 0; row < view_.shape[rowAxis]; ++row) {
        for (int column = 0; column < view_.shape[rowAxis + 1]; ++column, ++i) {
            Number number{};
            std::memcpy(&number,
                        board + row * view_.strides[rowAxis] + column * view_.strides[rowAxis + 1],
                        sizeof number);
            cells[i] = static_cast<std::int8_t>((number > 0) - (number < 0));
            if (number == cells[i]) continue;
            throw std::invalid_argument("cell [" + std::to_string(row) + ", " +
                                        std::to_string(column) +
                                        "] must be 1 (the side to move), -1 (the other) or 0");
        }
    }
    return cells;
}

Positions::Positions(nb::handle given, const std::optional<Rules>& rules) {
    std::optional<Rules> agreed = rules;
    if (isBoardOrMoves(given)) {
        add(given, agreed);
    } else if (listsBoardsOrMoves(given)) {
        isBatch_ = true;
        for (const nb::handle position : given) add(position, agreed);
    } else {
        agreed = array_.emplace(given).rules(rules);
        isBatch_ = array_->isBatch();
    }
    rules_ = agreed.value_or(Rules{});
}

void Positions::add(nb::handle position, std::optional<Rules>& rules) {
    if (!isBoardOrMoves(position)) {
        const std::string cause = "a Board or a string of moves is needed, not ";
        throw nb::type_error((placeOf(size()) + cause + typeNameOf(position)).c_str());
    }
    if (nb::isinstance<nb::str>(position)) {
        Py_ssize_t length = 0;
        const char* text = PyUnicode_AsUTF8AndSize(position.ptr(), &length);
        if (text == nullptr) throw nb::python_error();
        listed_.emplace_back(std::string(text, length));
        return;
    }
    // It is copied, since another thread may play on it once the GIL is released.
    const auto& board = nb::cast<const Board&>(position);
    if (rules && *rules != board.rules()) {
        throw std::invalid_argument(placeOf(size()) + "its rules are " + board.rules().describe() +
                                    ", and not " + rules->describe());
    }
    rules = board.rules();
    listed_.emplace_back(board);
}

Board Positions::board(std::size_t index) const {
    if (array_) return boardOf(array_->cells(index), rules_);
    const auto* moves = std::get_if<std::string>(&listed_[index]);
    if (moves == nullptr) return std::get<Board>(listed_[index]);
    return Notation(rules_).play(analysisBoard(rules_), moves->empty() ? Notation::START : *moves);
}

std::optional<StandardPosition> Positions::bitboards(std::size_t index) const {
    if (rules_ != Rules{}) return std::nullopt;
    std::optional<StandardPosition> position;
    if (array_) {
        position = bitboardsOf(array_->cells(index));
    } else if (const auto* moves = std::get_if<std::string>(&listed_[index])) {
        position = bitboardsOf(*moves);
    } else {
        position = search::positionOf(STANDARD, std::get<Board>(listed_[index]));
    }
    return position && isUnfinished(*position) ? position : std::nullopt;
}

void Positions::requireUnfinished(std::size_t index) const try {
    if (bitboards(index)) return;
    const Board built = board(index);
    if (built.isOver()) throw BadInput("the game is over: " + howItEnded(built));
} catch (const BadInput& error) {
    throw BadInput(placeOf(index) + error.what());
} catch (const std::invalid_argument& error) {
    throw BadInput(placeOf(index) + error.what());
}

void Positions::forEach(SearchLimits limits,
                        const std::function<void(std::size_t, const SearchLimits&)>& work) const {
    for (std::size_t i = 0; i < size() && !wasStopped(limits); ++i) requireUnfinished(i);
    const std::size_t threads = std::exchange(limits.threads, 1);
    parallelFor(size(), static_cast<int>(std::min(threads, size())), [&](std::size_t i) {
        if (wasStopped(limits)) throw Interruption{};
        work(i, limits);
    });
}

std::string Positions::placeOf(std::size_t index) const {
    return isBatch_ ? "board " + std::to_string(index) + ": " : "";
}

}  // namespace connect4::python
