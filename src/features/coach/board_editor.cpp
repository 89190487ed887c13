#include "features/coach/board_editor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "textui/text.hpp"

namespace connect4 {
namespace {

constexpr Action PUT_RED{
    "red", 'r', "red", "put a red disc on the square", Action::Place::FOOTER, "SQUARES"};
constexpr Action PUT_BLACK{
    "black", 'b', "black", "put a black disc on the square", Action::Place::FOOTER, "SQUARES"};
constexpr Action REMOVE_DISC{"remove", 'x', "remove", "empty the square", Action::Place::FOOTER,
                             "SQUARES"};
constexpr Action CLEAR_BOARD{"clear", 'c', "clear", "remove every disc", Action::Place::HELP};
constexpr Action CHANGE_TURN{"turn", 't', "turn", "change who is to move", Action::Place::HELP};
constexpr Action STOP_EDITING{actions::CLOSE.word, 0, "done",
                              "stop editing, and analyse the position"};

class BoardEditor final : public Activity {
public:
    BoardEditor(const Board& board, View& where, const Context& settings)
        : Activity(where, settings), notation_(context.notationFor(board.rules())) {
        for (const Square square : allSquares()) put(square, board.sideAt(square));
        if (redsLead() == 0) first_ = board.sideToMove();
    }

    EditResult edit() {
        const Next next = run();
        return {next.action, std::move(edited_)};
    }

private:
    void addActions(Bindings& bindings) override {
        const auto addPut = [&](const Action& action, std::optional<Side> side) {
            bindings.add(action, [this, side](const Request& request) {
                for (const Square square : squaresOf(request)) put(square, side);
            });
        };
        bindings.add(actions::PICK_SQUARE,
                     [this](const Request& request) { cycle(request.square); });
        addPut(PUT_RED, Side::RED);
        addPut(PUT_BLACK, Side::BLACK);
        addPut(REMOVE_DISC, std::nullopt);
        bindings.add(actions::coach::BEST_MOVE, [this] {
            if (!leaveBy(actions::coach::BEST_MOVE)) view.say("Not yet: " + fault() + '.');
        });
        bindings.add(CLEAR_BOARD, [this] {
            discs_.clear();
            first_ = Side::RED;
        });
        bindings.add(CHANGE_TURN, [this] { changeTurn(); });
        bindings.add(STOP_EDITING, [this] {
            if (leaveBy(actions::CLOSE)) return;
            if (view.confirm("This position is impossible. Drop your changes?", false)) {
                finish(actions::CLOSE);
            }
        });
    }

    Scene scene() override {
        Scene scene{analysisBoard(notation_.rules()), notation_, "Edit the position"};
        for (const auto& [square, side] : discs_) scene.looseDiscs.push_back({square, side});
        scene.annotation.rings = floatingDiscs();
        const std::string wrong = fault();
        scene.panel.status = wrong.empty() ? nameOf(toMove()) + " to move" : "Not possible yet";
        const std::string how =
            context.fullScreen
                ? "Click a square to make it red, then black, then empty. Or move with the arrows, "
                  "and press r, b or x.\n"
                  "c clears the board.\nt changes who is to move.\ns shows the best move."
                : "Name squares by column and row, as in: red d1 e1, black d2, remove e1.\n"
                  "Type clear to empty the board, turn to change who is to move, and done to stop.";
        scene.annotation.words = wrong.empty() ? how : how + "\n\n" + sentence(wrong);
        return scene;
    }

    std::vector<Square> allSquares() const {
        std::vector<Square> squares;
        for (int column = 0; column < notation_.rules().columns(); ++column) {
            for (int row = 0; row < notation_.rules().rows(); ++row)
                squares.push_back({column, row});
        }
        return squares;
    }

    /// The square under the cursor, or those that were typed. None if any of those is wrong.
    std::vector<Square> squaresOf(const Request& request) const {
        if (context.fullScreen) return {request.square};
        const std::vector<Square> all = allSquares();
        std::vector<Square> named;
        for (const std::string_view word : split(request.text, " \t,")) {
            const auto found = std::ranges::find(all, lowerCase(word), &Notation::square);
            if (found == all.end()) {
                view.say("Sorry, there is no square " + inQuotes(word) + '.');
                return {};
            }
            named.push_back(*found);
        }
        if (named.empty())
            view.say(fmt::format("Sorry, name a square, as in: {} a1.", request.action.word));
        return named;
    }

    void put(Square square, std::optional<Side> side) {
        discs_.erase(square);
        if (side) discs_.emplace(square, *side);
    }

    void cycle(Square square) {
        const auto disc = discs_.find(square);
        if (disc == discs_.end()) return put(square, Side::RED);
        put(square, disc->second == Side::RED ? std::optional(Side::BLACK) : std::nullopt);
    }

    int countOf(Side side) const {
        return static_cast<int>(
            std::ranges::count_if(discs_, [&](const auto& disc) { return disc.second == side; }));
    }

    int redsLead() const { return countOf(Side::RED) - countOf(Side::BLACK); }

    Side toMove() const {
        if (redsLead() == 0) return first_;
        return redsLead() > 0 ? Side::BLACK : Side::RED;
    }

    void changeTurn() {
        if (redsLead() == 0) {
            first_ = opponentOf(first_);
        } else {
            view.say(
                fmt::format("{0} has fewer discs, so it must be {0}'s turn.", nameOf(toMove())));
        }
    }

    std::vector<Square> floatingDiscs() const {
        std::vector<Square> floating;
        for (const auto& [square, side] : discs_) {
            if (square.row > 0 && !discs_.contains({square.column, square.row - 1})) {
                floating.push_back(square);
            }
        }
        return floating;
    }

    /// Throws std::invalid_argument if the position is impossible.
    Board board() const {
        const Board empty = analysisBoard(notation_.rules());
        Board::Grid grid = empty.grid();
        for (const auto& [square, side] : discs_)
            grid[square.row][square.column] = empty.player(side);
        return {empty.player(Side::RED), empty.player(Side::BLACK), grid, toMove(), empty.rules()};
    }

    /// Why the position is impossible, or nothing if it is not.
    std::string fault() const {
        if (const std::vector<Square> floating = floatingDiscs(); !floating.empty()) {
            return fmt::format("the disc in column {}, row {} has nothing under it",
                               notation_.column(floating.front().column), floating.front().row + 1);
        }
        if (std::abs(redsLead()) > 1) {
            return fmt::format("Red has {} and Black has {}, but the sides take turns",
                               counted(countOf(Side::RED), "disc"), countOf(Side::BLACK));
        }
        try {
            board();
            return "";
        } catch (const std::invalid_argument& error) {
            return error.what();
        }
    }

    /// Returns false, and stays, if the position is impossible.
    bool leaveBy(const Action& wayOut) {
        if (!fault().empty()) return false;
        edited_ = board();
        finish(wayOut);
        return true;
    }

    Notation notation_;
    std::map<Square, Side> discs_;
    /// Who moves when both sides have as many discs.
    Side first_ = Side::RED;
    std::optional<Board> edited_;
};

}  // namespace

EditResult editBoard(const Board& board, View& view, const Context& context) {
    return BoardEditor(board, view, context).edit();
}

}  // namespace connect4
