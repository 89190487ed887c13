// The page of Red's strategy, and the screen on which a person plays by its cards.

#include <algorithm>
#include <functional>
#include <utility>

#include "features/coach/analysis_board.hpp"
#include "features/coach/reasons/reason_phrases.hpp"
#include "features/learn/course.hpp"
#include "player/board_shape.hpp"
#include "player/search/levels.hpp"
#include "player/search/threats.hpp"
#include "player/support/dice.hpp"
#include "textui/json.hpp"

namespace connect4::learn {
namespace {

constexpr Action SHOW_CARD{"solution", 's', "show card", "show the card, which counts as a miss"};

constexpr std::string_view DIAGRAM_RULES =
    "Win or block if you can. Or else skip any x, and any square under a threat, and play:\n"
    "- the smallest digit, even under a threat of your own\n"
    "- or else an even row\n"
    "- or else a +\n"
    "- or else an odd row.\n"
    "Ties go to the centre.";

/// In the order of Diagram::Rule.
constexpr auto WHY_RIGHT = std::to_array<std::string_view>(
    {"it wins", "it blocks Black's win", "it has the smallest digit",
     "it is the most central of the even squares", "it has a +",
     "it is the most central of the odd squares", "nothing better is left"});

/// The person plays one card or, if none is given, a whole game by the strategy's. Any other move
/// is refused, and only then is a diagram's move shown.
class CardScreen final : public Activity {
public:
    CardScreen(const Exercise& exercise, const std::optional<CardInPlay>& card, bool isShown,
               View& where, const Context& settings)
        : Activity(where, settings), exercise_(exercise), onlyCard_(card) {
        if (isShown) miss();
    }

private:
    std::optional<CardInPlay> card() const {
        return onlyCard_ ? onlyCard_ : Strategy::builtIn().cardFor(board_);
    }

    bool hasDiagram() const { return card() && !card().value().column; }

    Scene scene() override {
        Scene scene{board_, notation_, exercise_.title};
        scene.panel.score = exercise_.score(unaided_);
        scene.panel.news = news_;
        scene.controls.enterNeedsAim = true;
        if (solved_) {
            scene.panel.headline = board_.isOver() ? "You win!" : "Right!";
            scene.panel.tone = Tone::GOOD;
            scene.controls.onEnter = NEXT;
            return scene;
        }
        scene.panel.status = nameOf(board_.sideToMove()) + " to move";
        scene.annotation = cardAsShown();
        if (correction_) {
            correction_->words = scene.annotation.words;
            correction_->marks = scene.annotation.marks;
            scene.annotation = *correction_;
        }
        return scene;
    }

    Annotation cardAsShown() const {
        const std::optional<CardInPlay> shown = card();
        if (!shown) return {"No card is needed here: win if you can, or else block."};
        if (!shown->column) {
            return {.words = std::string(DIAGRAM_RULES),
                    .marks = unaided_ ? std::vector<Mark>{} : marksOf(shown->diagram, board_)};
        }
        if (unaided_) return {};
        const Reason reason{.line = {*shown->column}, .purpose = purposeOf(board_, *shown->column)};
        const std::string why =
            reason.isTelling() ? " It " + describeReason(board_, reason, notation_) + '.' : "";
        return {.words = "The card says column " + notation_.column(*shown->column) + '.' + why,
                .ghosts = ghostsOf(board_, reason.line)};
    }

    void addActions(Bindings& bindings) override {
        if (!solved_) {
            bindings.add(actions::DROP,
                         [this](const Request& drop) { tryMove(drop.square.column); });
            if (unaided_) bindings.add(SHOW_CARD, [this] { miss(); });
        } else if (!board_.isOver()) {
            bindings.add(actions::coach::EXPLORE, [this] {
                follow(explore({.board = exercise_.puzzle.board()}, view, context));
            });
        }
        if (solved_ || onlyCard_) bindings.add(solved_ ? NEXT : SKIP, [this] { finish(NEXT); });
    }

    void miss() {
        if (std::exchange(unaided_, false)) exercise_.onMiss();
    }

    void tryMove(int column) {
        if (!board_.isLegal(column)) return view.refuseColumn(board_, column);
        const CardInPlay current = card().value_or(CardInPlay{});
        const auto [rule, columns] = moveOf(current.diagram, board_);
        // On a symmetrical board, a move's mirror image is the same move.
        if (current.column ? shapeOf(board_.after(column)) == shapeOf(board_.after(*current.column))
                           : std::ranges::count(columns, column) > 0) {
            return play(column);
        }
        miss();
        ++refused_;
        news_ = fmt::format("Not column {}.", notation_.column(column));
        if (!current.column) correct(column, current.diagram);
    }

    /// Says what is wrong with the column, and draws the threat that was overlooked.
    void correct(int column, const Diagram& diagram) {
        const auto [rule, columns] = moveOf(diagram, board_);
        const Square above{column, board_.height(column) + 1};
        const auto isUnder = [&](Side side) {
            return rule > Diagram::Rule::BLOCK && above.row < NUM_ROWS &&
                   board_.wouldWin(side, above);
        };
        const std::vector<Mark> marks = marksOf(diagram, board_);
        const auto mark = std::ranges::find(marks, Square{column, above.row - 1}, &Mark::square);
        const char symbol = mark == marks.end() ? '.' : mark->symbol;
        Reason wrong{.line = {column}};
        if (isUnder(Side::BLACK)) {
            news_ += " It is under Black's threat.";
        } else if (isUnder(Side::RED) && !isDigit(symbol)) {
            news_ += " It is under your own threat.";
            wrong.purpose = {Purpose::Kind::FORCES, above};
        } else if (symbol == 'x') {
            news_ += " It has an x.";
        }
        news_ += fmt::format(" Play column {}: {}.", notation_.column(columns.front()),
                             WHY_RIGHT.at(static_cast<std::size_t>(rule)));
        correction_ = marksOf(board_, wrong);
        if (wrong.purpose.kind != Purpose::Kind::NONE) correction_->threats = {{above, Side::RED}};
        correction_->ghosts = ghostsOf(board_, {columns.front()});
    }

