// The classes Rules and Board.
#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "board/text/notation.hpp"
#include "module.hpp"
#include "player/board_shape.hpp"
#include "player/player.hpp"
#include "player/support/sides.hpp"
#include "positions.hpp"

namespace connect4::python {
namespace {

using namespace nb::literals;

std::tuple<int, int, int, bool> settingsOf(const Rules& rules) {
    return {rules.columns(), rules.rows(), rules.toConnect(), rules.diagonals()};
}

std::string reprOf(const Rules& rules) {
    return "Rules(columns=" + std::to_string(rules.columns()) +
           ", rows=" + std::to_string(rules.rows()) +
           ", connect=" + std::to_string(rules.toConnect()) +
           (rules.diagonals() ? ")" : ", diagonals=False)");
}

void bindRules(nb::module_& module) {
    nb::class_<Rules>(module, "Rules", "The size of the board, and what counts as a line.")
        .def(nb::init<int, int, int, bool>(), "columns"_a = NUM_COLUMNS, "rows"_a = NUM_ROWS,
             "connect"_a = NUM_TO_CONNECT, "diagonals"_a = true)
        .def_prop_ro("columns", &Rules::columns)
        .def_prop_ro("rows", &Rules::rows)
        .def_prop_ro("connect", &Rules::toConnect)
        .def_prop_ro("diagonals", &Rules::diagonals)
        .def(
            "__eq__", [](const Rules& a, const Rules& b) { return a == b; }, nb::is_operator())
        .def("__hash__", [](const Rules& rules) { return nb::hash(nb::cast(settingsOf(rules))); })
        .def(
            "__reduce__",
            [](const Rules& rules) { return nb::make_tuple(nb::type<Rules>(), settingsOf(rules)); })
        .def("__repr__", reprOf)
        .def("__str__", &Rules::describe);
}

nb::object arrayOf(const Board& board) {
    const Cells cells = cellsOf(board);
    const std::size_t rows = board.rules().rows();
    const std::size_t columns = board.rules().columns();
    return numpyArray(std::vector(cells.begin(), cells.begin() + rows * columns), {rows, columns});
}

Board boardFromArray(nb::handle array, const std::optional<Rules>& rules) {
    const Positions given(array, rules);
    if (given.isBatch()) throw std::invalid_argument("a Board holds one position, not a batch");
    return given.board(0);
}

/// The position before its moves(), which is not empty if it came from an array.
Board startOf(Board board) {
    while (!board.moves().empty()) board.undo();
    return board;
}

using PickledBoard = std::tuple<Rules, nb::object, std::vector<int>>;

PickledBoard pickle(const Board& board) {
    const nb::object start =
        hasAllMoves(board) ? nb::str("") : arrayOf(startOf(board)).attr("tolist")();
    return {board.rules(), start, board.moves()};
}

void unpickle(Board& self, const PickledBoard& state) {
    const auto& [rules, start, moves] = state;
    Board board = Positions(start, rules).board(0);
    for (const int column : moves) board.drop(column);
    new (&self) Board(std::move(board));
}

std::string reprOf(const Board& board) {
    const std::string rules = board.rules() == Rules{} ? "" : ", " + reprOf(board.rules());
    if (hasAllMoves(board))
        return "Board('" + Notation(board.rules()).moves(board.moves()) + "'" + rules + ")";
    const nb::str cells = nb::repr(arrayOf(board).attr("tolist")());
    return "Board.from_array(" + std::string(cells.c_str()) + rules + ")";
}

nb::object drawn(const char* form, nb::handle board) {
    return nb::module_::import_("connect4._pictures").attr(form)(board);
}

std::optional<std::size_t> winnerOf(const Board& board) {
    if (!board.winner()) return std::nullopt;
    return indexOf(*board.winner());
}

void undoMove(Board& board) {
    if (board.moves().empty()) throw nb::index_error("there is no move to take back");
    board.undo();
}

}  // namespace

void bindBoard(nb::module_& module) {
    bindRules(module);
    const auto copy = [](const Board& board) { return board; };
    nb::class_<Board>(module, "Board",
                      "A game under any rules. `moves` is a string such as '4453', which counts "
                      "columns from 1, or a list of indices from 0.")
        .def(
            "__init__",
            [](Board* self, const nb::str& moves, const std::optional<Rules>& rules) {
                new (self) Board(Positions(moves, rules).board(0));
            },
            "moves"_a = "", "rules"_a = nb::none())
        .def(
            "__init__",
            [](Board* self, const std::vector<int>& moves, const std::optional<Rules>& rules) {
                new (self) Board(analysisBoard(rules.value_or(Rules{}), moves));
            },
            "moves"_a, "rules"_a = nb::none())
        .def_static("from_array", boardFromArray, "array"_a, "rules"_a = nb::none(),
                    "The opposite of to_array(). With no rules, the shape gives the size.")
        .def("to_array", arrayOf,
             "Shape (rows, columns), top row first: 1 for the side to move, -1 for the other.")
        .def(
            "__array__",
            [](const Board& board, nb::handle dtype, nb::handle /*copy*/) {
                return dtype.is_none() ? arrayOf(board) : arrayOf(board).attr("astype")(dtype);
            },
            "dtype"_a = nb::none(), "copy"_a = nb::none())
        .def(
            "play", [](Board& board, int column) { board.drop(column); }, "column"_a,
            "Drops a disc for the side to move. Columns count from 0.")
        .def("undo", undoMove, "Takes back the last of `moves`.")
        .def("after", &Board::after, "column"_a, "A copy with one more move played.")
        .def("copy", copy)
        .def("__copy__", copy)
        .def_prop_ro("rules", [](const Board& board) { return board.rules(); })
        .def_prop_ro("moves", &Board::moves, "The columns played, or those since from_array().")
        .def_prop_ro("legal_moves", &Board::legalColumns, "There are none once the game is over.")
        .def_prop_ro("discs", &Board::discCount, "How many discs are on the board.")
        .def_prop_ro(
            "to_move", [](const Board& board) { return indexOf(board.sideToMove()); },
            "0 for the first player, and 1 for the second.")
        .def_prop_ro("winner", winnerOf, "0 for the first player, 1 for the second, or None.")
        .def_prop_ro("is_over", &Board::isOver)
        .def(
            "__eq__",
            [](const Board& a, const Board& b) {
                return a.rules() == b.rules() && cellsOf(a) == cellsOf(b);
            },
            nb::is_operator())
        .def("__hash__",
             [](const Board& board) {
                 return std::hash<std::string>{}(discsByColumn(board, false));
             })
        .def("__getstate__", pickle)
        .def("__setstate__", unpickle)
        .def("__repr__", [](const Board& board) { return reprOf(board); })
        .def("__str__", [](nb::handle self) { return drawn("text", self); })
        .def("_repr_svg_", [](nb::handle self) { return drawn("svg", self); });
}

}  // namespace connect4::python
