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
    "Play the first that you can: a win, a block, the lowest digit, an even row, a +, an odd row. "
    "Ties go to the centre. Never play under Black's threat. An x comes last of all, and so does "
    "a square under your own threat that has no digit.";

/// In the order of Diagram::Rule.
constexpr auto NAMES_OF_RULES = std::to_array<std::string_view>(
    {"a win", "a block", "the lowest digit", "an even row", "a +", "an odd row", "a last resort"});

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
            scene.annotation.ghosts = ghostsOf(board_, {*correction_});
            // A threat that was overlooked is the usual cause.
            for (const Side side : BOTH_SIDES) {
                for (const Square square : threatsOf(board_, side)) {
                    scene.annotation.threats.push_back({square, side});
                }
            }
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
        return {.words = "The card says column " + notation_.column(*shown->column) + '.',
                .ghosts = ghostsOf(board_, {*shown->column})};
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
        const auto name = [&](int each) { return notation_.column(each); };
        news_ = fmt::format("Not column {}.", name(column));
        if (current.column) return;
        correction_ = columns.front();
        news_ += fmt::format(" The rules give {}: column {}.",
                             NAMES_OF_RULES.at(static_cast<std::size_t>(rule)),
                             listed(columns, name, " or "));
    }

    void play(int column) {
        Board next = board_.after(column);
        solved_ = next.isOver() || (onlyCard_ && onlyCard_->column);
        if (!solved_) next.drop(work("Black is thinking", std::bind_front(exercise_.defend, next)));
        const bool hadDiagram = hasDiagram();
        board_ = next;
        correction_.reset();
        news_ = solved_ ? exercise_.onSolved(unaided_)
                        : "Black plays " + notation_.column(board_.moves().back()) + '.';
        if (!hadDiagram && hasDiagram()) news_ += " This diagram serves to the end.";
    }

    const Exercise& exercise_;
    std::optional<CardInPlay> onlyCard_;
    Notation notation_ = context.notationFor({});
    Board board_ = exercise_.puzzle.board();
    std::string news_ = exercise_.words;
    /// The diagram's column, after a wrong move.
    std::optional<int> correction_;
    bool solved_ = false;
    bool unaided_ = true;
};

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

Next playWithCards(View& view, const Context& context) {
    Exercise game{{}, "Play with the cards"};
    game.score = [](bool /*unaided*/) { return "Against the perfect player"; };
    game.onSolved = [](bool /*unaided*/) {
        return "You have beaten the perfect player. The drill teaches these cards by heart, and "
               "the climb tests you without them.";
    };
    game.defend = [&](const Board& board, const SearchLimits& limits) {
        return context.engine.bestMove(board, limits).column;
    };
    const Next next = CardScreen(game, std::nullopt, /*isShown=*/true, view, context).run();
    return next.action == NEXT ? actions::CLOSE : next;
}

Next openStrategy(View& view, const Context& context) {
    const Lesson& lesson = *std::ranges::find(builtInLessons(), "diagrams", &Lesson::name);
    return loopMenu(view, context, [&] {
        const Progress progress(context);
        const Deck deck(Side::RED, progress, dayNow());
        const Section summary{"A complete way to win as Red",
                              {"Each card is a move, or a diagram that wins by a few rules.",
                               describeShareWon(deck)}};
        const bool hasDrilled = deck.unseen.size() < deck.size;
        const int chosen = hasDrilled ? 2 : progress.isDone(lesson) ? 1 : 0;
        Choices choices{{"Red's strategy", {}, chosen, {}, {summary}}};
        choices.add({"Lesson", "how to read a diagram, in five minutes"},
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
