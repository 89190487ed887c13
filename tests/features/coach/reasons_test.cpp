#include <map>
#include <set>

#include "features/coach/reasons/reason_phrases.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"

namespace {

char other(char side) {
    return side == 'R' ? 'B' : 'R';
}

bool allAreThreats(const NaiveGame& game, char side, const std::vector<Square>& squares) {
    return !squares.empty() && std::ranges::all_of(squares, [&](Square square) {
        return game.at(square.column, square.row) == '.' &&
               game.wouldWin(side, square.column, square.row);
    });
}

/// Whether each reply in the line blocks a win at once, and the line ends in a win.
bool isForcing(NaiveGame game, const std::vector<int>& line) {
    const char mover = game.mover();
    for (const int column : line) {
        const bool blocks = std::ranges::count(game.winningColumns(mover), column) > 0;
        if (game.mover() != mover && (!blocks || !game.winningColumns(game.mover()).empty())) {
            return false;
        }
        game.drop(column);
    }
    return game.winner() == mover;
}

/// Judges a reason by the naive referee and the move's exact score.
bool isTrue(const Board& board, int column, int score, const Reason& reason) {
    const NaiveGame before(board.rules(), board.moves());
    const NaiveGame after(board.rules(), board.after(column).moves());
    const char mover = before.mover();
    const int moves = score == 0 ? 0 : movesToWin(score, board.emptySquares());
    const std::vector<Square>& squares = reason.squares;
    switch (reason.idea) {
        case Idea::WINS_NOW: return after.winner() == mover && score > 0 && moves == 1;
        case Idea::MUST_BLOCK:
            return std::ranges::count(before.winningColumns(other(mover)), column) == 1 &&
                   reason.losesAt.size() == after.winningColumns(other(mover)).size();
        case Idea::DOUBLE_THREAT:
            return allAreThreats(after, mover, squares) &&
                   after.winningColumns(mover).size() >= 2 && score > 0 && moves == 2;
        case Idea::STACKED_THREATS:
            return allAreThreats(after, mover, squares) &&
                   squares.at(1) == Square{squares[0].column, squares[0].row + 1} && score > 0;
        case Idea::FORCING_SEQUENCE:
            return isForcing(before, reason.line) && score > 0 &&
                   std::ssize(reason.line) >= 2 * moves - 1;
        case Idea::PARITY_THREAT:
            return allAreThreats(after, mover, squares) && score > 0 && reason.plan &&
                   reason.plan->method.squares == squares;
        case Idea::WINNING_PLAN: return score > 0 && reason.plan;
        case Idea::DRAWING_PLAN: return score == 0 && reason.plan;
        case Idea::STOPS_THREAT:
            return isForcing(before.passed(), reason.threat) && (score >= 0 || moves > 2);
        case Idea::IGNORES_THREAT:
            return !before.winningColumns(other(mover)).empty() &&
                   allAreThreats(after, other(mover), squares) && score < 0 && moves == 1;
        case Idea::GIVES_SQUARE_ABOVE:
            return after.winningColumns(other(mover)) == std::vector{column} && score < 0 &&
                   moves == 1;
        default: return squares.empty() && reason.line.at(0) == column;
    }
}

/// Whether each of the opponent's moves in the line is as good as any, by exhaustive search.
bool opponentPlaysBest(const Board& start, const Plan& plan, NaiveGame::Memo& memo) {
    NaiveGame game(start.rules(), start.moves());
    for (std::size_t i = 0; i < plan.preparation; i += 2) {
        game.drop(plan.line[i]);
        const int best = game.score(memo);
        game.drop(plan.line[i + 1]);
        if (-game.score(memo) != best) return false;
    }
    return true;
}

std::string adviceOn(const std::string& moves) {
    const Board board = boardAfter(moves);
    const Advice advice = advise(board, Engine({.hashMegabytes = 8}));
    return describeMove(board, advice.ofMove(), advice.reason, Notation());
}

}  // namespace

