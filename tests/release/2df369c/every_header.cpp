// A program written against this release, which uses all that its installed headers offer. It must
// build unchanged, and print every_header.txt, with every later one.

#include <connect4/board/board.hpp>
#include <connect4/board/rules.hpp>
#include <connect4/board/winning_lines.hpp>
#include <connect4/player/human_player.hpp>
#include <connect4/player/match.hpp>
#include <connect4/player/minimax_player.hpp>
#include <connect4/player/player.hpp>
#include <connect4/player/random_player.hpp>
#include <connect4/player/search/engine.hpp>
#include <connect4/player/search/limits.hpp>
#include <connect4/player/search/score.hpp>
#include <connect4/player/search/vector_path.hpp>
#include <iostream>

using namespace connect4;

namespace {

// The release cannot print a Board, so programs have their own way, which must stay unambiguous.
std::ostream& operator<<(std::ostream& out, const Board& board) {
    for (const int column : board.moves()) out << column;
    return out;
}

template <class... Values>
void show(const Values&... values) {
    ((std::cout << values << ' '), ...) << "|\n";
}

template <class Error, class Action>
bool throws(Action action) {
    try {
        action();
    } catch (const Error&) {
        return true;
    }
    return false;
}

class Leftmost : public Player {
public:
    int suggestMove(const Board& board) override { return board.legalColumns().front(); }
};

class OffTheBoard : public Player {
public:
    int suggestMove(const Board& board) override { return board.rules().columns(); }
};

struct Typist : MoveSource {
    int askColumn(const Board& /*board*/) override { return next--; }
    void refuseColumn(const Board& /*board*/, int column) override { show("refused", column); }
    int next = 7;
};

void useRules() {
    const Rules rules(9, 7, 5, false);
    show(NUM_COLUMNS, NUM_ROWS, NUM_TO_CONNECT, Rules::MIN_COLUMNS, Rules::MAX_COLUMNS,
         Rules::MIN_ROWS, Rules::MAX_ROWS, Rules::MIN_TO_CONNECT, Rules::MAX_TO_CONNECT);
    show(rules.columns(), rules.rows(), rules.toConnect(), rules.diagonals(), rules.squares(),
         rules.contains({8, 6}), rules == Rules{}, rules.describe(), nameOf(opponentOf(Side::RED)));
    const WinningLines lines{Rules{}};
    const Line& line = lines.all().front();
    const auto [column, row] = line.back();
    show(lines.all().size(), lines.through({3, 2}).size(), column, row, line[0] < line[1],
         throws<std::invalid_argument>([] { return Rules(3, 3); }));
}

void useBoard() {
    Leftmost red;
    Leftmost black;
    Board board(&red, &black);
    for (const int column : {3, 3, 4, 4, 5, 5}) board.drop(column);
    show(board, board.at({3, 0}) == &red, board.sideAt({3, 1}) == Side::BLACK, board.height(3),
         board.discCount(), board.emptySquares(), board.isLegal(7), board.lastMove()->row,
         board.wouldWin(board.sideToMove(), {2, 0}), board.winningLines().all().size());
    const Board won = board.after(2);
    show(won.isOver(), nameOf(*won.winner()), won.winningSquares().size());
    board.undo();
    board.registerPlayers(&black, &red);
    const Board::Grid grid = board.grid();
    const Board copy(board.player(Side::RED), &red, grid, Side::BLACK, board.rules());
    show(copy.discCount(), copy.moves().size(),
         throws<std::invalid_argument>([&] { board.drop(9); }),
         throws<std::invalid_argument>([&] { return Board(&red, &red); }),
         throws<std::invalid_argument>([&] { return Board(&black, &red, grid, Side::RED); }),
         throws<std::out_of_range>([&] { return board.at({9, 9}); }),
         throws<std::logic_error>([] { analysisBoard().undo(); }));
}

void usePlayers() {
    Typist typist;
    show(HumanPlayer(typist).suggestMove(analysisBoard()));
    RandomPlayer random(5);
    MinimaxPlayer shallow(3);
    MinimaxPlayer deep(7, Engine{}, {std::chrono::milliseconds(0), 1});
    MinimaxPlayer level(Level{.number = Level::PERFECT - Level::WEAKEST, .seed = 2});
    MinimaxPlayer perfect(MinimaxPlayer::PERFECT);
    deep.setLimits({.threads = 2});
    for (Player* player : std::vector<Player*>{&random, &shallow, &deep, &level, &perfect}) {
        Board board = analysisBoard({}, {0, 1});
        while (!board.isOver()) board.drop(player->suggestMove(board));
        show(board);
    }
    shallow.suggestMove(analysisBoard());
    const auto& [column, verdict, cutShort] = shallow.lastChoice();
    const auto& [score, estimate, depth] = verdict;
    show(column, cutShort, score.has_value(), estimate, depth, verdict.merit(), verdict.isDecided(),
         throws<std::invalid_argument>([] { MinimaxPlayer(0); }));
}

void useEngine() {
    const Engine engine(EngineOptions{16, true, VectorPath::PORTABLE});
    const Board board = analysisBoard({}, {3, 3, 4, 2});
    int solved = 0;
    const Analysis analysis = engine.analyze(board, {}, [&](const Analysis&) { ++solved; });
    for (const std::optional<Verdict>& verdict : analysis) show(*verdict->score);
    for (const std::optional<Verdict>& verdict : engine.estimate(board, 6)) show(verdict->merit());
    show(engine.estimate(analysisBoard({}, {3, 3, 4, 4}), 4, {}, false)[2]->estimate);
    const Choice choice = engine.lookAhead(board, 9);
    show(solved, bestColumnOf(analysis), choice.column, choice.verdict.estimate,
         *engine.solve(board), *engine.solveWeakly(board), engine.bestMove(board).column,
         engine.bestLine(board).size(), Engine(engine).nodes() == engine.nodes());
    show(winScore(42), movesToWin(-2, 38), outcomeOf(-2), nameOf(VectorPath::AVX2),
         nameOf(VectorPath::AVX512), fastestVectorPath() >= VectorPath::PORTABLE);

    std::atomic<bool> stop = false;
    const SearchLimits limits{std::chrono::minutes(5), 1, &stop, [&](const SearchProgress& now) {
                                  const auto& [depth, solving, nodes, elapsed] = now;
                                  stop = solving && nodes > 0 && depth >= 0 && elapsed.count() > 0;
                              }};
    show(engine.solve(analysisBoard({12, 9}), limits).has_value(),
         throws<std::invalid_argument>([] { Engine({.hashMegabytes = 0}); }),
         throws<TableUnavailable>(
             [&] { Engine({.hashMegabytes = std::size_t{1} << 40}).solve(board); }));
}

void useMatch() {
    const PlayerFactory random = [](std::uint64_t seed) {
        return std::make_unique<RandomPlayer>(seed);
    };
    int reports = 0;
    const MatchResult result =
        playMatch([](std::uint64_t) { return std::make_unique<Leftmost>(); }, random,
                  MatchOptions{30, 7, Rules(6, 5), 2, 2, [&](const MatchResult&) { ++reports; }});
    const auto& [wins, draws, losses, forfeits, first, second] = result;
    const auto [low, high] = result.scoreInterval();
    show(wins, draws, losses, forfeits.size(), first.moves, second.moves, first.time.count() > 0,
         result.games(), reports, result.score(), low, high, eloDifference(0.75));
    const MatchResult lost = playMatch(
        [](std::uint64_t) { return std::make_unique<OffTheBoard>(); }, random, {.games = 2});
    show(lost.losses, lost.forfeits.size());
}

}  // namespace

int main() try {
    useRules();
    useBoard();
    usePlayers();
    useEngine();
    useMatch();
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
