#include "features/coach/analysis_board.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "board/text/board_text.hpp"
#include "textui/game_keeper.hpp"
#include "features/coach/hints.hpp"
#include "textui/opponent_menu.hpp"
#include "features/coach/sketch.hpp"
#include "textui/phrases.hpp"

namespace connect4 {
namespace {

/// A position and a line from it. Each try, paste or answer of the coach begins another, so that
/// stepping back leads through all that went before.
struct SideLine {
    Sketch start;
    std::vector<int> moves{};
    /// How many of them are on the board.
    std::size_t played = 0;
    Annotation marks{};
    /// The marks are about the position after so many moves.
    std::size_t markedFrom = 0;

    Sketch position() const {
        Sketch sketch = start;
        for (std::size_t i = 0; i < played; ++i) sketch = sketch.after(moves[i]);
        return sketch;
    }
};

/// It starts where the board's own moves do.
SideLine lineThrough(Board board, const std::vector<int>& ahead, Annotation marks) {
    std::vector<int> moves = board.moves();
    const std::size_t played = moves.size();
    while (!board.moves().empty()) board.undo();
    moves.insert(moves.end(), ahead.begin(), ahead.end());
    return {Sketch(board), moves, played, std::move(marks), played};
}

std::string listThreats(const std::vector<SidedSquare>& threats, const Notation& notation) {
    std::string text;
    for (const Side side : BOTH_SIDES) {
        std::string list;
        for (const auto& [square, owner] : threats) {
            if (owner != side) continue;
            list += fmt::format("{}column {} row {} ({})", list.empty() ? "" : ", ",
                                notation.column(square.column), square.row + 1,
                                square.row % 2 == 0 ? "odd" : "even");
        }
        text += fmt::format("{}{}'s threats: {}.", text.empty() ? "" : "\n", nameOf(side),
                            list.empty() ? "none" : list);
    }
    return text;
}

std::string statusOf(const Sketch& sketch) {
    if (const std::optional<Side> winner = sketch.winner()) return nameOf(*winner) + " has won";
    if (!sketch.isPosition()) {
        return fmt::format("{} drops next. No results while {}.", nameOf(sketch.next()),
                           sketch.flaw());
    }
    return sketch.board().isOver() ? "The board is full" : nameOf(sketch.next()) + " to move";
}

class AnalysisBoard final : public Activity {
public:
    AnalysisBoard(const Exploration& start, View& where, const Context& settings)
        : Activity(where, settings),
          lines_{start.reason ? lineThrough(start.board, start.reason->line,
                                            marksOf(start.board, *start.reason, start.words))
                              : lineThrough(start.board, start.ahead, {})} {
        if (start.tried) drop(*start.tried);
    }

private:
    Sketch position() const { return lines_.back().position(); }
    Notation notation() const { return context.notationFor(lines_.back().start.board().rules()); }

    std::vector<Command> commands() const override {
        using enum Command;
        return {DROP, BACK,  FORWARD, RETURN,  WHY,      PLAY,  THREATS, COLOUR,
                DONE, CLEAR, COPY,    PICTURE, ANALYSIS, PASTE, MENU,    QUIT};
    }

    std::optional<Next> obey(const Request& request) override {
        using enum Command;
        try {
            switch (request.command) {
                case DROP: drop(request.column); break;
                case BACK: stepBack(); break;
                case FORWARD: stepForward(); break;
                case RETURN: comeBack(); break;
                case WHY: askCoach(); break;
                case THREATS: threatsOn_ = !threatsOn_; break;
                case ANALYSIS: resultsOn_ = !resultsOn_; break;
                case COLOUR: changeColour(); break;
                case CLEAR: lines_.push_back({Sketch(analysisBoard(notation().rules()))}); break;
                case PASTE: paste(request.text); break;
                case COPY: copyMoves(); break;
                case PICTURE: copyPicture(); break;
                case PLAY: return unlessCancelled([&] { return playOn(); });
                default: return request;
            }
        } catch (const BadInput& error) {
            view.say(fmt::format("Sorry, {}.", describeErrorInGame(error)));
        }
        return std::nullopt;
    }

    void show() override {
        const SideLine& line = lines_.back();
        const Sketch sketch = position();
        Scene scene{sketch.board(), notation(), "Analysis board"};
        scene.loose = sketch.loose();
        scene.dropper = sketch.next();
        scene.status = statusOf(sketch);
        scene.undone.assign(line.moves.begin() + static_cast<std::ptrdiff_t>(line.played),
                            line.moves.end());
        if (line.played >= line.markedFrom) scene.marked = line.marks;
        std::erase_if(scene.marked.ghosts,
                      [&](const Ghost& ghost) { return sketch.sideAt(ghost.square).has_value(); });
        if (threatsOn_) {
            scene.marked.threats = sketch.threats();
            // In place of the coach's words, since a small window has no room for both.
            scene.marked.words = listThreats(scene.marked.threats, scene.notation);
        }
        scene.commands = commands();
        if (resultsOn_ && sketch.isPosition() && !sketch.board().isOver()) {
            scene.analyser = analyserOf(sketch.board(), context);
        }
        view.show(scene);
    }