TEST_CASE("Every reason is true of its position", "[stress]") {
    Dice dice(15, 0);
    const Engine engine({.hashMegabytes = 16});
    std::map<Idea, int> seen;
    for (const Rules& rules : std::vector<Rules>{{}, {6, 5}, {5, 5}, {7, 6, 4, false}}) {
        for (int round = 0; round < rounds(100, 5000); ++round) {
            const Board board = round % 5 == 0 ? randomPosition(rules, dice)
                                               : quietPosition(rules, 8 + dice.below(14), dice);
            if (board.emptySquares() > 24) continue;
            const Analysis analysis = engine.analyze(board);
            for (const int column : {bestColumnOf(analysis), dice.pick(board.legalColumns())}) {
                const Reason reason = explainMove(board, column, *analysis[column], engine);
                INFO(movesOf(board) << " then " << column + 1 << ", idea " << int(reason.idea));
                REQUIRE(isTrue(board, column, *analysis[column]->score, reason));
                ++seen[reason.idea];
            }
        }
    }
    for (int idea = 0; idea <= int(Idea::NONE); ++idea) CHECK(seen[Idea(idea)] >= 2);
}

TEST_CASE("In a plan's line the opponent makes only its best moves", "[stress]") {
    Dice dice(17, 0);
    const Engine engine({.hashMegabytes = 8});
    std::map<Outcome, int> seen;
    for (int round = 0; round < rounds(150, 5000); ++round) {
        const Board board = quietPosition({}, 11 + dice.below(4), dice);
        INFO(movesOf(board));
        for (const Advice& advice : {advise(board, engine), teach(board, engine)}) {
            const std::optional<Plan>& plan = advice.reason.plan;
            if (!plan || plan->forced) continue;
            NaiveGame::Memo memo;
            REQUIRE(plan->againstBestPlay);
            REQUIRE(opponentPlaysBest(board, *plan, memo));
            ++seen[plan->goal];
        }
    }
    CHECK(seen[Outcome::WIN] > 0);
    CHECK(seen[Outcome::DRAW] > 0);
}

TEST_CASE("A line that holds the draw ends in a drawn position") {
    const Engine engine({.hashMegabytes = 8});
    Board board = boardAfter("344444255672565566263124");
    const Reason reason = advise(board, engine).reason;
    REQUIRE(reason.idea == Idea::DRAWING_PLAN);
    for (const int column : reason.line) board.drop(column);
    CHECK(engine.solve(board) == 0);
}

TEST_CASE("A line that the solver has not checked is not called the toughest") {
    const Board board = boardAfter("44444432655555");
    const Plan plan = findPlan(board, {2}, Outcome::WIN).value();
    const Reason reason{.idea = Idea::WINNING_PLAN, .line = plan.line, .plan = plan};
    CHECK_THAT(describeReason(board, reason, Notation()), has("For example") && !has("toughest"));
}

TEST_CASE("Advice never gives the flaw of its own move as the reason") {
    CHECK(adviceOn("42656442462244556662711115553") ==
          "column 3. Black must block, and Red then wins on the square above.");
    CHECK(adviceOn("44553") == "column 2. Black must block, and Red then wins in column 6.");

    Dice dice(18, 0);
    const Engine engine({.hashMegabytes = 4});
    int hopeless = 0;
    for (int round = 0; round < rounds(80, 5000); ++round) {
        const Board board = randomPosition({5, 4}, dice);
        INFO(movesOf(board));
        const Reason reason = teach(board, engine).reason;
        REQUIRE(reason.idea != Idea::IGNORES_THREAT);
        REQUIRE(reason.idea != Idea::GIVES_SQUARE_ABOVE);
        hopeless += reason.losesAt.empty() ? 0 : 1;
    }
    CHECK(hopeless > 0);
}

TEST_CASE("Each idea has its own row in the table, and its own words") {
    std::set<std::string_view> inJson;
    for (int i = 0; i <= int(Idea::NONE); ++i) {
        CHECK(namesOf(Idea(i)).idea == Idea(i));
        CHECK(ideaCalled(namesOf(Idea(i)).word) == Idea(i));
        CHECK(inJson.insert(namesOf(Idea(i)).json).second);
    }
    CHECK_FALSE(ideaCalled("luck"));
}

TEST_CASE("Threats made at once are counted") {
    const Board board = boardAfter("44554177");
    const Reason three{.idea = Idea::DOUBLE_THREAT, .squares = {{2, 0}, {4, 2}, {6, 2}}};
    CHECK(describeReason(board, three, Notation()) ==
          "makes 3 threats at once, in columns 3, 5 and 7");
    CHECK(nudgeTowards(board, {.reason = three}) == "One move makes 3 threats at once.");
}
