#include "features/coach/board_editor.hpp"

#include <fmt/format.h>

#include <algorithm>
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
    BoardEditor(Board& board, View& where, const Context& settings)
        : Activity(where, settings), edited_(board) {
        for (int column = 0; column < board.rules().columns(); ++column) {
            for (int row = 0; row < board.rules().rows(); ++row) {
                squares_[{column, row}] = board.sideAt({column, row});
            }
        }
        if (redsLead() == 0) first_ = board.sideToMove();
    }

private:
    void addActions(Bindings& bindings) override {
        const auto addPut = [&](const Action& action, std::optional<Side> side) {
            bindings.add(action, [this, side](const Request& request) {
                for (const Square square : squaresOf(request)) squares_[square] = side;
            });
        };
        bindings.add(actions::PICK_SQUARE, [this](const Request& request) {
            std::optional<Side>& disc = squares_[request.square];
            disc = !disc               ? Side::RED
                   : disc == Side::RED ? std::optional(Side::BLACK)
                                       : std::nullopt;
        });
        addPut(PUT_RED, Side::RED);
        addPut(PUT_BLACK, Side::BLACK);
        addPut(REMOVE_DISC, std::nullopt);
        bindings.add(actions::coach::BEST_MOVE, [this] {
            if (!leaveBy(actions::coach::BEST_MOVE)) view.say("Not yet: " + fault() + '.');
        });
        bindings.add(CLEAR_BOARD, [this] {
            for (auto& [square, disc] : squares_) disc.reset();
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
        for (const auto& [square, disc] : squares_) {
            if (disc) scene.looseDiscs.push_back({square, *disc});
        }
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

    /// The square under the cursor, or those that were typed. None if any of those is wrong.
    std::vector<Square> squaresOf(const Request& request) const {
        if (context.fullScreen) return {request.square};
        const auto nameOfSquare = [](const auto& entry) { return Notation::square(entry.first); };
        std::vector<Square> named;
        for (const std::string_view word : split(request.text, " \t,")) {
            const auto found = std::ranges::find(squares_, lowerCase(word), nameOfSquare);
            if (found == squares_.end()) {
                view.say("Sorry, there is no square " + inQuotes(word) + '.');
                return {};
            }
            named.push_back(found->first);
        }
        if (named.empty())
            view.say(fmt::format("Sorry, name a square, as in: {} a1.", request.action.word));
        return named;
    }

    int redsLead() const {
        int lead = 0;
        for (const auto& [square, disc] : squares_) lead += !disc ? 0 : disc == Side::RED ? 1 : -1;
        return lead;
    }

    Side toMove() const {
        if (redsLead() == 0) return first_;
        return redsLead() > 0 ? Side::BLACK : Side::RED;
    }

    void changeTurn() {
        if (redsLead() != 0) return view.say("The side with fewer discs must be the one to move.");
        first_ = opponentOf(first_);
    }

    /// Throws std::invalid_argument if the position is impossible.
    Board board() const {
        const Board empty = analysisBoard(notation_.rules());
        Board::Grid grid = empty.grid();
        for (const auto& [square, disc] : squares_) {
            if (disc) grid[square.row][square.column] = empty.player(*disc);
        }
        return {empty.player(Side::RED), empty.player(Side::BLACK), grid, toMove(), empty.rules()};
    }

    /// Why the position is impossible, or nothing if it is not.
    std::string fault() const {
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

    Board& edited_;
    Notation notation_ = context.notationFor(edited_.rules());
    /// Every square, and its disc if it has one.
    std::map<Square, std::optional<Side>> squares_;
    /// Who moves when both sides have as many discs.
    Side first_ = Side::RED;
};

}  // namespace

Next editBoard(Board& board, View& view, const Context& context) {
    return BoardEditor(board, view, context).run();
}

}  // namespace connect4
