#include "features/coach/play_out.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "features/coach/reasons/forcing.hpp"
#include "features/coach/reasons/reason_phrases.hpp"
#include "player/search/budget.hpp"
#include "player/search/threats.hpp"
#include "player/support/dice.hpp"
#include "textui/phrases.hpp"

namespace connect4 {
namespace {

constexpr Action PLAY_AGAIN{"again", 'r', "again", "start again, against another defence"};
constexpr Action SWAP_SIDES{"swap", 's', "swap sides", "start again on the other side"};

/// Any move that loses neither at once nor to a run of threats, as far as there is one.
int variedDefence(const Board& board, Dice& dice) {
    const auto merit = [&](int column) {
        const Board next = board.after(column);
        if (next.isOver()) return 4;
        if (playableThreatsOf(next, next.sideToMove()).empty()) return hasForcingWin(next) ? 2 : 3;
        return firstBlockAmong(board, {column}) ? 1 : 0;
    };
    std::vector<int> columns = board.legalColumns();
    const int best = merit(std::ranges::max(columns, {}, merit));
    std::erase_if(columns, [&](int column) { return merit(column) < best; });
    return dice.pick(columns);
}

class PlayOutScreen final : public Activity {
public:
    PlayOutScreen(const PlayOut& start, View& where, const Context& settings)
        : Activity(where, settings), start_(start) {}

private:
    struct Round {
        PlayOut plan;
        /// Empty until the guide has been asked about this turn.
        std::vector<int> allowed{};
        std::string news{};
        int slips = 0;
    };

    const Board& board() const { return round_.plan.board; }
    bool personPlans() const { return person_ == start_.planner; }

    Scene scene() override {
        playUntilPersonsTurn();
        Scene scene{board(), notation_, start_.title};
        scene.panel.news = round_.news;
        scene.controls.enterNeedsAim = true;
        if (board().isOver()) {
            scene.panel.headline = sentence(howItEnded(board()));
            scene.controls.onEnter = start_.onCarriedOut ? actions::CLOSE : PLAY_AGAIN;
            return scene;
        }
        scene.panel.status = fmt::format("As {}, {}", nameOf(person_),
                                         personPlans() ? "follow the plan" : "beat the plan");
        scene.annotation = round_.plan.annotation;
        std::erase_if(scene.annotation.ghosts, [&](const SidedSquare& ghost) {
            return board().sideAt(ghost.square).has_value();
        });
        return scene;
    }

    void addActions(Bindings& bindings) override {
        if (!board().isOver()) {
            bindings.add(actions::DROP,
                         [this](const Request& drop) { tryMove(drop.square.column); });
        }
        bindings.add(PLAY_AGAIN, [this] { round_ = {start_}; });
        bindings.add(SWAP_SIDES, [this] {
            person_ = opponentOf(person_);
            round_ = {start_};
        });
    }

    void playUntilPersonsTurn() {
        while (!board().isOver()) {
            const Side mover = board().sideToMove();
            if (mover == start_.planner && round_.allowed.empty()) askGuide();
            if (mover == person_) return;
            const int column = personPlans() ? variedDefence(board(), dice_) : round_.allowed.at(0);
            round_.news = fmt::format("{} plays {}{}.", nameOf(mover), notation_.column(column),
                                      letterIn(column));
            drop(column);
        }
    }

    /// The disc will hide it, so it has to be said.
    std::string letterIn(int column) const {
        const std::vector<Mark>& marks = round_.plan.annotation.marks;
        const auto mark =
            std::ranges::find(marks, Square{column, board().height(column)}, &Mark::square);
        const bool isLetter = mark != marks.end() && mark->kind == Mark::Kind::PAIR;
        return isLetter ? fmt::format(", on the letter {}", mark->symbol) : "";
    }

    void askGuide() {
        const Guidance guidance = work("Following the plan", [&](const SearchLimits& limits) {
            return round_.plan.guide(board(), limits);
        });
        round_.allowed = guidance.allowed;
        if (guidance.annotation) round_.plan.annotation = *guidance.annotation;
    }

    void tryMove(int column) {
        // A key may have cut the computer's turn short.
        playUntilPersonsTurn();
        if (!board().isLegal(column)) return view.refuseColumn(board(), column);
        const bool isAllowed =
            std::ranges::count(round_.allowed, column) > 0 || board().after(column).winner();
        if (personPlans() && !isAllowed) {
            ++round_.slips;
            const auto name = [&](int allowed) { return notation_.column(allowed); };
            return view.say(fmt::format("Not column {}: the plan plays {}.", name(column),
                                        listed(round_.allowed, name, " or ")));
        }
        round_.news.clear();
        drop(column);
    }

    void drop(int column) {
        round_.plan.board.drop(column);
        round_.allowed.clear();
        if (board().isOver() && personPlans() && start_.onCarriedOut) {
            round_.news = start_.onCarriedOut(round_.slips);
        }
    }

    const PlayOut& start_;
    Round round_{start_};
    Side person_ = start_.planner;
    Notation notation_ = context.notationFor(start_.board.rules());
    Dice dice_{std::random_device{}(), 0};
};

/// Asks the coach at each turn, until the move of a method has been played.
struct CoachGuide {
    Engine engine;
    Notation notation;
    /// The latest advice, and how many discs its board had.
    int discs;
    Reason reason;
    Verdict verdict{};

    Guidance operator()(const Board& board, const SearchLimits& limits) {
        const Side planner = board.sideToMove();
        const Method* method = reason.method();
        const bool hasMoved = board.discCount() > discs;
        if (hasMoved && method != nullptr && method->kind != Method::Kind::FORCE &&
            reason.shown == 1) {
            Annotation marks = marksOfMethod(board, planner, *method);
            marks.words = "Win if you can. " + describeMethod(planner, *method);
            return {movesOfMethod(board, *method), marks};
        }
        if (hasMoved) {
            const Advice advice = teach(board, engine, limitedTo(limits, 3 * TIME_TO_EXPLAIN));
            discs = board.discCount();
            reason = advice.reason;
            verdict = advice.ofMove();
        }
        const std::string words = "Plan: " + describeMove(board, verdict, reason, notation);
        return {{reason.line.front()}, marksOf(board, reason, words)};
    }
};

}  // namespace

bool canPlayOut(const Reason& reason) {
    return reason.outcome > Outcome::LOSS && reason.idea != Idea::WINS_NOW;
}

PlayOut planOf(const Board& board, const Reason& reason, const Context& context) {
    const CoachGuide guide{context.engine, context.notationFor(board.rules()), board.discCount(),
                           reason};
    return {.board = board, .planner = board.sideToMove(), .guide = guide};
}

Next playOut(const PlayOut& start, View& view, const Context& context) {
    return PlayOutScreen(start, view, context).run();
}

}  // namespace connect4
