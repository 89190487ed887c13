// The built-in players, the sampler of positions, and the exam.
#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "board/text/notation.hpp"
#include "board/text/words.hpp"
#include "module.hpp"
#include "player/grading/position_sampler.hpp"
#include "player/grading/scorecard.hpp"
#include "player/player_spec.hpp"
#include "player/search/budget.hpp"
#include "player/support/errors.hpp"
#include "player/support/parallel.hpp"
#include "positions.hpp"

namespace connect4::python {
namespace {

/// As in the program. Without one, `perfect` would never move on a large board.
constexpr std::chrono::seconds USUAL_MOVE_TIME{10};

PlayerSpec computerNamed(const std::string& name) {
    const Rules largest(Rules::MAX_COLUMNS, Rules::MAX_ROWS);
    const std::optional<PlayerSpec> spec = PlayerSpec::read(name, largest);
    if (spec && spec->computerKind() != nullptr) return *spec;
    throw BadInput('"' + asciiExcerpt(name) + "\" is not a player: use " + listPlayerKinds());
}

std::string seededName(const std::string& name, std::optional<std::uint64_t> seed) {
    const PlayerSpec spec = computerNamed(name);
    return (seed ? spec.variedBy(*seed) : spec.seeded(freshSeed())).toString();
}

/// Players keep no state, so one is made for each move. That also makes them safe in a fork.
int playersMove(const std::string& name, Board board) {
    if (board.isOver()) throw BadInput("the game is over: " + howItEnded(board));
    const PlayerSpec spec = computerNamed(name);
    const Engine& engine = sharedEngine();
    int column = 0;
    runSearch({USUAL_MOVE_TIME}, [&](const SearchLimits& limits) {
        column = spec.makeComputer(engine, limits)->suggestMove(board);
    });
    return column;
}

/// The moves of each position, and all their cells.
std::tuple<std::vector<std::string>, nb::object> sample(const Rules& rules, std::size_t count,
                                                        std::uint64_t seed, int fewestDiscs,
                                                        int mostDiscs, bool winsInOne,
                                                        std::optional<int> threads) {
    std::vector<std::string> moves;
    std::vector<std::int8_t> cells;
    runBatch(limitsOf(threads.value_or(allCores()), {}), [&](const SearchLimits& limits) {
        const SampleOptions options{rules,     count,     seed,          fewestDiscs,
                                    mostDiscs, winsInOne, limits.threads};
        samplePositions(options, [&](const Board& board) {
            if (wasStopped(limits)) throw Interruption{};
            moves.push_back(Notation(rules).moves(board.moves()));
            const Cells own = cellsOf(board);
            cells.insert(cells.end(), own.begin(), own.begin() + rules.squares());
        });
    });
    const std::size_t rows = rules.rows();
    const std::size_t columns = rules.columns();
    nb::object boards = numpyArray(std::move(cells), {moves.size(), rows, columns});
    return {std::move(moves), std::move(boards)};
}

/// The questions, and how many more could not be solved in time.
using Exam = std::tuple<std::vector<ExamQuestion>, std::size_t>;

SearchLimits limitsOfExam(const Rules& rules, std::optional<int> threads,
                          std::optional<double> timeout) {
    if (!timeout && rules != Rules{}) timeout = 1;
    return limitsOf(threads.value_or(allCores()), timeout);
}

Exam drawExam(const Rules& rules, std::size_t count, std::uint64_t seed, std::optional<int> threads,
              std::optional<double> timeout) {
    const Examiner examiner{sharedEngine(), seed};
    Exam exam;
    runBatch(limitsOfExam(rules, threads, timeout), [&](const SearchLimits& limits) {
        const auto onDrawn = [&] {
            if (wasStopped(limits)) throw Interruption{};
        };
        std::get<0>(exam) = examiner.draw(rules, count, limits, onDrawn, std::get<1>(exam));
    });
    return exam;
}

Exam examOn(nb::handle given, const std::optional<Rules>& rules, std::uint64_t seed,
            std::optional<int> threads, std::optional<double> timeout) {
    const Positions positions(given, rules);
    const Examiner examiner{sharedEngine(), seed};
    std::vector<std::optional<ExamQuestion>> solved(positions.size());
    runBatch(limitsOfExam(positions.rules(), threads, timeout), [&](const SearchLimits& limits) {
        positions.forEach(limits, [&](std::size_t i, const SearchLimits& within) {
            solved[i] = examiner.questionOn(positions.board(i), within);
        });
    });
    std::vector<ExamQuestion> questions;
    for (std::optional<ExamQuestion>& question : solved) {
        if (question) questions.push_back(std::move(*question));
    }
    const std::size_t unsolved = solved.size() - questions.size();
    return {std::move(questions), unsolved};
}

}  // namespace

void bindGrading(nb::module_& module) {
    using namespace nb::literals;
    module.def("seeded_name", seededName, "name"_a, "seed"_a.none());
    module.def("players_move", playersMove, "name"_a, "board"_a);
    module.def("sample", sample, "rules"_a, "count"_a, "seed"_a, "fewest_discs"_a, "most_discs"_a,
               "wins_in_one"_a, "threads"_a.none());
    module.def("draw_exam", drawExam, "rules"_a, "count"_a, "seed"_a, "threads"_a.none(),
               "timeout"_a.none());
    module.def("exam_on", examOn, "positions"_a, "rules"_a.none(), "seed"_a, "threads"_a.none(),
               "timeout"_a.none());

    nb::class_<Marks>(module, "Marks")
        .def_ro("positions", &Marks::positions)
        .def_ro("best", &Marks::best)
        .def_ro("kept_result", &Marks::keptResult);
    nb::class_<ExamQuestion>(module, "Question")
        .def_prop_ro("board", [](const ExamQuestion& question) { return question.board; })
        .def_prop_ro(
            "phase",
            [](const ExamQuestion& question) { return static_cast<int>(phaseOf(question.board)); })
        .def_prop_ro("best_column",
                     [](const ExamQuestion& question) { return bestColumnOf(question.analysis); })
        .def("score_of", &ExamQuestion::scoreOf, "column"_a)
        .def("marks_of", &ExamQuestion::marksOf, "column"_a);
    nb::class_<GradedMove>(module, "GradedMove")
        .def_ro("question", &GradedMove::question)
        .def_ro("column", &GradedMove::column);
    nb::class_<Scorecard>(module, "Scorecard")
        .def(nb::init<>())
        .def(
            "add",
            [](Scorecard& card, const ExamQuestion& question, int column) {
                card.add(question, question.board.isLegal(column)
                                       ? ExamReply{.column = column}
                                       : ExamReply{.forfeit = "its move is not legal"});
            },
            "question"_a, "column"_a)
        .def_ro("player", &Scorecard::player)
        .def_ro("levels", &Scorecard::levels)
        .def_ro("worst", &Scorecard::worst)
        .def_ro("forfeits", &Scorecard::forfeits)
        .def_prop_ro("nearest_levels", &Scorecard::nearestLevels);
}

}  // namespace connect4::python
