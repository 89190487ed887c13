// Every object that --json prints but grade's, each as one line. docs/commands.md lists their
// members.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "board/text/notation.hpp"
#include "features/arena/tournament/standings.hpp"
#include "features/analysis/game_tree.hpp"
#include "features/coach/review/review.hpp"
#include "features/learn/lessons/lesson.hpp"
#include "features/learn/record/playing_record.hpp"
#include "features/arena/tournament/match_report.hpp"
#include "features/coach/review/mistake_tables.hpp"

namespace connect4::json {

std::string refusal(const std::string& position, const std::string& cause);

std::string move(const std::string& position, const Choice& choice, const Notation& notation);

/// `scores` is empty unless each column was asked for.
std::string solution(const std::string& position, int score,
                     const std::vector<std::optional<int>>& scores, std::optional<int> expected);

std::string analysis(const Board& board, const Advice& advice, const std::vector<int>& bestLine,
                     const std::vector<Reason>& reasons, const Notation& notation);

std::string reviewedMove(const ReviewedMove& move, bool decisive, bool isKey,
                         const std::optional<Lesson>& lesson, const Notation& notation);

/// A line for each depth, each with its newline.
std::string treeSizes(const GameTree& whole, const GameTree& pruned);
std::string tree(const GameTree& tree, const Notation& notation);

std::string lesson(int number, const CourseLesson& lesson, bool done);

std::string match(const MatchReport& report, std::uint64_t seed);

/// A line for each player, each with its newline.
std::string standings(const Standings& table);

std::string mistakes(const MistakeReport& report, const Notation& notation);

/// A line for each level played, and one for the whole; each with its newline.
std::string record(const PlayingRecord& record, const NextStep& step);

}  // namespace connect4::json
