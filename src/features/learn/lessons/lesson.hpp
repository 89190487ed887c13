// A lesson of the course, as docs/learning.md describes it. All are on the standard board.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "features/coach/reasons/explain.hpp"
#include "features/learn/puzzles/puzzle.hpp"
#include "player/player.hpp"

namespace connect4::learn {

/// A lesson can name two of the coach's methods, as well as its ideas.
struct MethodWord {
    std::string_view word;
    Method::Kind method;
};

inline constexpr auto METHOD_WORDS =
    std::to_array<MethodWord>({{"wait", Method::Kind::WAIT}, {"on-top", Method::Kind::PAIR}});

/// What a lesson can state of a position. Lists of columns and squares are sorted, and complete.
namespace claim {

/// With best play.
struct Result {
    /// Nobody in a draw.
    std::optional<Side> winner{};
    /// In the winner's moves.
    std::optional<int> moves{};
};

/// The columns that reach the position's goal or, if it has none, keep its result.
struct RightColumns {
    std::vector<int> columns;
};

struct Threats {
    Side side;
    std::vector<Square> squares;
};

/// The empty squares that can be filled with nobody playing on or under a threat.
struct SafeSquares {
    std::vector<Square> squares;
};

struct MoveIdea {
    int column;
    /// Of an idea or a method.
    std::string word;
};

/// Moves in which the other side only ever blocks a win.
struct ForcedLine {
    std::vector<int> columns;
};

}  // namespace claim

struct LessonClaim {
    /// Of the lesson's file.
    std::size_t line = 0;
    std::variant<claim::Result, claim::RightColumns, claim::Threats, claim::SafeSquares,
                 claim::MoveIdea, claim::ForcedLine>
        what{};
};

/// A step of the demonstration, or a position for the learner to play.
struct LessonPosition {
    /// Of the lesson's file.
    std::size_t line = 0;
    std::vector<int> moves{};
    std::string words{};
    std::vector<LessonClaim> claims{};

    /// Drawn in a step, as are the threats and safe squares that it claims.
    std::vector<Square> rings{};
    std::vector<int> ghosts{};

    /// Set in a position to play, with what is said once it is solved.
    std::optional<Puzzle> task{};
    std::string afterwards{};

    Board board() const { return analysisBoard(Rules{}, moves); }
};

struct Lesson {
    /// One word, for the command line.
    std::string name{};
    std::string title{};
    /// It is suggested to whoever keeps missing one of these.
    std::vector<Idea> teaches{};
    std::vector<LessonPosition> steps{};
    std::vector<LessonPosition> exercises{};
    /// How many of the exercises are to be solved in one visit.
    int toSolve = 3;
    /// A teacher's file. Empty if it is built in.
    std::string source{};
    /// Whether checkLesson() has passed it.
    bool checked = false;

    /// Its name in the progress, where a teacher's lesson never ticks off a built-in one.
    std::string key() const { return source.empty() ? name : "own/" + name; }
};

}  // namespace connect4::learn
