#include <connect4/player/match.hpp>
#include <connect4/player/minimax_player.hpp>
#include <connect4/player/opponents/run_bot.hpp>
#include <iostream>

using namespace connect4;

class MyPlayer : public Player {
public:
    int suggestMove(const Board& board) override {
        int best = -1;
        for (const int column : board.legalColumns()) {
            if (best < 0 || rate(board, column) > rate(board, best)) best = column;
        }
        return best;
    }

private:
    static int rate(const Board& board, int column) {
        const Side me = board.sideToMove();
        const Square square{column, board.height(column)};
        const Square above{column, square.row + 1};
        if (board.wouldWin(me, square)) return 1000;
        if (board.wouldWin(opponentOf(me), square)) return 500;
        if (board.rules().contains(above) && board.wouldWin(opponentOf(me), above)) return -500;
        return static_cast<int>(board.winningLines().through(square).size());
    }
};

int main(int argc, char** /*argv*/) {
    MyPlayer player;
    if (argc > 1) return runBot(player);

    const MatchResult result = playMatch(
        [](std::uint64_t /*seed*/) { return std::make_unique<MyPlayer>(); },
        [](std::uint64_t /*seed*/) { return std::make_unique<MinimaxPlayer>(4); }, {.games = 100});

    for (const std::string& forfeit : result.forfeits) std::cout << forfeit << '\n';
    std::cout << result.wins << " wins, " << result.draws << " draws and " << result.losses
              << " losses against minimax:4\n";
}
