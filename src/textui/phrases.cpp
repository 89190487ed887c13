#include "textui/phrases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "player/search/verdicts.hpp"

namespace connect4 {

std::string describeProgress(const SearchProgress& progress) {
    const double seconds = progress.elapsed.count();
    if (progress.solving) return fmt::format("solving, {:.1f} s", seconds);
    if (progress.depth == 0) return fmt::format("{:.1f} s", seconds);
    return fmt::format("depth {}, {:.1f} s", progress.depth, seconds);
}

std::string describeVerdict(const Board& board, const Verdict& verdict) {
    const Side mover = board.sideToMove();
    const std::string leader = nameOf(verdict.merit() > 0 ? mover : opponentOf(mover));
    if (!verdict.score) {
        const int chance = chanceOfPoints(std::abs(verdict.estimate));
        const std::string lead =
            chance == 50 ? "even chances" : fmt::format("{}% for {}", chance, leader);
        return fmt::format("{} (an estimate at depth {})", lead, verdict.depth);
    }
    if (*verdict.score == 0) return "draw";
    return leader + " wins in " + counted(movesToWin(*verdict.score, board.emptySquares()), "move");
}

std::string describePlayer(const PlayerSpec& player) {
    const PlayerKind* kind = player.computerKind();
    if (kind == nullptr || !player.name.empty() || player.isOutside()) return player.label();
    // A level is what a newcomer meets, so its seed is left to the saved game.
    if (player.kind == PlayerSpec::LEVEL) return fmt::format("Level {}", player.strength);
    std::string name = kind->label;
    if (kind->strength) name += fmt::format(", {} {}", kind->strength->name, player.strength);
    if (player.seed) name += fmt::format(", seed {}", *player.seed);
    return name;
}

std::string describeStatus(const GameRecord& game) {
    const std::string mover = nameOf(game.board().sideToMove());
    if (!game.forfeit.empty())
        return fmt::format("{}. {} forfeits: {}", game.result(), mover, game.forfeit);
    if (game.settled == Settlement::DRAW_AGREED) return "Draw: both agreed.";
    if (game.settled) {
        return fmt::format(
            "{}! {} {}.", game.result(), nameOf(opponentOf(game.winner().value())),
            game.settled == Settlement::OUT_OF_TIME ? "ran out of time" : "resigned");
    }
    if (game.winner()) return game.result() + '!';
    return game.isOver() ? "Draw: the board is full." : mover + " to move";
}

std::string describeLine(const std::vector<int>& line, const Notation& notation) {
    std::string text;
    for (const int column : line) text += (text.empty() ? "" : " ") + notation.column(column);
    return text;
}

std::string describeShortfall(const Choice& choice) {
    if (!choice.cutShort) return "";
    if (choice.verdict.depth == 0) return "time ran out before it had finished";
    if (choice.verdict.score) return "time ran out before it had looked fully at every column";
    return fmt::format("time ran out, so this is an estimate from depth {}", choice.verdict.depth);
}

std::string describeHelp(const GameRecord& game) {
    // In the order of Help.
    static constexpr std::array WORDS{"hints",   "undos",         "analysis",
                                      "a retry", "swapped sides", "a set-up position"};
    if (game.help.empty()) return "";
    return "with " +
           listed(game.help, [](Help help) { return WORDS.at(static_cast<std::size_t>(help)); });
}

}  // namespace connect4