    void drop(int column) {
        const Sketch sketch = position();
        SideLine& line = lines_.back();
        if (const std::optional<Side> winner = sketch.winner()) {
            view.say(nameOf(*winner) + " has won. Step back to try something else.");
        } else if (!sketch.hasRoomIn(column)) {
            view.say("Column " + notation().column(column) + " is full.");
        } else if (line.played < line.moves.size() && line.moves[line.played] == column) {
            ++line.played;
        } else {
            lines_.push_back({sketch.after(column)});
        }
    }

    void stepBack() {
        // The coach's line begins on the position before it, so leaving it is not yet a step.
        while (lines_.size() > 1 && lines_.back().played == 0 && !lines_.back().marks.empty()) {
            lines_.pop_back();
        }
        if (lines_.back().played > 0) {
            --lines_.back().played;
        } else if (lines_.size() > 1) {
            lines_.pop_back();
        } else {
            view.say("This is the start.");
        }
    }

    void stepForward() {
        if (SideLine& line = lines_.back(); line.played < line.moves.size()) {
            ++line.played;
        } else {
            view.say(position().board().isOver() ? "The game ends here."
                                                 : "The line ends here. Ask why for the coach's.");
        }
    }

    void comeBack() {
        lines_.erase(lines_.begin() + 1, lines_.end());
        lines_.back().played = lines_.back().markedFrom;
    }

    /// Changing it twice is no change, and so keeps the moves and the line.
    void changeColour() {
        if (recoloured_ == lines_.size() && isRecolouringOf(lines_[lines_.size() - 2].position())) {
            lines_.pop_back();
            recoloured_ = 0;
            return;
        }
        lines_.push_back({position().withOtherSideNext()});
        recoloured_ = lines_.size();
    }

    bool isRecolouringOf(const Sketch& before) const {
        const Sketch now = position();
        return now.next() != before.next() && now.loose() == before.loose() &&
               now.board().grid() == before.board().grid();
    }

    /// Throws BadInput unless a game could go on from here.
    Board openPosition() const {
        const Sketch sketch = position();
        if (!sketch.isPosition()) throw BadInput(sketch.flaw());
        if (sketch.board().isOver()) throw BadInput(howItEnded(sketch.board()));
        return sketch.board();
    }

    void askCoach() {
        const Board board = openPosition();
        const Advice advice = work("Asking the coach", [&](const SearchLimits& limits) {
            return teach(board, context.engine, limits);
        });
        const std::string words = fmt::format("At move {}, {} plays ", board.discCount() + 1,
                                              nameOf(board.sideToMove())) +
                                  describeMove(board, advice.ofMove(), advice.reason, notation());
        lines_.push_back(
            {Sketch(board), advice.reason.line, 0, marksOf(board, advice.reason, words)});
    }

    void paste(const std::string& text) {
        const Reading reading =
            readOneGame(text, {analysisBoard(notation().rules()), context.zeroBased}).reading;
        for (const std::string& note : reading.notes) view.say(note);
        if (!reading.remark.empty()) view.say(sentence(reading.remark));
        lines_.push_back(lineThrough(reading.asDrawn.value_or(reading.board), {}, {}));
    }

    void copyMoves() {
        const GameInput input{position().reading()};
        if (!input.reading.hasMoves()) throw BadInput(input.reading.remark + "; copy its picture");
        for (const std::string& note : startOf(input, {}).notes) view.say(note);
        view.copy(notation().moves(input.reading.board.moves()));
    }

    void copyPicture() {
        const Sketch sketch = position();
        if (!sketch.isPosition()) throw BadInput(sketch.flaw());
        std::ostringstream picture;
        picture << sketch.board() << nameOf(sketch.next()) << " to move";
        view.copy(picture.str());
    }

    GameStart playOn() {
        const Rules rules = openPosition().rules();
        GameStart start = startOf({position().reading()}, {.moveTime = context.limits.moveTime});
        const Side mover = start.record.board().sideToMove();
        const Side other = opponentOf(mover);
        const int choice = view.choose({"Play on from here",
                                        {{"As " + nameOf(mover), "against the computer"},
                                         {"As " + nameOf(other), "the computer moves next"},
                                         {"Human vs human"}}});
        if (choice < 2) {
            start.record.players.at(indexOf(choice == 0 ? other : mover)) = askForComputer(
                view, *context.preferences, rules, "How should the computer play?", "");
        }
        // Nobody in the game chose these moves, so its review blames nobody for them.
        start.record.given = start.record.moves.size();
        return start;
    }

    std::vector<SideLine> lines_;
    /// How many lines there were just after the colour was last changed.
    std::size_t recoloured_ = 0;
    bool resultsOn_ = true;
    bool threatsOn_ = false;
};

}  // namespace

std::optional<Next> explore(const Exploration& start, View& view, const Context& context) {
    Next next = AnalysisBoard(start, view, context).run();
    if (next.game || Request{next.command}.leaves()) return next;
    return std::nullopt;
}

}  // namespace connect4
