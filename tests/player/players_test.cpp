#include <cmath>
#include <numeric>
#include <set>

#include "player/human_player.hpp"
#include "player/minimax_player.hpp"
#include "player/random_player.hpp"
#include "player/search/levels.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"

namespace {

std::string selfPlay(Player& player) {
    Board board = analysisBoard();
    while (!board.isOver()) board.drop(player.suggestMove(board));
    return Notation().moves(board.moves());
}

}  // namespace

TEST_CASE("HumanPlayer asks again until the column is legal") {
    struct Script final : MoveSource {
        int askColumn(const Board& /*board*/) override { return answers.at(refused.size()); }
        void refuseColumn(const Board& /*board*/, int column) override {
            refused.push_back(column);
        }
        std::vector<int> answers{0, 9, 4};
        std::vector<int> refused;
    } script;
    CHECK(HumanPlayer(script).suggestMove(boardAfter("111111")) == 4);
    CHECK(script.refused == std::vector{0, 9});
}

TEST_CASE("RandomPlayer is uniform over the legal columns") {
    const Board board = boardAfter("111111");
    std::vector<int> counts(NUM_COLUMNS);
    for (std::uint64_t seed = 0; seed < 3000; ++seed) {
        ++counts[RandomPlayer(seed << 32).suggestMove(board)];
    }
    CHECK(counts[0] == 0);
    double chiSquared = 0;
    for (int column = 1; column < NUM_COLUMNS; ++column) {
        chiSquared += std::pow(counts[column] - 500, 2) / 500;
    }
    CHECK(chiSquared <
          20.5);  // exceeded by chance once in a thousand, with five degrees of freedom
}

TEST_CASE("A seed gives the same game with every compiler") {
    RandomPlayer random(UINT64_MAX);
    MinimaxPlayer level(Level{3, 42});
    CHECK(selfPlay(random) == "275351615141");
    CHECK(selfPlay(random) == "275351615141");
    CHECK(selfPlay(level) == "274364224643316736773322267446755");
}

TEST_CASE("Minimax wins at once, blocks, and always returns a legal move") {
    for (const int depth : {1, 2, 3, 4, 5, 8, 11, 42}) {
        INFO("depth " << depth);
        MinimaxPlayer player(depth);
        CHECK(player.suggestMove(boardAfter("273746")) % 4 == 0);
        if (depth >= 2) CHECK(player.suggestMove(boardAfter("41414")) == 3);
        CHECK(boardAfter("27374").isLegal(player.suggestMove(boardAfter("27374"))));
    }
}

TEST_CASE("Facing two threats, the computer still blocks one") {
    const Board lost = boardAfter("27374");
    CHECK(MinimaxPlayer(2).suggestMove(lost) % 4 == 0);
    CHECK(MinimaxPlayer(MinimaxPlayer::PERFECT).suggestMove(lost) % 4 == 0);
    CHECK(MinimaxPlayer(Level{6, 1}).suggestMove(lost) % 4 == 0);
}

TEST_CASE("A search that is cut short says so, and gives its last finished depth") {
    const std::atomic<bool> stop = true;
    const int depth = GENERATE(60, 107, MinimaxPlayer::PERFECT);
    MinimaxPlayer player(depth, Engine{}, {.stop = &stop});
    const Board board = analysisBoard({12, 9}, {0});
    const int column = player.suggestMove(board);
    const Choice choice = player.lastChoice();
    CHECK(choice.cutShort);
    CHECK_FALSE(choice.verdict.score);
    CHECK(choice.verdict.depth > 0);
    if (depth < board.emptySquares())
        CHECK(column == Engine().lookAhead(board, choice.verdict.depth).column);
}

TEST_CASE("No level passes up a win in one") {
    Dice dice(4, 0);
    for (int found = 0; found < 200;) {
        const Board board = randomPosition(dice.pick(SOME_RULES), dice);
        const NaiveGame naive(board.rules(), board.moves());
        if (naive.winningColumns(naive.mover()).empty()) continue;
        MinimaxPlayer player(Level{++found % 10 + 1, dice.next()});
        REQUIRE(board.after(player.suggestMove(board)).winner());
    }
}

