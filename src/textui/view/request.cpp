#include "textui/view/request.hpp"

#include <array>

namespace connect4 {

const CommandName& nameOf(Command command) {
    // In the order of the enum. Commands that share a key are never offered together.
    static constexpr auto NAMES = std::to_array<CommandName>({
        {"drop", '\n', "drop a disc"},
        {"undo", 'u', "go back to your previous turn"},
        {"redo", 'r', "play what was undone again"},
        {"back", ',', "step one move back"},
        {"forward", '.', "step one move forward"},
        {"pause", 'p', "stop the computer from moving"},
        {"go", 'g', "let the computer play on from here"},
        {"swap", 't', "take over the computer's side"},
        {"steal", '\0', "swap sides after the first disc"},
        {"hint", 'h', "get a nudge; ask again for the move"},
        {"analysis", 'a', "show or hide each column's result"},
        {"save", 's', "save the game in a file"},
        {"load", 'l', "open a game from a file"},
        {"paste", '\0', "set up a pasted position or game"},
        {"again", 'n', "play again, with sides swapped"},
        {"level", '+', "play again at the suggested level"},
        {"review", 'v', "see where the game was won and lost"},
        {"retry", 'r', "go back and look for a better move"},
        {"mistake", 'n', "show the next key moment"},
        {"solution", 's', "show the solution"},
        {"next", 'n', "go on to another puzzle"},
        {"explore", 'e', "try moves on the analysis board"},
        {"return", 'b', "come back to where the board opened"},
        {"why", 'w', "get the best move, its reason and line"},
        {"threats", 'o', "show or hide odd and even threats"},
        {"colour", 'c', "drop the next disc for the other side"},
        {"clear", 'k', "empty the board, to place discs"},
        {"copy", 'y', "copy the position as moves"},
        {"picture", 'i', "copy the position as a picture"},
        {"play", 'g', "play on from here against anyone"},
        {"done", 'x', "go back to where you came from"},
        {"menu", 'm', "go to the main menu"},
        {"quit", 'q', "leave the program"},
    });
    static_assert(NAMES.size() == static_cast<std::size_t>(Command::QUIT) + 1);
    return NAMES.at(static_cast<std::size_t>(command));
}

}  // namespace connect4
