#include "player/opponents/run_bot.hpp"

#include <cstdio>
#include <iostream>

#include "board/text/board_text.hpp"
#include "board/text/words.hpp"
#include "player/opponents/environment.hpp"
#include "player/support/file_handle.hpp"

namespace connect4 {

int runBot(Player& player) try {
    std::cout.flush();
    std::fflush(stdout);
    const FileHandle answers(dup(STDOUT_FILENO));
    dup2(STDERR_FILENO, STDOUT_FILENO);

    const Board empty = analysisBoard(botEnvironment().value_or(BotEnvironment{}).rules);
    for (std::string line; std::getline(std::cin, line);) {
        Board board = afterMoves(empty, trimmed(line, " \r"));
        // The player finds its own address on its discs, as in any game.
        const bool red = board.sideToMove() == Side::RED;
        board.registerPlayers(red ? &player : empty.player(Side::RED),
                              red ? empty.player(Side::BLACK) : &player);
        const int column = player.suggestMove(board);
        std::cout.flush();
        dprintf(answers.descriptor(), "%lld\n", column + 1LL);
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}

}  // namespace connect4
