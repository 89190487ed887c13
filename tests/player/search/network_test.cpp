#include "player/search/network/network.hpp"

#include <algorithm>
#include <cmath>

#include "player/search/network/evaluator.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"

using namespace connect4::search;

namespace {

using NaiveSums = std::vector<std::array<double, CHANNELS>>;

/// Calls `add(column, feature)` for what one line gives to one side.
template <class Add>
void addNaiveLine(const Board& board, const Line& line, Side side, Add add) {
    const Rules& rules = board.rules();
    std::vector<Square> squares(line.begin(), line.end());
    std::ranges::sort(squares, {}, &Square::row);
    LineSquares needed = 0;
    for (int i = 0; i < rules.toConnect(); ++i) {
        if (board.sideAt(squares[i]) == opponentOf(side)) return;
        if (!board.sideAt(squares[i])) needed |= 1U << i;
    }
    const SideRole role = (board.emptySquares() + (side == board.sideToMove() ? 0 : 1)) % 2;
    const auto rowsAbove = [&](Square square) { return rules.rows() - 1 - square.row; };
    if (squares.front().column == squares.back().column) {
        const Square under{squares.front().column, squares.front().row - 1};
        if (needed % 2 == 0 && (under.row < 0 || board.sideAt(under) != side)) {
            add(under.column,
                feature::ofRun(role, std::popcount(needed), rowsAbove(squares.back())));
        }
        return;
    }
    const bool diagonal = squares.front().row != squares.back().row;
    for (int i = 0; i < rules.toConnect(); ++i) {
        if ((needed >> i & 1) == 0) continue;
        add(squares[i].column, feature::ofLine(role, diagonal, needed, i, rowsAbove(squares[i])));
    }
}

/// From the Board's own table of lines, with nothing kept between positions.
NaiveSums naiveSums(const Board& board, const Network& network) {
    const Rules& rules = board.rules();
    NaiveSums sums(rules.columns());
    const auto add = [&](int column, int index) {
        for (int i = 0; i < CHANNELS; ++i) sums[column][i] += network.weights.features[index][i];
    };
    for (int column = 0; column < rules.columns(); ++column) {
        add(column, feature::ofRoom(rules.rows() - board.height(column)));
    }
    for (const Line& line : board.winningLines().all()) {
        for (const Side side : {Side::RED, Side::BLACK}) addNaiveLine(board, line, side, add);
    }
    return sums;
}

double naiveValue(const Board& board, const Network& network) {
    const NaiveSums sums = naiveSums(board, network);
    const auto& head = network.weights.heads[board.emptySquares() % 2];
    double logOdds = 0;
    for (int unit = 0; unit < HIDDEN; ++unit) {
        double input = static_cast<double>(head.bias[unit]) / Network::SUM_UNIT;
        for (const auto& column : sums) {
            for (int i = 0; i < CHANNELS; ++i) {
                input += std::clamp<double>(column[i] / Network::SUM_UNIT, 0, CHANNEL_CEILING) *
                         head.hidden[unit][i] / Network::FACTOR_UNIT;
            }
        }
        logOdds +=
            std::clamp<double>(input, 0, HIDDEN_CEILING) * head.output[unit] / Network::FACTOR_UNIT;
    }
    return logOdds * POINTS_PER_LOG_ODDS;
}

}  // namespace

TEST_CASE("The network, updated as discs drop, agrees with a naive one on every vector path") {
    Dice dice(41, 0);
    for (const Rules& rules : SOME_RULES) {
        const Network& network = dice.below(2) == 0 ? Network::forPlay() : Network::forOrder();
        Evaluator portable(network, rules, VectorPath::PORTABLE);
        Evaluator fastest(network, rules, fastestVectorPath());
        Board board = randomPosition(rules, dice);
        portable.setUp(board);
        fastest.setUp(board);
        for (int step = 0; step < rounds(30, 3000); ++step) {
            INFO(movesOf(board));
            REQUIRE(portable.value() == fastest.value());
            REQUIRE(std::abs(portable.value() - naiveValue(board, network)) < 3);

            const int column = dice.pick(board.legalColumns());
            const int before = portable.value();
            portable.drop(column);
            if (board.after(column).isOver() || dice.below(3) == 0) {
                portable.undo(column);
                REQUIRE(portable.value() == before);
            } else {
                fastest.drop(column);
                board.drop(column);
            }
        }
    }
}

TEST_CASE("A position has the network's value of its mirror image") {
    Dice dice(42, 0);
    for (const Rules& rules : SOME_RULES) {
        Evaluator evaluator(Network::forPlay(), rules, fastestVectorPath());
        std::vector<int> moves = randomPosition(rules, dice).moves();
        evaluator.setUp(analysisBoard(rules, moves));
        const int value = evaluator.value();
        for (int& column : moves) column = rules.columns() - 1 - column;
        evaluator.setUp(analysisBoard(rules, moves));
        CHECK(evaluator.value() == value);
    }
}

TEST_CASE("A network is read low byte first, and a damaged one is refused") {
    std::string bytes = "connect4 network 1\n\x2C\x01\xFE\xFF";
    bytes.append(sizeof(Network::weights) - 4, '\0').append("\x80\x01");
    const auto network = Network::decode(bytes);
    CHECK(network->scalePercent == 300);
    CHECK(network->weights.features[0][0] == -2);
    CHECK(network->weights.heads.back().output.back() == 384);
    CHECK_THROWS_WITH(Network::decode(bytes.substr(0, bytes.size() - 1)), has("cut short"));
    CHECK_THROWS_WITH(Network::decode("connect4 network 2\n"), has("version 1"));
}
