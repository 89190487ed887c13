#include "features/coach/reasons/plan.hpp"

#include <map>

#include "features/coach/reasons/reason_phrases.hpp"
#include "player/search/threats.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"

namespace {

using Kind = Plan::Kind;

/// Carries out a plan from its marks and its words, on the naive referee, with no search.
class Follower {
public:
    Follower(Kind kind, Annotation shown, Dice& dice)
        : kind_(kind), shown_(std::move(shown)), dice_(dice) {
        std::ranges::sort(shown_.marks, {}, &Mark::symbol);
    }

    int move(const Board& board) {
        const NaiveGame game(board.rules(), board.moves());
        const char other = game.mover() == 'R' ? 'B' : 'R';
        const Square pale = shown_.ghosts.at(0).square;
        if (game.at(pale.column, pale.row) == '.') return pale.column;
        if (const auto wins = game.winningColumns(game.mover()); !wins.empty()) return wins[0];
        const auto blocks = game.winningColumns(other);
        if (!blocks.empty() && kind_ != Kind::PAIR) return blocks[0];
        for (const auto& [square, kind, symbol] : shown_.marks) {
            if (kind == Mark::Kind::TAKE && game.height(square.column) == square.row) {
                return square.column;
            }
        }
        if (kind_ == Kind::PAIR) return partnerOf(board.moves().back(), game);
        REQUIRE(kind_ == Kind::WAIT);

        std::vector<int> waiting = board.legalColumns();
        std::erase_if(waiting, [&](int column) {
            const int above = game.height(column) + 1;
            return above < board.rules().rows() &&
                   (game.wouldWin('R', column, above) || game.wouldWin('B', column, above));
        });
        REQUIRE_FALSE(waiting.empty());
        return dice_.pick(waiting);
    }

private:
    int partnerOf(int column, const NaiveGame& game) const {
        const Square played{column, game.height(column) - 1};
        const auto letter = std::ranges::find(shown_.marks, played, &Mark::square);
        if (letter == shown_.marks.end() || letter->kind != Mark::Kind::PAIR) return column;
        const auto twin = std::ranges::find_if(shown_.marks, [&](const Mark& mark) {
            return mark.symbol == letter->symbol && mark.square != played;
        });
        return twin->square.column;
    }

    Kind kind_;
    Annotation shown_;
    Dice& dice_;
};

/// The defence is perfect, or else any move that does not lose at once.
int defenceIn(const Board& board, const Engine* perfect, Dice& dice) {
    if (perfect != nullptr) return perfect->bestMove(board).column;
    std::vector<int> columns = board.legalColumns();
    std::erase_if(columns, [&](int column) {
        const Board next = board.after(column);
        return !next.isOver() && !playableThreatsOf(next, next.sideToMove()).empty();
    });
    return dice.pick(columns.empty() ? board.legalColumns() : columns);
}

void playOut(Board board, const Plan& plan, Outcome goal, const Engine* perfect, Dice& dice) {
    const Board start = board;
    const Side planner = board.sideToMove();
    Follower follower(plan.kind, marksOf(start, reasonFromPlan(start, plan, goal)), dice);
    int defences = 0;
    while (!board.isOver()) {
        const bool plans = board.sideToMove() == planner;
        defences += plans ? 0 : 1;
        board.drop(plans ? follower.move(board) : defenceIn(board, perfect, dice));
    }
    REQUIRE(board.winner() != opponentOf(planner));
    if (goal == Outcome::WIN) REQUIRE(board.winner() == planner);
    if (goal == Outcome::WIN && defences > 0)
        REQUIRE_FALSE(finishesWithin(start, plan, std::min(defences, 3)));
}

}  // namespace

TEST_CASE("A follower who knows only the marks gets its result against any defence", "[stress]") {
    Dice dice(21, 0);
    const Engine engine({.hashMegabytes = 16});
    std::map<std::pair<Outcome, Kind>, int> seen;
    int swapping = 0;
    for (const Rules& rules :
         std::vector<Rules>{{}, {6, 5}, {5, 5}, {7, 6, 4, false}, {8, 5, 5}, {9, 7, 5}}) {
        for (int round = 0; round < rounds(30, 1000); ++round) {
            const Board board = quietPosition(rules, 6 + dice.below(16), dice);
            INFO(movesOf(board));
            const int result = engine.solveWeakly(board).value();
            for (const Outcome goal : {Outcome::WIN, Outcome::DRAW}) {
                const std::optional<Plan> plan = findPlan(board, board.legalColumns(), goal);
                if (!plan) continue;
                REQUIRE(result >= static_cast<int>(goal));
                ++seen[{goal, plan->kind}];
                swapping += plan->swaps.empty() ? 0 : 1;
                for (int game = 0; game < 4; ++game) {
                    playOut(board, *plan, goal, game == 0 ? &engine : nullptr, dice);
                }
            }
        }
    }
    for (const Kind kind : {Kind::FORCE, Kind::FILL, Kind::WAIT, Kind::PAIR}) {
        CHECK(seen[{Outcome::WIN, kind}] > 0);
    }
    CHECK(seen[{Outcome::DRAW, Kind::WAIT}] > 0);
    CHECK(seen[{Outcome::DRAW, Kind::PAIR}] > 0);
    CHECK(swapping > 0);
}
