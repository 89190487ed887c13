#include "player/arena/referee.hpp"

#include "board/text/words.hpp"
#include "player/search/engine.hpp"

namespace connect4 {

int refereedMove(Player& player, const Board& board) {
    const auto forfeit = [&](const std::string& deed) {
        return Forfeit(nameOf(board.sideToMove()) + " forfeits: suggestMove " + deed);
    };
    int column = 0;
    try {
        column = player.suggestMove(board);
    } catch (const TableUnavailable&) {
        throw;  // the machine's fault, not the player's
    } catch (const std::exception& error) {
        throw forfeit("threw \"" + printable(error.what(), 200) + '"');
    } catch (...) {
        throw forfeit("threw something that is not a std::exception");
    }
    if (board.isLegal(column)) return column;
    const std::string range = "0 to " + std::to_string(board.rules().columns() - 1);
    throw forfeit(
        "returned " + std::to_string(column) + ", but " +
        (board.rules().contains({column, 0}) ? "that column is full" : "the columns are " + range));
}

}  // namespace connect4
