// The values of a lesson file's lines. Each function throws BadInput, which names no line.
#pragma once

#include <string_view>
#include <vector>

#include "features/learn/lessons/lesson.hpp"

namespace connect4::learn::lesson_values {

/// The moves of `text`, which must be legal after `before`.
std::vector<int> movesAfter(const std::vector<int>& before, std::string_view text);

/// `3 6`, or `none`.
std::vector<int> columns(std::string_view text);

/// `c1 f1`, or `none`.
std::vector<Square> squares(std::string_view text);

/// `double stack`.
std::vector<Idea> ideas(std::string_view text);

/// `red wins`, `black wins in 3` or `draw`.
claim::Result result(std::string_view text);

/// `red c1 f1`.
claim::Threats threats(std::string_view text);

/// `3 double`.
claim::MoveIdea moveIdea(std::string_view text);

/// `win in 3`, `win`, `draw`, `hold for 2` or `keep the win for 2`. The puzzle has no moves yet.
Puzzle goal(std::string_view text);

}  // namespace connect4::learn::lesson_values