    void play(int column) {
        Board next = board_.after(column);
        solved_ = next.isOver() || (onlyCard_ && onlyCard_->column);
        if (!solved_) next.drop(work("Black is thinking", std::bind_front(exercise_.defend, next)));
        const bool hadDiagram = hasDiagram();
        board_ = next;
        correction_.reset();
        news_ = solved_ ? exercise_.onSolved(unaided_)
                        : "Black plays column " + notation_.column(board_.moves().back()) + '.';
        if (board_.isOver())
            news_ += refused_ == 0 ? " No move was refused."
                                   : " You had " + counted(refused_, "move") + " refused.";
        if (!hadDiagram && hasDiagram()) news_ += " This diagram serves to the end.";
    }

    const Exercise& exercise_;
    std::optional<CardInPlay> onlyCard_;
    Notation notation_ = context.notationFor({});
    Board board_ = exercise_.puzzle.board();
    std::string news_ = exercise_.words;
    /// The diagram's column and the threat that was overlooked, after a wrong move.
    std::optional<Annotation> correction_;
    int refused_ = 0;
    bool solved_ = false;
    bool unaided_ = true;
};

/// Whole games as Red against the perfect player, with each card shown.
Next playWithCards(View& view, const Context& context) {
    Exercise game{{}, "Play with the cards"};
    game.score = [](bool /*unaided*/) { return "Against the perfect player"; };
    game.onSolved = [](bool /*unaided*/) {
        return "You have beaten the perfect player. That was practice: the drill teaches these "
               "cards by heart, and the climb tests you without them.";
    };
    Next next = NEXT;
    while (next.action == NEXT) {
        game.defend = std::bind_front(perfectDefence, freshSeed(), context.engine);
        next = CardScreen(game, std::nullopt, /*isShown=*/true, view, context).run();
    }
    return next;
}

}  // namespace

Next playCard(Exercise exercise, const CardInPlay& card, bool isShown, View& view,
              const Context& context) {
    // It sees simple traps, and seldom plays the same game twice.
    constexpr int DEFENDING_LEVEL = 5;
    exercise.defend = [&, seed = freshSeed()](const Board& board, const SearchLimits& limits) {
        return chooseAtLevel(DEFENDING_LEVEL, seed, board, context.engine, limits).column;
    };
    return CardScreen(exercise, card, isShown, view, context).run();
}

Next openStrategy(View& view, const Context& context) {
    const Lesson& lesson = lessonCalled("diagrams");
    return loopMenu(view, context, [&] {
        const Progress progress(context);
        const Deck deck(Side::RED, progress, dayNow());
        const Section summary{"A complete way to win as Red",
                              {"Each card is a move, or a diagram that wins by a few rules.",
                               describeShareWon(deck)}};
        const bool hasDrilled = deck.unseen.size() < deck.size;
        const int chosen = hasDrilled ? 2 : progress.isDone(lesson) ? 1 : 0;
        Choices choices{{"Red's strategy", {}, chosen, {}, {summary}}};
        choices.add({"Lesson", "a diagram's rules, and three endings to win"},
                    std::bind_front(takeLesson, lesson));
        choices.add({"Play with the cards", "beat the perfect player, with each card shown"},
                    playWithCards);
        choices.add({"Drill", describeDeck(deck)}, std::bind_front(drill, Side::RED, dayNow()));
        choices.add({"The climb", "the exam, with no card shown"},
                    std::bind_front(openClimb, freshSeed()));
        return choices;
    });
}

void printStrategyAsJson(const Context& context, std::ostream& out) {
    const Deck deck(Side::RED, Progress(context), dayNow());
    const Notation notation = context.notationFor({});
    std::vector<const Card*> cards;
    for (const Card& card : cardsOf(Side::RED)) cards.push_back(&card);
    putLikeliestFirst(cards);
    std::vector<int> marks;
    for (const Card* card : cards) {
        Json positions = Json::array();
        for (const auto& moves : card->positions) positions.push_back(notation.moves(moves));
        if (!card->column) marks.push_back(card->diagram.markCount());
        out << toLine({{"positions", positions},
                       {"column", card->column ? Json(notation.numberOf(*card->column)) : Json()},
                       {"diagram", card->column ? Json() : Json(rowsOf(card->diagram))},
                       {"learned", deck.learned.contains(card)}})
            << '\n';
    }
    std::ranges::sort(marks);
    const double median = (marks.at((marks.size() - 1) / 2) + marks.at(marks.size() / 2)) / 2.0;
    out << toLine({{"learned", deck.learned.size()},
                   {"percent_won", percentWonWith(deck.learned)},
                   {"moves", cards.size() - marks.size()},
                   {"diagrams", marks.size()},
                   {"median_marks", median}})
        << '\n';
}

}  // namespace connect4::learn
