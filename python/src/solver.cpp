// solve() and scores(), for one position or a batch.
#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "module.hpp"
#include "player/grading/scorecard.hpp"
#include "player/search/book.hpp"
#include "player/support/errors.hpp"
#include "player/support/parallel.hpp"
#include "positions.hpp"

namespace connect4::python {
namespace {

/// The score of an unfinished game, if it needs no search.
std::optional<int> knownScore(const StandardPosition& position) {
    const std::optional<int> score = search::scoreAtOnce(search::StandardGeometry{}, position);
    return score ? score : search::Book::builtIn().find(position);
}

/// What solve() asks about each position. Both functions return whether they have the answer.
struct PositionScore {
    using Value = std::int32_t;

    static std::size_t width(const Rules& /*rules*/) { return 1; }

    static bool lookUp(const StandardPosition& position, std::span<Value> answer) {
        const std::optional<int> score = knownScore(position);
        answer[0] = score.value_or(0);
        return score.has_value();
    }

    static bool search(const Engine& engine, const Board& board, const SearchLimits& limits,
                       std::span<Value> answer) {
        const std::optional<int> score = engine.solve(board, limits);
        answer[0] = score.value_or(0);
        return score.has_value();
    }
};

/// The same for scores().
struct ColumnScores {
    using Value = float;
    static constexpr Value FULL = std::numeric_limits<Value>::quiet_NaN();

    static std::size_t width(const Rules& rules) { return rules.columns(); }

    static bool lookUp(const StandardPosition& position, std::span<Value> answer) {
        constexpr search::StandardGeometry GEO;
        const search::Bits64 wins = search::winningMoves(GEO, position);
        if (position.empties == 1) return false;
        for (int column = 0; column < NUM_COLUMNS; ++column) {
            const search::Bits64 move = search::moveIn(GEO, position, column);
            answer[column] = FULL;
            if (move == 0) continue;
            const std::optional<int> reply =
                (move & wins) != 0 ? -winScore(position.empties) : knownScore(position.after(move));
            if (!reply) return false;
            answer[column] = static_cast<Value>(-*reply);
        }
        return true;
    }

    static bool search(const Engine& engine, const Board& board, const SearchLimits& limits,
                       std::span<Value> answer) {
        const std::optional<Analysis> analysis = exactAnalysis(engine, board, limits);
        if (!analysis) return false;
        std::ranges::transform(*analysis, answer.begin(), [](const std::optional<Verdict>& each) {
            return each ? static_cast<Value>(each->score.value()) : FULL;
        });
        return true;
    }
};

/// The answers for each position, one after another.
template <class Question>
std::vector<typename Question::Value> answer(const Positions& positions, std::optional<int> threads,
                                             std::optional<double> timeout) {
    // Most searches are over before more threads could start, so one position gets only one.
    const int usualThreads = positions.isBatch() ? allCores() : 1;
    const SearchLimits limits = limitsOf(threads.value_or(usualThreads), timeout);
    const Engine& engine = sharedEngine();
    const std::size_t width = Question::width(positions.rules());
    std::vector<typename Question::Value> answers(positions.size() * width);

    const auto placeFor = [&](std::size_t i) {
        return std::span(answers).subspan(i * width, width);
    };
    const auto lookUp = [&](std::size_t i) {
        const std::optional<StandardPosition> position = positions.bitboards(i);
        return position && Question::lookUp(*position, placeFor(i));
    };
    const auto search = [&](std::size_t i, const SearchLimits& within) {
        if (Question::search(engine, positions.board(i), within, placeFor(i))) return;
        throw OutOfTime(positions.placeOf(i) + "it was not solved within the timeout");
    };

    if (!positions.isBatch()) {
        if (lookUp(0)) return answers;
        positions.requireUnfinished(0);
        runSearch(limits, [&](const SearchLimits& within) { search(0, within); });
        return answers;
    }
    runBatch(limits, [&](const SearchLimits& ofBatch) {
        positions.forEach(ofBatch, [&](std::size_t i, const SearchLimits& within) {
            if (!lookUp(i)) search(i, within);
        });
    });
    return answers;
}

nb::object solve(nb::handle given, const std::optional<Rules>& rules, std::optional<int> threads,
                 std::optional<double> timeout) {
    const Positions positions(given, rules);
    auto answers = answer<PositionScore>(positions, threads, timeout);
    if (!positions.isBatch()) return nb::int_(answers[0]);
    return numpyArray(std::move(answers), {positions.size()});
}

nb::object scores(nb::handle given, const std::optional<Rules>& rules, std::optional<int> threads,
                  std::optional<double> timeout) {
    const Positions positions(given, rules);
    auto answers = answer<ColumnScores>(positions, threads, timeout);
    const std::size_t columns = positions.rules().columns();
    if (!positions.isBatch()) return numpyArray(std::move(answers), {columns});
    return numpyArray(std::move(answers), {positions.size(), columns});
}

}  // namespace

void bindSolver(nb::module_& module) {
    const auto bind = [&](const char* name, auto function) {
        module.def(name, function, nb::arg("position").none(), nb::arg("rules").none(),
                   nb::arg("threads").none(), nb::arg("timeout").none());
    };
    bind("solve", solve);
    bind("scores", scores);
}

}  // namespace connect4::python
