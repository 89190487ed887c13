#include "features/coach/reasons/plan.hpp"

#include <map>

#include "player/search/threats.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"

namespace {

using Kind = Method::Kind;

/// Carries out a method as its words say, on the naive referee, with no search.
class Follower {
public:
    Follower(const Plan& plan, Dice& dice) : plan_(plan), dice_(dice), next_(plan.preparation) {}

    int move(const Board& board) {
        const NaiveGame game(board.rules(), board.moves());
        const char other = game.mover() == 'R' ? 'B' : 'R';
        if (const auto wins = game.winningColumns(game.mover()); !wins.empty()) return wins[0];
        if (next_ < plan_.line.size()) return plan_.line[std::exchange(next_, next_ + 2)];
        REQUIRE(plan_.method.kind != Kind::FORCE);
        if (plan_.method.kind == Kind::PAIR) return partnerOf(board.moves().back(), game);
        if (const auto blocks = game.winningColumns(other); !blocks.empty()) return blocks[0];
        if (plan_.method.kind == Kind::FILL) return plan_.method.squares[0].column;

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
        for (const auto& [one, other] : plan_.method.swaps) {
            if (played == one) return other.column;
            if (played == other) return one.column;
        }
        return column;
    }

    const Plan& plan_;
    Dice& dice_;
    std::size_t next_;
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

bool isQuietMove(const Board& board, int column) {
    const Side mover = board.sideToMove();
    return playableThreatsOf(board, opponentOf(mover)).empty() &&
           playableThreatsOf(board.after(column), mover).empty();
}

/// Plays to the end. It asks for the next move only while it prepares, and counts the quiet ones.
void playOut(Board board, Plan plan, const Engine* perfect, Dice& dice) {
    const Side planner = board.sideToMove();
    const Outcome goal = plan.goal;
    for (int quiet = plan.quietMoves; plan.preparation > 0;) {
        quiet -= isQuietMove(board, plan.line[0]) ? 1 : 0;
        REQUIRE(quiet >= 0);
        board.drop(plan.line[0]);
        board.drop(defenceIn(board, perfect, dice));
        REQUIRE_FALSE(board.winner());
        if (board.isOver()) break;
        const std::optional<Plan> rest = findPlan(board, board.legalColumns(), goal, quiet);
        REQUIRE(rest);
        plan = *rest;
    }
    const Board start = board;
    Follower follower(plan, dice);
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
    if (plan.method.kind == Kind::WAIT) REQUIRE(defences <= plan.method.safeMoves + 1);
}

}  // namespace

TEST_CASE("A follower who knows only the plan gets its result against any defence", "[stress]") {
    Dice dice(21, 0);
    const Engine engine({.hashMegabytes = 16});
    std::map<std::pair<Outcome, Kind>, int> seen;
    int swapping = 0;
    for (const Rules& rules :
         std::vector<Rules>{{}, {6, 5}, {5, 5}, {7, 6, 4, false}, {8, 5, 5}, {9, 7, 5}}) {
        for (int round = 0; round < rounds(15, 1000); ++round) {
            const Board board = quietPosition(rules, 6 + dice.below(16), dice);
            INFO(movesOf(board));
            const int result = engine.solveWeakly(board).value();
            for (const Outcome goal : {Outcome::WIN, Outcome::DRAW}) {
                const std::optional<Plan> plan = findPlan(board, board.legalColumns(), goal, 2);
                if (!plan) continue;
                REQUIRE(result >= static_cast<int>(goal));
                ++seen[{goal, plan->method.kind}];
                swapping += plan->method.swaps.empty() ? 0 : 1;
                playOut(board, *plan, &engine, dice);
                for (int game = 0; game < 3; ++game) playOut(board, *plan, nullptr, dice);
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

TEST_CASE("The search for a plan can be stopped, and then claims nothing") {
    const std::atomic<bool> stop = true;
    const Board board = boardAfter("ffgg", {12, 9, 6});
    CHECK_FALSE(findPlan(board, board.legalColumns(), Outcome::WIN, 4, {.stop = &stop}));
}
