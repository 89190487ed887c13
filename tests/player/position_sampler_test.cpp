#include "player/grading/position_sampler.hpp"

#include <algorithm>
#include <atomic>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "support/boards.hpp"
#include "support/catch.hpp"

namespace {

using SampledGames = std::vector<std::vector<int>>;

SampledGames sampleOf(const SampleOptions& options) {
    SampledGames games;
    const std::size_t count =
        samplePositions(options, [&](const Board& board) { games.push_back(board.moves()); });
    CHECK(count == games.size());
    return games;
}

std::string pictureOrMirror(const Rules& rules, const std::vector<int>& moves) {
    const NaiveGame game(rules, moves);
    std::string picture;
    std::string mirror;
    for (int column = 0; column < rules.columns(); ++column) {
        for (int row = 0; row < rules.rows(); ++row) {
            picture += game.at(column, row);
            mirror += game.at(rules.columns() - 1 - column, row);
        }
    }
    return std::min(picture, mirror);
}

bool offersWinInOne(const Rules& rules, const std::vector<int>& moves) {
    const NaiveGame game(rules, moves);
    return !game.winningColumns(game.mover()).empty();
}

}  // namespace

TEST_CASE("sampled positions are distinct, unfinished and without a win in one") {
    for (const Rules& rules : rounds(0, 1) == 1 ? everyRuleSet() : SOME_RULES) {
        INFO(rules.describe());
        const SampledGames games = sampleOf({.rules = rules, .count = 40, .threads = 2});
        std::set<std::string> pictures;
        for (const std::vector<int>& moves : games) {
            CHECK(!NaiveGame(rules, moves).isOver());
            CHECK(!offersWinInOne(rules, moves));
            pictures.insert(pictureOrMirror(rules, moves));
        }
        CHECK(pictures.size() == 40);
    }
}

TEST_CASE("a sample is spread evenly over its range of discs") {
    std::map<std::size_t, int> byDiscs;
    for (const auto& moves : sampleOf({.count = 310, .fewestDiscs = 10, .mostDiscs = 40}))
        ++byDiscs[moves.size()];
    for (std::size_t discs = 10; discs <= 40; ++discs) CHECK(byDiscs[discs] == 10);

    std::set<std::size_t> quarters;
    for (const auto& moves : sampleOf({.count = 8, .mostDiscs = 39}))
        quarters.insert(moves.size() / 10);
    CHECK(quarters.size() == 4);
}

TEST_CASE("a sample depends on its seed, and a larger one only adds to its end") {
    SampleOptions options{.count = 70, .seed = 5, .mostDiscs = 20};
    options.accept = [](const Board& board) { return board.height(3) % 2 == 0; };
    const SampledGames small = sampleOf(options);
    options.threads = 3;
    CHECK(sampleOf(options) == small);
    options.count = 200;
    SampledGames large = sampleOf(options);
    large.resize(small.size());
    CHECK(large == small);
    options.count = 70;
    options.seed = 6;
    CHECK(sampleOf(options) != small);
}

TEST_CASE("a sample falls short when its range holds too few positions") {
    // OEIS A212693 has 1, 7, 49 and 238, of which 1, 1, 1 and 4 are their own mirror images.
    CHECK(sampleOf({.count = 1000, .mostDiscs = 3}).size() == 1 + 4 + 25 + 121);
    CHECK(sampleOf({.count = 5, .fewestDiscs = 42}).empty());
    CHECK(sampleOf({.rules = {12, 9, 3}, .count = 5, .fewestDiscs = 100}).empty());

    std::atomic<int> asked = 0;
    SampleOptions options{.count = 50, .fewestDiscs = 10, .mostDiscs = 11, .mostRefusals = 30};
    options.accept = [&](const Board& /*board*/) { return ++asked < 0; };
    CHECK(sampleOf(options).empty());
    CHECK(asked == 2 * 30);
}

TEST_CASE("a sample has wins in one if it is asked to") {
    const SampledGames games = sampleOf({.count = 200, .fewestDiscs = 15, .allowWinInOne = true});
    CHECK(std::ranges::any_of(games, [](const auto& moves) { return offersWinInOne({}, moves); }));
    for (const std::vector<int>& moves : games) CHECK(!NaiveGame({}, moves).isOver());
}
