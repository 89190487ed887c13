#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "player/player_spec.hpp"
#include "player/support/dice.hpp"
#include "player/support/sides.hpp"

namespace connect4 {

inline constexpr std::chrono::milliseconds DEFAULT_MOVE_TIME{10000};

/// Throws BadInput. The name and the command that it returns are safe to show. Only a stored game
/// may name a friend.
PlayerSpec parsePlayer(std::string_view text, const Rules& rules, bool mayBeFriend = false);

/// The kinds of help that keep a win out of the rating. With the first three, the person still
/// played the whole game.
enum class Help : std::uint8_t { HINT, UNDO, ANALYSIS, RETRY, SWAP, POSITION };

/// How a game may end before the board decides it. It is the side to move that runs out of time.
enum class Settlement : std::uint8_t { RED_RESIGNED, BLACK_RESIGNED, OUT_OF_TIME, DRAW_AGREED };

/// Everything needed to tell how a game went, or to go on with it.
struct GameRecord {
    Rules rules{};
    /// Red, then Black.
    std::array<PlayerSpec, 2> players{};
    std::chrono::milliseconds moveTime = DEFAULT_MOVE_TIME;
    std::vector<int> moves{};
    /// Moves that were taken back, in the order that redo plays them.
    std::vector<int> undone{};
    /// If not empty, the side to move has lost, for this cause.
    std::string forfeit{};
    /// How many of the first moves were given to the players, and so are nobody's choice.
    std::size_t given = 0;
    std::set<Help> help{};
    std::optional<Settlement> settled{};
    /// Whether the players swapped sides after the first disc. `players` is as they ended.
    bool stolen = false;

    const PlayerSpec& player(Side side) const { return players.at(indexOf(side)); }
    Board board() const { return analysisBoard(rules, moves); }
    bool isOver() const { return !forfeit.empty() || settled || board().isOver(); }
    bool hasFriend() const { return players[0].isFriend() || players[1].isFriend(); }

    /// The side of a person who plays a computer or a friend.
    std::optional<Side> onlyPerson() const {
        if (players[0].isHuman() == players[1].isHuman()) return std::nullopt;
        return players[0].isHuman() ? Side::RED : Side::BLACK;
    }
    bool hasHuman() const { return players[0].isHuman() || players[1].isHuman(); }
    std::optional<Side> winner() const;

    /// "Red wins", "Black wins", "Draw" or "unfinished".
    std::string result() const;

    friend bool operator==(const GameRecord&, const GameRecord&) = default;
};

inline GameRecord withSidesSwapped(GameRecord record) {
    std::swap(record.players[0], record.players[1]);
    return record;
}

/// Tells lists of moves apart, and is the same on every machine.
std::uint64_t digestOf(const std::vector<int>& moves, std::uint64_t digest);

/// A game between two of the levels 3 to 6, which stand in for people, after some random moves.
Board playLikePeople(const Rules& rules, int randomMoves, Dice dice);

/// A game in progress: its Board, and its record kept in step. It does no input or output.
class Game {
public:
    /// Nobody is registered yet.
    explicit Game(GameRecord record = {}) : record_(std::move(record)), board_(record_.board()) {}

    const Board& board() const { return board_; }
    const GameRecord& record() const { return record_; }
    bool humanToMove() const { return record_.player(board_.sideToMove()).isHuman(); }
    bool isOver() const { return board_.isOver() || !record_.forfeit.empty() || record_.settled; }

    /// The players must outlive the Game, or their next registration.
    void registerPlayers(Player& red, Player& black);
    bool hasPlayers() const { return players_[0] != nullptr; }
    Player& playerToMove() const { return *players_.at(indexOf(board_.sideToMove())); }

    /// Marks a game between a person and a computer, unless it is finished and only being looked
    /// through.
    void noteHelp(Help help);

    /// After a step back, a different move drops the moves ahead, and is noted as Help::UNDO.
    void play(int column);
    void forfeit(const std::string& cause) { record_.forfeit = cause; }
    void resign(Side side);
    /// Marks the game as one that did not begin here.
    void noteOutsideStart() { record_.help.insert(Help::POSITION); }
    /// CodinGame's answer to the first disc: the players swap sides. Returns false, and does
    /// nothing, at any other time or a second time.
    bool steal();

    /// These two return false, and do nothing, if there are not so many moves.
    bool stepBack(std::size_t steps = 1);
    bool stepForward();

private:
    GameRecord record_;
    Board board_;
    std::array<Player*, 2> players_{};
    /// The game as it was before a step back from its end, so that a redo can end it again.
    std::optional<GameRecord> finished_;
};

}  // namespace connect4
