#include <map>
#include <regex>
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
            return std::ranges::count(before.winningColumns(other(mover)), column) == 1;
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
                   reason.plan->squares == squares;
        case Idea::WINNING_PLAN:
            return score > 0 && (reason.plan || reason.purpose.kind == Purpose::Kind::CORNERS);
        case Idea::DRAWING_PLAN: return score == 0 && reason.plan;
        case Idea::STOPS_THREAT:
            return isForcing(before.passed(), reason.purpose.sequence) && (score >= 0 || moves > 2);
        case Idea::IGNORES_THREAT:
            return !before.winningColumns(other(mover)).empty() &&
                   allAreThreats(after, other(mover), squares) && score < 0 && moves == 1;
        case Idea::GIVES_SQUARE_ABOVE:
            return after.winningColumns(other(mover)) == std::vector{column} && score < 0 &&
                   moves == 1;
        default: return squares.empty() && reason.line.at(0) == column;
    }
}

/// Judges the purpose of the last move that a reason shows.
bool hasPurpose(const Board& start, const Reason& reason) {
    using enum Purpose::Kind;
    NaiveGame before(start.rules(), start.moves());
    for (std::size_t i = 0; i + 1 < reason.shown; ++i) before.drop(reason.line[i]);
    const int column = reason.line.at(reason.shown - 1);
    const char mover = before.mover();
    const auto after = [&](NaiveGame game) {
        game.drop(column);
        return game;
    };
    const auto& [kind, threat, sequence] = reason.purpose;
    const auto makes = [&, square = threat](const NaiveGame& game) {
        return !game.wouldWin(game.mover(), square.column, square.row) &&
               allAreThreats(after(game), game.mover(), {square});
    };
    switch (kind) {
        case FORCES: return after(before).winningColumns(mover) == std::vector{threat.column};
        case BUILDS:
        case BUILDS_ENDING: return makes(before);
        case SPOILS:
        case SPOILS_ENDING: return makes(before.passed());
        case STOPS: return isForcing(before.passed(), sequence);
        case PREPARES: return isForcing(after(before).passed(), sequence);
        case CORNERS: return reason.outcome == Outcome::WIN;
        default: return sequence.empty();
    }
}

/// Whether each move of the line after the first is as good as any, by exhaustive search.
bool isBestPlay(const Board& start, const std::vector<int>& line, NaiveGame::Memo& memo) {
    Board board = start.after(line.at(0));
    for (std::size_t i = 1; i < line.size(); ++i) {
        const int best = NaiveGame(board.rules(), board.moves()).score(memo);
        board.drop(line[i]);
        const auto ended = scoreIfFinished(board);
        if ((ended ? *ended : -NaiveGame(board.rules(), board.moves()).score(memo)) != best)
            return false;
    }
    return board.isOver();
}

std::string adviceOn(const std::string& moves) {
    const Board board = boardAfter(moves);
    const Advice advice = advise(board, Engine({.hashMegabytes = 8}));
    return describeMove(board, advice.ofMove(), advice.reason, Notation());
}

}  // namespace

TEST_CASE("Every reason is true of its position", "[stress][long]") {
    Dice dice(15, 0);
    const Engine engine({.hashMegabytes = 16});
    const std::regex stringOfMoves("[0-9] [0-9]");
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
                REQUIRE(hasPurpose(board, reason));
                const std::string words =
                    describeMove(board, *analysis[column], reason, Notation(rules));
                REQUIRE_FALSE(std::regex_search(words, stringOfMoves));
                for (const Mark& mark : marksOf(board, reason).marks)
                    REQUIRE_FALSE(board.sideAt(mark.square));
                ++seen[reason.idea];
            }
        }
    }
    for (int idea = 0; idea <= int(Idea::NONE); ++idea) CHECK(seen[Idea(idea)] >= 2);
}

TEST_CASE("A line that leads to no plan is best play, and what is said to last longest does",
          "[stress]") {
    Dice dice(17, 0);
    const Engine engine({.hashMegabytes = 8});
    std::map<Outcome, int> seen;
    for (int round = 0; round < rounds(60, 5000); ++round) {
        const Board board = quietPosition({}, 10 + dice.below(4), dice);
        INFO(movesOf(board));
        NaiveGame::Memo memo;
        for (const Advice& advice : {advise(board, engine), teach(board, engine)}) {
            if (advice.reason.plan) continue;
            REQUIRE(isBestPlay(board, advice.reason.line, memo));
            const Outcome outcome = advice.reason.outcome.value();
            const int best = NaiveGame(board.rules(), board.moves()).score(memo);
            REQUIRE(outcome == outcomeOfScore(best));
            if (outcome == Outcome::LOSS) REQUIRE(advice.ofMove().score == best);
            for (const int column : board.legalColumns()) {
                const int score =
                    -NaiveGame(board.rules(), board.after(column).moves()).score(memo);
                const bool keeps = std::ranges::count(advice.reason.keeping, column) > 0;
                REQUIRE(keeps == (score >= std::min(best, 1)));
            }
            ++seen[outcome];
        }
    }
    CHECK(seen.size() == 3);
}