TEST_CASE("Play at a level varies with the seed") {
    std::set<std::string> games;
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        MinimaxPlayer player(Level{5, seed});
        games.insert(selfPlay(player));
    }
    CHECK(games.size() >= 8);
}

TEST_CASE("Sampling a level gives the moves that it plays") {
    const Engine engine({.hashMegabytes = 4});
    const std::vector seeds{0, 1, 2, 3, 50, 51, 52, 53, 900, 901, 902, 903};
    Dice dice(3, 0);
    for (const int level : {2, 4, 7, 9, 10}) {
        const Board board = quietPosition({}, 21, dice);
        const std::vector<int> sample = sampleLevel(level, seeds, board, engine);
        for (std::size_t i = 0; i < seeds.size(); ++i) {
            CHECK(sample.at(i) == chooseAtLevel(level, seeds[i], board, engine, {}).column);
        }
    }
}

TEST_CASE("The strong levels meet the main line in several ways") {
    const Engine engine({.hashMegabytes = 4});
    std::vector<int> seeds(200);
    std::iota(seeds.begin(), seeds.end(), 0);
    for (const int level : {7, 8, 9, 10}) {
        const std::vector<int> sample = sampleLevel(level, seeds, boardAfter("44444"), engine);
        CHECK(std::set(sample.begin(), sample.end()).size() >= 4);
    }
}

TEST_CASE("In the opening level 10 keeps the result, and gives up one move at most") {
    const Engine engine({.hashMegabytes = 8});
    int slower = 0;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        Board board = analysisBoard().after(static_cast<int>(seed % 4));
        while (board.discCount() < 8) {
            const int best = engine.solve(board).value();
            const Choice choice = chooseAtLevel(10, seed, board, engine, {});
            board.drop(choice.column);
            const int score = -engine.solve(board).value();
            CHECK(choice.verdict.score == score);
            CHECK(outcomeOf(score) == outcomeOf(best));
            CHECK(score >= best - 1);
            slower += best - score;
        }
    }
    CHECK(slower > 0);
}

TEST_CASE("Level 10 is perfect, and when not winning leaves most ways to go wrong") {
    const Rules rules(5, 4);
    Dice dice(5, 0);
    NaiveGame::Memo memo;
    const Engine engine({.hashMegabytes = 1});
    const auto scoreOf = [&](const Board& board) {
        return NaiveGame(rules, board.moves()).score(memo);
    };
    const auto mistakesAfter = [&](const Board& board) {
        return std::ranges::count_if(board.legalColumns(), [&](int reply) {
            return outcomeOf(-scoreOf(board.after(reply))) < outcomeOf(scoreOf(board));
        });
    };
    for (int round = 0; round < 60; ++round) {
        const Board board = quietPosition(rules, 10, dice);
        INFO(movesOf(board));
        const Board chosen =
            board.after(MinimaxPlayer(Level{10, dice.next()}, engine).suggestMove(board));
        REQUIRE(-scoreOf(chosen) == scoreOf(board));
        for (const int column : board.legalColumns()) {
            const Board other = board.after(column);
            if (scoreOf(board) <= 0 && scoreOf(other) == scoreOf(chosen)) {
                REQUIRE(mistakesAfter(chosen) >= mistakesAfter(other));
            }
        }
    }
}

TEST_CASE("Out of time, level 10 plays the move that perfect plays") {
    // A search that is stopped from the start ends after a fixed number of nodes.
    const std::atomic<bool> stop = true;
    Dice dice(6, 0);
    for (int round = 0; round < 20; ++round) {
        const Board board = quietPosition({9, 7}, 63 - round, dice);
        INFO(movesOf(board));
        MinimaxPlayer perfect(MinimaxPlayer::PERFECT, Engine({.hashMegabytes = 1}),
                              {.stop = &stop});
        MinimaxPlayer level(Level{10, dice.next()}, Engine({.hashMegabytes = 1}), {.stop = &stop});
        REQUIRE(level.suggestMove(board) == perfect.suggestMove(board));
        REQUIRE(level.lastChoice().cutShort == perfect.lastChoice().cutShort);
    }
}
