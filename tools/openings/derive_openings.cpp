// Derives the course's repertoire from the solver, or measures the one that is built in.
//
//    derive_openings derive > data/openings.txt
//    derive_openings measure GAMES

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <exception>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "board/text/notation.hpp"
#include "features/coach/reasons/explain.hpp"
#include "features/learn/course.hpp"
#include "openings/opening_graph.hpp"
#include "openings/repertoire_builder.hpp"
#include "player/player.hpp"
#include "player/search/levels.hpp"
#include "player/support/dice.hpp"
#include "textui/text.hpp"

namespace {

using namespace connect4;
using namespace connect4::learn;

void derive(const Engine& engine) {
    const auto report = [](int explored, double share) {
        fmt::print(stderr, "{} moves explored: {:.1f}% of games end well\n", explored, 100 * share);
    };
    const RepertoireOptions red{.starts = {analysisBoard()},
                                .mostPositions = 140,
                                .mostExplored = 500,
                                .onProgress = report};
    // Black's first three moves, after each first move but the mirror images.
    RepertoireOptions black{
        .mostPositions = 40, .mostExplored = 100, .horizon = 7, .onProgress = report};
    for (const int column : {3, 2, 1, 0}) black.starts.push_back(analysisBoard().after(column));

    std::vector<RepertoireEntry> entries = deriveRepertoire(red, engine);
    for (const RepertoireEntry& entry : deriveRepertoire(black, engine)) entries.push_back(entry);
    fmt::print("{}", textOfRepertoire(entries));
}

/// The move that an opponent makes with each seed, from 0 up.
using MovesBySeed = std::function<std::vector<int>(const Board&)>;

void measureAgainst(const std::string& name, const MovesBySeed& sample, int games,
                    const Engine& engine) {
    std::map<std::vector<int>, bool> hasPlan;
    std::map<std::vector<int>, std::vector<int>> samples;
    int planned = 0;
    int answers = 0;
    for (int game = 0; game < games; ++game) {
        const Board end = followRepertoire(builtInRepertoire(), [&](const Board& board) {
            std::vector<int>& moves = samples[board.moves()];
            if (moves.empty()) moves = sample(board);
            return moves.at(SEEDS_SAMPLED + game);  // a seed that the derivation has not seen
        });
        const auto [known, isNew] = hasPlan.try_emplace(end.moves());
        if (isNew) known->second = explainResult(end, Outcome::WIN, engine).has_value();
        planned += known->second ? 1 : 0;
        answers += end.discCount() / 2;
    }
    fmt::print(
        "{}: a plan within {} quiet moves in {} of {} games ({:.1f}%), after {:.1f} answers "
        "on average; {} different games\n",
        name, MAX_QUIET_MOVES, planned, games, 100.0 * planned / games, 1.0 * answers / games,
        hasPlan.size());
    std::fflush(stdout);
}

void measure(int games, const Engine& engine) {
    const auto forRed = std::ranges::count(builtInRepertoire(), Side::RED, &RepertoireEntry::side);
    fmt::print("{} positions for Red and {} for Black\n", forRed,
               std::ssize(builtInRepertoire()) - forRed);
    const int seeds = SEEDS_SAMPLED + games;
    const auto measureLevel = [&](int level) {
        const auto sample = [&](const Board& board) {
            std::vector<int> all;
            while (std::ssize(all) < seeds) all.push_back(static_cast<int>(all.size()));
            return sampleLevel(level, all, board, engine);
        };
        measureAgainst(fmt::format("level {}", level), sample, games, engine);
    };
    for (const int level : STRONG_LEVELS) measureLevel(level);
    const auto climb = [&](const Board& board) {
        const std::vector<int> defences = defencesOnRung(board, engine);
        std::vector<int> moves(seeds);
        for (int seed = 0; seed < seeds; ++seed) moves[seed] = Dice(seed, board).pick(defences);
        return moves;
    };
    measureAgainst("the climb", climb, games, engine);
    // Opponents that the repertoire was not made for.
    for (const int level : {5, 6}) measureLevel(level);
}

}  // namespace

int main(int argc, char** argv) try {
    const std::vector<std::string> words(argv + 1, argv + argc);
    const Engine engine;
    if (words.size() == 1 && words[0] == "derive") {
        derive(engine);
    } else if (words.size() == 2 && words[0] == "measure") {
        measure(readInteger(words[1], 1, 1000000, "GAMES"), engine);
    } else {
        std::fputs("usage: derive_openings derive | measure GAMES\n", stderr);
        return 2;
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "derive_openings: %s\n", error.what());
    return 1;
}
