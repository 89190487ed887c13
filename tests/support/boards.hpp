#pragma once

#include <cstdlib>
#include <optional>
#include <string>
#include <vector>

#include "board/text/notation.hpp"
#include "player/player.hpp"
#include "player/support/dice.hpp"
#include "support/naive_game.hpp"

using namespace connect4;

inline const std::string DRAWN_GAME = "712557637731335257312613646221671244464545";

inline Board boardAfter(const std::string& moves, const Rules& rules = {}) {
    return Notation(rules).play(analysisBoard(rules), moves);
}

inline std::string movesOf(const Board& board) {
    return board.rules().describe() + ": " + Notation(board.rules()).moves(board.moves());
}

inline std::vector<Rules> everyRuleSet() {
    std::vector<Rules> all;
    for (int columns = 4; columns <= 12; ++columns) {
        for (int rows = 4; rows <= 9; ++rows) {
            for (int toConnect = 3; toConnect <= std::min(6, std::max(columns, rows));
                 ++toConnect) {
                all.emplace_back(columns, rows, toConnect, true);
                all.emplace_back(columns, rows, toConnect, false);
            }
        }
    }
    return all;
}

/// Each geometry, odd and even sizes, and each length of line.
inline const std::vector<Rules> SOME_RULES{
    {},        {7, 6, 4, false}, {5, 4, 3},  {5, 5},    {6, 7},     {8, 7},
    {9, 6, 5}, {4, 9},           {12, 4, 4}, {8, 8, 5}, {12, 9, 6}, {11, 7, 5, false}};

/// A random game, cut off with `empties` squares left, in which nobody wins or needlessly allows
/// a win. Nothing if there came to be no such move.
inline std::optional<Board> tryQuietGame(const Rules& rules, int empties, Dice& dice) {
    NaiveGame game(rules);
    std::vector<int> moves;
    while (rules.squares() - std::ssize(moves) > empties) {
        std::vector<int> quiet;
        for (int column = 0; column < rules.columns(); ++column) {
            if (game.isFull(column)) continue;
            NaiveGame next = game;
            next.drop(column);
            if (!next.isOver() && next.winningColumns(next.mover()).empty()) {
                quiet.push_back(column);
            }
        }
        if (quiet.empty()) return std::nullopt;
        moves.push_back(dice.pick(quiet));
        game.drop(moves.back());
    }
    return analysisBoard(rules, moves);
}

inline Board quietPosition(const Rules& rules, int empties, Dice& dice) {
    while (true) {
        if (const std::optional<Board> board = tryQuietGame(rules, empties, dice)) return *board;
    }
}

/// Any unfinished position, threats and all.
inline Board randomPosition(const Rules& rules, Dice& dice) {
    Board board = analysisBoard(rules);
    for (int moves = dice.below(rules.squares()); moves > 0; --moves) {
        const Board next = board.after(dice.pick(board.legalColumns()));
        if (!next.isOver()) board = next;
    }
    return board;
}

/// How many rounds a stress test runs. scripts/stress.sh asks for the full number.
inline int rounds(int brief, int full) {
    return std::getenv("CONNECT4_FULL_STRESS") != nullptr ? full : brief;
}
