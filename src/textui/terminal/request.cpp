#include "textui/terminal/request.hpp"

#include <array>

namespace connect4 {

const CommandName& nameOf(Command command) {
    // In the order of the enum.
    static constexpr auto NAMES = std::to_array<CommandName>({
        {"drop", '\n', "drop a disc"},
        {"undo", 'u', "go back to your previous turn"},
        {"redo", 'y', "play what was undone again"},
        {"back", ',', "step one move back"},
        {"forward", '.', "step one move forward"},
        {"pause", '=', "stop the computer from moving"},
        {"go", '>', "let the computer play on from here"},
        {"swap", 't', "take over the computer's side"},
        {"steal", '\0', "swap sides after the first disc"},
        {"hint", 'h', "get a nudge; ask again for the move"},
        {"analysis", 'a', "show or hide each column's result"},
        {"save", 's', "save the game in a file"},
        {"load", 'f', "open a game from a file"},
        {"paste", '\0', "set up a pasted position or game"},
        {"again", 'g', "play again, with sides swapped"},
        {"level", '+', "play again at the suggested level"},
        {"review", 'v', "see where the game was won and lost"},
        {"retry", 'r', "go back and look for a better move"},
        {"mistake", 'k', "show the next key moment"},
        {"solution", '!', "show the solution"},
        {"next", 'n', "go on to the next one"},
        {"explore", 'e', "try moves on the analysis board"},
        {"return", 'b', "come back to where the board opened"},
        {"why", 'w', "get the best move, its reason and line"},
        {"threats", 'o', "show or hide odd and even threats"},
        {"colour", '/', "drop the next disc for the other side"},
        {"clear", '-', "empty the board, to place discs"},
        {"copy", '"', "copy the position as moves"},
        {"picture", '#', "copy the position as a picture"},
        {"play", 'p', "play on from here against anyone"},
        {"accept", ')', "agree to what your friend asks"},
        {"decline", '(', "refuse what your friend asks"},
        {"say", ':', "send your friend a line of chat"},
        {"draw", '%', "offer a draw"},
        {"resign", '_', "give the game up"},
        {"news", '\0', "see what your friend has done"},
        {"resume", 'c', "continue the unfinished game"},
        {"learn", 'l', "take the course"},
        {"themes", 'i', "solve puzzles on one idea"},
        {"stats", 'd', "see how you are doing"},
        {"standard", '*', "go back to the standard rules"},
        {"host", '@', "invite a friend over the network"},
        {"join", 'j', "join a friend's game"},
        {"done", 'x', "go back to where you came from"},
        {"menu", 'm', "go to the main menu"},
        {"quit", 'q', "leave the program"},
    });
    static_assert(NAMES.size() == static_cast<std::size_t>(Command::QUIT) + 1);
    return NAMES.at(static_cast<std::size_t>(command));
}

}  // namespace connect4
