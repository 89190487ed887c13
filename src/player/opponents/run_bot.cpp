#include "player/opponents/run_bot.hpp"

#include <cstdio>
#include <cstdlib>
#include <iostream>

#include "board/text/board_text.hpp"
#include "board/text/words.hpp"
#include "player/opponents/environment.hpp"
#include "player/support/file_handle.hpp"

namespace connect4 {

std::vector<std::string> BotEnvironment::variables() const {
    using std::to_string;
    // A seed of 31 bits fits the integers of every language.
    return {"CONNECT4_COLUMNS=" + to_string(rules.columns()),
            "CONNECT4_ROWS=" + to_string(rules.rows()),
            "CONNECT4_CONNECT=" + to_string(rules.toConnect()),
            "CONNECT4_DIAGONALS=" + to_string(rules.diagonals() ? 1 : 0),
            "CONNECT4_MOVETIME=" + to_string(moveTime.count()),
            "CONNECT4_SEED=" + to_string(seed & INT32_MAX)};
}

std::optional<BotEnvironment> botEnvironment() {
    if (std::getenv("CONNECT4_COLUMNS") == nullptr) return std::nullopt;
    const auto number = [](const char* name, int fallback) {
        const char* value = std::getenv(name);
        if (value == nullptr) return fallback;
        if (const int given = parseInteger<int>(value).value_or(-1); given >= 0) return given;
        throw BadInput(std::string(name) + " must be a whole number, not " + asciiExcerpt(value));
    };
    return BotEnvironment{
        fromInput<Rules>(number("CONNECT4_COLUMNS", NUM_COLUMNS), number("CONNECT4_ROWS", NUM_ROWS),
                         number("CONNECT4_CONNECT", NUM_TO_CONNECT),
                         number("CONNECT4_DIAGONALS", 1) != 0),
        std::chrono::milliseconds(number("CONNECT4_MOVETIME", 0)),
        static_cast<std::uint64_t>(number("CONNECT4_SEED", 0))};
}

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
