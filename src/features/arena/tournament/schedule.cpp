#include "features/arena/tournament/schedule.hpp"

#include "features/arena/bots/bot.hpp"
#include "player/board_shape.hpp"
#include "player/match_openings.hpp"
#include "player/referee.hpp"
#include "player/search/threats.hpp"
#include "player/support/errors.hpp"

namespace connect4::arena {
namespace {

constexpr int SHORTEST_OPENING = 4;
/// Longer ones would leave the players too little to decide.
constexpr int LONGEST_OPENING = 8;
constexpr std::size_t MAX_BALANCED = 5000;
/// After this many tries in a row that bring nothing, openings of that length are used up.
constexpr int MAX_FRUITLESS_TRIES = 200;
/// A few seconds' work. No opening of a board larger than the classic one is solved in that.
constexpr std::uint64_t NODES_FOR_BALANCING = 20'000'000;

/// Progress is reported by the clock. So an answer that came after the last node allowed is
/// thrown away, just as if a slower machine had been stopped before it.
bool isDrawn(const Board& board, const Engine& engine) {
    const auto check = [before = engine.nodes()](const SearchProgress& progress) {
        if (before + progress.nodes > NODES_FOR_BALANCING) throw OutOfTime("out of nodes");
    };
    const std::optional<int> outcome = engine.solveWeakly(board, {.onProgress = check});
    if (engine.nodes() > NODES_FOR_BALANCING) throw OutOfTime("out of nodes");
    return outcome == 0;
}

/// The evaluation favours whoever moved last, so two depths are averaged.
bool looksEven(const Board& board, const Engine& engine) {
    constexpr int DEPTH = 6;
    constexpr int WORTH_OF_A_THREAT = 12;
    return std::abs(engine.lookAhead(board, DEPTH).verdict.merit() +
                    engine.lookAhead(board, DEPTH - 1).verdict.merit()) <= 2 * WORTH_OF_A_THREAT;
}

}  // namespace

void ScheduledGame::swapSides() {
    std::swap(players[0], players[1]);
    std::swap(seeds[0], seeds[1]);
}

ScheduledGame Schedule::game(const Pair& pair, std::size_t round) const {
    const std::uint64_t stream = pair.key + round / 2;
    Dice dice(seed, stream);
    ScheduledGame next{{.rules = rules}, 1, round, pair.players, {dice.next(), dice.next()}};
    if (!pair.fromStart) {
        next.record.moves = openings.empty()
                                ? randomOpening(rules, SHORTEST_OPENING, dice)
                                : openings[(dealsOpenings ? stream : round / 2) % openings.size()];
    }
    next.record.given = next.record.moves.size();
    if (round % 2 == 1 || (round + 1 == rounds && pair.swapsOddGame)) next.swapSides();
    return next;
}

std::size_t Schedule::findBalancedOpenings(std::size_t wanted) {
    const std::size_t needed = std::min((rounds + 1) / 2, MAX_BALANCED);
    wanted = std::clamp(wanted, needed, MAX_BALANCED);
    Dice dice(seed, UINT64_MAX);
    const Engine engine({.hashMegabytes = 16});
    std::set<std::string> shapes;  // the same for mirror images
    const auto gather = [&](bool (*isGood)(const Board&, const Engine&)) {
        for (int moves = SHORTEST_OPENING; moves <= LONGEST_OPENING; ++moves) {
            for (int tries = 0; tries < MAX_FRUITLESS_TRIES && openings.size() < wanted; ++tries) {
                const Board board = analysisBoard(rules, randomOpening(rules, moves, dice));
                if (shapes.contains(shapeOf(board)) || !isGood(board, engine)) continue;
                shapes.insert(shapeOf(board));
                openings.push_back(board.moves());
                tries = 0;
            }
        }
    };
    try {
        if (rules.squares() <= Rules{}.squares()) gather(isDrawn);
    } catch (const OutOfTime&) {  // NOLINT(bugprone-empty-catch): `proven` tells
    }
    const std::size_t proven = openings.size();
    if (proven < needed) gather(looksEven);
    if (openings.size() < needed) gather([](const Board&, const Engine&) { return true; });

    // Shuffle them, or some pairs would get only short ones.
    for (std::size_t left = openings.size(); left > 1; --left)
        std::swap(openings[left - 1], openings[dice.below(static_cast<int>(left))]);
    dealsOpenings = true;
    return proven;
}

ScheduledGame playScheduled(ScheduledGame game,
                            const std::function<std::unique_ptr<Player>(Side)>& makePlayer) {
    using namespace std::chrono;
    const std::array players{refereedEntry([&] { return makePlayer(Side::RED); }),
                             refereedEntry([&] { return makePlayer(Side::BLACK); })};
    Game played(game.record);
    played.registerPlayers(*players[0], *players[1]);
    while (!played.isOver()) {
        Player& player = played.playerToMove();
        const std::uint64_t nodesBefore = nodesOf(player);
        const auto begun = steady_clock::now();
        try {
            const Choice choice = refereedMove(player, played.board());
            duration<double> time = steady_clock::now() - begun;
            if (const auto* bot = dynamic_cast<const Bot*>(&player)) time -= bot->startupTime();
            // Rounded as in the file, so that a resumed tournament gives the same times.
            game.efforts.at(indexOf(played.board().sideToMove())) +=
                {1, choice.cutShort ? 1U : 0U, nodesOf(player) - nodesBefore,
                 round<microseconds>(time)};
            played.play(choice.column);
        } catch (const Steal& steal) {
            played.steal() ? std::swap(game.efforts[0], game.efforts[1])
                           : played.forfeit(steal.what());
        } catch (const Forfeit& forfeit) {
            played.forfeit(forfeit.what());
        }
    }
    game.record = played.record();
    if (game.record.stolen) game.swapSides();
    return game;
}

}  // namespace connect4::arena
