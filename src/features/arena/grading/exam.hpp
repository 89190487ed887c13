// The positions on which a player is graded, each with its answers.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "features/coach/review/review.hpp"
#include "player/minimax_player.hpp"

namespace connect4::arena {

struct ExamQuestion {
    Board board;
    /// Every score in it is proven.
    Analysis analysis{};
    /// What each level plays here, the weakest first.
    std::array<int, Level::PERFECT> levelColumns{};
};

struct Exam {
    /// The phases take turns, so that the first few questions are a fair sample.
    std::vector<ExamQuestion> questions;
    /// How many more positions were drawn, and left out.
    std::size_t unsolved = 0;
};

class Examiner {
public:
    /// The seed is that of the exam and of the levels.
    Examiner(Engine engine, std::uint64_t seed) : engine_(std::move(engine)), seed_(seed) {}

    /// Nothing unless every column is solved within the limits. Threads may call it at once.
    std::optional<ExamQuestion> questionOn(const Board& board, const SearchLimits& limits) const;

    /// Draws `count` positions, or all that can be found, in which some move is worse than
    /// another: a third from each phase, as far as it has them. The time limit is for each one.
    /// One thread at a time calls `onProgress`, with the number drawn.
    Exam draw(const Rules& rules, std::size_t count, const SearchLimits& limits,
              const std::function<void(std::size_t)>& onProgress = {}) const;

private:
    Engine engine_;
    std::uint64_t seed_;
};

}  // namespace connect4::arena
