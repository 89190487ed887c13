#include "player/referee.hpp"

#include "board/text/words.hpp"
#include "player/search/timed_thinker.hpp"

namespace connect4 {
namespace {

TimedThinker* timed(Player& player) {
    return dynamic_cast<TimedThinker*>(&player);
}

/// Runs a player's own code, and turns whatever is its fault into a Forfeit.
template <class Call>
auto blamingThePlayer(const std::string& what, const Call& call) {
    try {
        return call();
    } catch (const Interruption&) {
        throw;
    } catch (const Forfeit&) {
        throw;
    } catch (const MachineFault&) {
        throw;
    } catch (const TableUnavailable&) {
        throw;
    } catch (const std::exception& error) {
        throw Forfeit(what + " threw \"" + asciiExcerpt(error.what(), 200) + '"');
    } catch (...) {
        throw Forfeit(what + " threw something that is not a std::exception");
    }
}

class Absent final : public Player {
public:
    explicit Absent(std::string cause) : cause_(std::move(cause)) {}
    int suggestMove(const Board& /*board*/) override { throw Forfeit(cause_); }

private:
    std::string cause_;
};

Choice checkedMove(Player& player, const Board& board, const std::function<int()>& suggestMove) {
    const int column = blamingThePlayer(
        "suggestMove", [&] { return suggestMove ? suggestMove() : player.suggestMove(board); });
    if (!board.isLegal(column)) {
        const std::string range = "0 to " + std::to_string(board.rules().columns() - 1);
        throw Forfeit("suggestMove returned " + std::to_string(column) + ", but " +
                      (board.rules().contains({column, 0}) ? "that column is full"
                                                           : "the columns are " + range));
    }
    Choice choice = timed(player) != nullptr ? timed(player)->lastChoice() : Choice{};
    choice.column = column;
    return choice;
}

}  // namespace

Choice refereedMove(Player& player, const Board& board) {
    return checkedMove(player, board, {});
}

Choice refereedMove(Player& player, const Board& board, const SearchLimits& limits,
                    const std::function<int()>& suggestMove) {
    // The stop flag and the callback may not outlive this turn.
    const auto takeBack = [&](TimedThinker* thinker) {
        thinker->setLimits({limits.moveTime, limits.threads});
    };
    const std::unique_ptr<TimedThinker, decltype(takeBack)> thinker(timed(player), takeBack);
    if (thinker) thinker->setLimits(limits);
    return checkedMove(player, board, suggestMove);
}

std::unique_ptr<Player> refereedEntry(const std::function<std::unique_ptr<Player>()>& make) {
    try {
        if (std::unique_ptr<Player> player = blamingThePlayer("its factory", make)) return player;
        return std::make_unique<Absent>("its factory returned no player");
    } catch (const Forfeit& forfeit) {
        return std::make_unique<Absent>(forfeit.what());
    }
}

std::uint64_t nodesOf(Player& player) {
    return timed(player) != nullptr ? timed(player)->nodes() : 0;
}

}  // namespace connect4
