#include "features/coach/play_out.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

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
    PlayOutScreen(const Board& board, const Reason& reason, View& where, const Context& settings)
        : Activity(where, settings), start_{board, reason} {}

private:
    struct Round {
        Board board;
        /// The latest that the coach gave.
        Reason reason;
        Annotation marks{};
        /// What the plan may play. Empty until the coach has been asked about this turn.
        std::vector<int> allowed{};
        std::string news{};
    };

    const Board& board() const { return round_.board; }
    bool personPlans() const { return person_ == planner_; }

    Scene scene() override {
        playUntilPersonsTurn();
        Scene scene{board(), notation_, "Play it out"};
        scene.panel.news = round_.news;
        scene.controls.enterNeedsAim = true;
        if (board().isOver()) {
            scene.panel.headline = sentence(howItEnded(board()));
            scene.controls.onEnter = PLAY_AGAIN;
            return scene;
        }
        scene.panel.status = fmt::format("As {}, {}", nameOf(person_),
                                         personPlans() ? "follow the plan" : "beat the plan");
        scene.annotation = round_.marks;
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
        bindings.add(PLAY_AGAIN, [this] { round_ = start_; });
        bindings.add(SWAP_SIDES, [this] {
            person_ = opponentOf(person_);
            round_ = start_;
        });
    }

    void playUntilPersonsTurn() {
        while (!board().isOver()) {
            const Side mover = board().sideToMove();
            if (mover == planner_ && round_.allowed.empty()) askCoach();
            if (mover == person_) return;
            const int column = personPlans() ? variedDefence(board(), dice_) : round_.allowed.at(0);
            round_.news = fmt::format("{} plays column {}{}.", nameOf(mover),
                                      notation_.column(column), letterIn(column));
            drop(column);
        }
    }

    /// The disc will hide it, so it has to be said.
    std::string letterIn(int column) const {
        const std::vector<Mark>& marks = round_.marks.marks;
        const auto mark =
            std::ranges::find(marks, Square{column, board().height(column)}, &Mark::square);
        const bool isLetter = mark != marks.end() && mark->kind == Mark::Kind::PAIR;
        return isLetter ? fmt::format(", on the letter {}", mark->symbol) : "";
    }

    void askCoach() {
        Reason& reason = round_.reason;
        Verdict verdict;
        if (board().discCount() > start_.board.discCount()) {
            if (reason.plan && reason.plan->kind != Plan::Kind::FORCE && reason.shown == 1) {
                round_.marks = marksOfRule(board(), *reason.plan);
                round_.allowed = movesOfPlan(board(), *reason.plan);
                return;
            }
            const Advice advice = work("Following the plan", [&](const SearchLimits& limits) {
                return teach(board(), context.engine, limitedTo(limits, 3 * TIME_TO_EXPLAIN));
            });
            reason = advice.reason;
            verdict = advice.ofMove();
        }
        const std::string words = "Plan: " + describeMove(board(), verdict, reason, notation_);
        round_.marks = marksOf(board(), reason, words);
        round_.allowed = {reason.line.front()};
    }

    void tryMove(int column) {
        // A key may have cut the computer's turn short.
        playUntilPersonsTurn();
        if (!board().isLegal(column)) return view.refuseColumn(board(), column);
        const bool isAllowed =
            std::ranges::count(round_.allowed, column) > 0 || board().after(column).winner();
        if (personPlans() && !isAllowed) {
            const auto name = [&](int allowed) { return notation_.column(allowed); };
            return view.say(fmt::format("Not column {}: the plan plays column {}.", name(column),
                                        listed(round_.allowed, name, " or ")));
        }
        round_.news.clear();
        drop(column);
    }

    void drop(int column) {
        round_.board.drop(column);
        round_.allowed.clear();
    }

    Round start_;
    Round round_ = start_;
    Side planner_ = start_.board.sideToMove();
    Side person_ = planner_;
    Notation notation_ = context.notationFor(start_.board.rules());
    Dice dice_{std::random_device{}(), 0};
};

}  // namespace

Next playOut(const Board& board, const Reason& reason, View& view, const Context& context) {
    return PlayOutScreen(board, reason, view, context).run();
}

}  // namespace connect4