TEST_CASE("A line that holds the draw ends in a drawn position") {
    const Engine engine({.hashMegabytes = 8});
    Board board = boardAfter("344444255672565566263124");
    const Reason reason = advise(board, engine).reason;
    REQUIRE(reason.outcome == Outcome::DRAW);
    for (const int column : reason.line) board.drop(column);
    CHECK((board.isOver() ? scoreIfFinished(board) : engine.solve(board)) == 0);
}

TEST_CASE("With no plan in sight, a reason says what the move can be seen to do") {
    CHECK_THAT(adviceOn("31"), has("column 4, which prepares two threats at once"));
    CHECK_THAT(adviceOn("15614544234554"), has("makes a threat on an odd row"));
    CHECK_THAT(adviceOn("427555445244752"), has("cuts a line that Red is building"));
    // Two of the eleven lines through that square hold Red's discs.
    CHECK_THAT(adviceOn("31273"), has("Black can still make 9 different lines"));
    CHECK_THAT(adviceOn("444342214422573"), has("delays Red's win. Red would win at a ! mark"));
    CHECK_THAT(adviceOn("252343612256661171433451156732365"), !has("stops"));
    CHECK_THAT(adviceOn("35523554423341576644"),
               has("wins with the two threats stacked in column 6"));
    CHECK_THAT(adviceOn("2567"), has("learned by heart"));
    CHECK_THAT(adviceOn("222121221144"), has("Black must block"));
}

TEST_CASE("In a lost game a wait marks the opponent's threats, and no star") {
    const Board board = boardAfter("3571517251157737444433544");
    const Annotation marks = marksOf(board, teach(board, Engine({.hashMegabytes = 8})).reason);
    CHECK(std::ranges::count(marks.threats, SidedSquare{{1, 2}, Side::RED}) == 1);
    CHECK(std::ranges::count(marks.marks, '*', &Mark::symbol) == 0);
}

TEST_CASE("A hint plays the strategy's card, and shows its diagram, unless it has a plainer win") {
    const Engine engine({.hashMegabytes = 8});
    std::map<bool, int> seen;
    for (const Card& card : Strategy::builtIn().cards()) {
        if (seen[card.column.has_value()] == 3) continue;
        const Board board = analysisBoard({}, card.positions.front());
        INFO(movesOf(board));
        const Advice advice = teach(board, engine);
        REQUIRE(advice.ofMove().score > 0);
        if (advice.reason.plan || advice.reason.idea == Idea::WINNING_PLAN) continue;
        ++seen[card.column.has_value()];
        const std::string words = describeMove(board, advice.ofMove(), advice.reason, Notation());
        CHECK_THAT(words, has(card.column ? "a card of" : "a diagram of"));
        if (card.column) {
            CHECK(advice.column == card.column);
        } else {
            CHECK(std::ranges::count(moveOf(card.diagram, board).columns, advice.column) == 1);
            CHECK(marksOf(board, advice.reason).marks ==
                  marksOf(card.diagram, board.after(advice.column)));
        }
    }
    CHECK(seen[true] + seen[false] == 6);
}

TEST_CASE("Advice never gives the flaw of its own move as the reason") {
    CHECK(adviceOn("42656442462244556662711115553") ==
          "column 3, which blocks Red's line, but too late. Red then wins on the square above.");
    CHECK(adviceOn("44553") ==
          "column 2, which blocks Red's line, but too late. Red then wins in column 6.");

    Dice dice(18, 0);
    const Engine engine({.hashMegabytes = 4});
    int hopeless = 0;
    for (int round = 0; round < rounds(80, 5000); ++round) {
        const Board board = randomPosition({5, 4}, dice);
        INFO(movesOf(board));
        const Reason reason = teach(board, engine).reason;
        REQUIRE(reason.idea != Idea::IGNORES_THREAT);
        REQUIRE(reason.idea != Idea::GIVES_SQUARE_ABOVE);
        hopeless += everyMoveLosesAtOnce(board) ? 1 : 0;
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
    const Reason three{
        .idea = Idea::DOUBLE_THREAT, .squares = {{2, 0}, {4, 2}, {6, 2}}, .line = {5}};
    CHECK(describeReason(board, three, Notation()) ==
          "makes 3 threats at once, in columns 3, 5 and 7");
    CHECK(nudgeTowards(board, {.reason = three}) == "One move makes 3 threats at once.");
}

TEST_CASE("A column that cannot be paired to its top shows the threat that ends it") {
    const Board board = boardAfter("444265545545245777");
    const Advice advice = teach(board, Engine({.hashMegabytes = 8}));
    CHECK(std::ranges::count(marksOf(board, advice.reason).marks, Mark{{5, 2}}) == 1);
}
