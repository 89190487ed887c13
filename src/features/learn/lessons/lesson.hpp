// A lesson of the course, as docs/learning.md describes it. All are on the standard board.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "features/learn/puzzles/puzzle.hpp"
#include "player/player.hpp"

namespace connect4 {

/// How a lesson names an idea. The last two are methods, which the coach counts among its plans.
struct IdeaWord {
    std::string_view word;
    Idea idea;
    std::optional<Method::Kind> method{};
};

inline constexpr auto IDEA_WORDS = std::to_array<IdeaWord>({
    {"finish", Idea::WINS_NOW},
    {"block", Idea::MUST_BLOCK},
    {"ignore", Idea::IGNORES_THREAT},
    {"under", Idea::GIVES_SQUARE_ABOVE},
    {"double", Idea::DOUBLE_THREAT},
    {"stack", Idea::STACKED_THREATS},
    {"forcing", Idea::FORCING_SEQUENCE},
    {"stop", Idea::STOPS_THREAT},
    {"parity", Idea::PARITY_THREAT},
    {"plan", Idea::WINNING_PLAN},
    {"hold", Idea::DRAWING_PLAN},
    {"wait", Idea::NONE, Method::Kind::WAIT},
    {"on-top", Idea::NONE, Method::Kind::PAIR},
});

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
    IdeaWord idea;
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

struct CourseLesson {
    /// One word, for the command line.
    std::string name{};
    std::string title{};
    /// The coach's ideas that it is the cure for missing.
    std::vector<Idea> teaches{};
    std::vector<LessonPosition> steps{};
    std::vector<LessonPosition> exercises{};
    /// How many of the exercises are to be solved in one visit.
    int toSolve = 3;
    /// A teacher's file. Empty if it is built in.
    std::string source{};

    /// Its name in the progress, where a teacher's lesson never ticks off a built-in one.
    std::string key() const { return source.empty() ? name : "own/" + name; }
};

}  // namespace connect4
