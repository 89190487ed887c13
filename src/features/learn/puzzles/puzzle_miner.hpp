#pragma once

#include <chrono>
#include <cstdint>
#include <functional>

#include "features/coach/review/review.hpp"
#include "features/learn/puzzles/puzzle.hpp"

namespace connect4::learn {

struct MiningOptions {
    int count = 1200;
    std::uint64_t seed = 1;
    Rules rules{};
    int threads = 1;
    /// A position that is not solved in this time is passed over. Zero for no limit.
    std::chrono::milliseconds timePerPosition{0};
    std::function<void(std::size_t found, std::size_t games)> onProgress{};
};

/// Plays games between the middle levels, and keeps the positions where the solver finds exactly
/// one right move. Each kind of goal gets its share, and no position or mirror image comes twice.
/// The result depends on the seed and not on the threads. It is short if the rules yield too few.
std::vector<Puzzle> minePuzzles(const Engine& engine, const MiningOptions& options);

/// The puzzle of finding what a player missed. Nothing unless the move changed the result, in a
/// way that a person could have seen and the coach can show.
std::optional<Puzzle> puzzleFromMistake(const ReviewedMove& mistake, const Engine& engine,
                                        const SearchLimits& limits = {});

}  // namespace connect4::learn
