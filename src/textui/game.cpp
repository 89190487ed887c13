#include "textui/game.hpp"

#include <algorithm>
#include <utility>

#include "textui/text.hpp"

namespace connect4 {

PlayerSpec parsePlayer(std::string_view text, const Rules& rules, bool mayBeFriend) {
    const std::optional<PlayerSpec> spec = PlayerSpec::read(text, rules);
    if (!spec || (spec->isFriend() && !mayBeFriend))
        throw BadInput(inQuotes(text) + " is not a player: use human, " + listPlayerKinds());
    const auto check = [](std::string_view part, std::size_t longest, const std::string& what) {
        if (printable(part, longest) == part) return;
        throw BadInput(
            fmt::format("{} must be at most {} characters, with no control codes", what, longest));
    };
    check(spec->name, PlayerSpec::LONGEST_NAME, "a player's name");
    check(spec->command, PlayerSpec::LONGEST_COMMAND, "what follows " + spec->kind + ":");
    return *spec;
}

std::optional<Side> GameRecord::winner() const {
    if (settled == Settlement::RED_RESIGNED) return Side::BLACK;
    if (settled == Settlement::BLACK_RESIGNED) return Side::RED;
    return forfeit.empty() && settled != Settlement::OUT_OF_TIME ? board().winner()
                                                                 : opponentOf(board().sideToMove());
}

std::string GameRecord::result() const {
    if (const std::optional<Side> side = winner()) return nameOf(*side) + " wins";
    return isOver() ? "Draw" : "unfinished";
}

std::uint64_t digestOf(const std::vector<int>& moves, std::uint64_t digest) {
    constexpr std::uint64_t ODD_MIXER = 0x9E3779B97F4A7C15;
    for (const int column : moves) {
        digest = (digest * ODD_MIXER + static_cast<std::uint64_t>(column) + 1) * ODD_MIXER;
        digest ^= digest >> 32;
    }
    return digest;
}

Board playLikePeople(const Rules& rules, int randomMoves, Dice dice) {
    std::array<std::unique_ptr<Player>, 2> players;
    for (std::unique_ptr<Player>& player : players) {
        const PlayerSpec level{PlayerSpec::LEVEL, 3 + dice.below(4), dice.next()};
        player = level.makeComputer(Engine{}, {});
    }
    Board board(players[0].get(), players[1].get(), rules);
    while (!board.isOver()) {
        Player& player = *players.at(indexOf(board.sideToMove()));
        board.drop(board.discCount() < randomMoves ? dice.pick(board.legalColumns())
                                                   : player.suggestMove(board));
    }
    return analysisBoard(rules, board.moves());
}

void Game::registerPlayers(Player& red, Player& black) {
    players_ = {&red, &black};
    board_.registerPlayers(&red, &black);
}

void Game::resign(Side side) {
    record_.undone.clear();
    record_.settled = side == Side::RED ? Settlement::RED_RESIGNED : Settlement::BLACK_RESIGNED;
}

bool Game::steal() {
    if (board_.discCount() != 1 || std::exchange(record_.stolen, true)) return false;
    record_ = withSidesSwapped(record_);
    record_.given = std::max<std::size_t>(record_.given, 1);  // Red's player did not choose it
    registerPlayers(*players_[1], *players_[0]);
    return true;
}

void Game::noteHelp(Help help) {
    if (!record_.onlyPerson() || record_.help.contains(help) || isOver()) return;
    Board end = board_;
    for (const int column : record_.undone) end.drop(column);
    if (!end.isOver()) record_.help.insert(help);
}

void Game::play(int column) {
    board_.drop(column);
    record_.moves.push_back(column);
    record_.forfeit.clear();
    record_.settled.reset();
    std::vector<int>& undone = record_.undone;
    const bool isRedo = !undone.empty() && undone.front() == column;
    if (!isRedo) record_.given = std::min(record_.given, record_.moves.size() - 1);
    if (!isRedo && !undone.empty() && record_.onlyPerson()) record_.help.insert(Help::UNDO);
    undone.erase(undone.begin(), isRedo ? undone.begin() + 1 : undone.end());
}

bool Game::stepBack(std::size_t steps) {
    if (record_.moves.size() < steps) return false;
    if (isOver()) finished_ = record_;
    for (; steps > 0; --steps) {
        board_.undo();
        record_.undone.insert(record_.undone.begin(), record_.moves.back());
        record_.moves.pop_back();
    }
    record_.forfeit.clear();
    record_.settled.reset();
    return true;
}

bool Game::stepForward() {
    if (record_.undone.empty()) return false;
    play(record_.undone.front());
    if (finished_ && finished_->moves == record_.moves) {
        record_.forfeit = finished_->forfeit;
        record_.settled = finished_->settled;
    }
    return true;
}

}  // namespace connect4
