#include "features/arena/grading/exam.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <utility>

#include "features/analysis/phase.hpp"
#include "features/analysis/position_sampler.hpp"
#include "player/search/budget.hpp"
#include "player/search/threats.hpp"
#include "player/search/verdicts.hpp"

namespace connect4::arena {
namespace {

/// After this many timeouts on fuller boards, an emptier one is not even tried.
constexpr int MAX_TIMEOUTS_ABOVE = 6;
/// The levels get this many times the solver's limit, which is ample where it has succeeded.
constexpr int TIME_FACTOR_FOR_LEVELS = 10;

std::optional<Analysis> provenAnalysis(const Board& board, const Engine& engine,
                                       const SearchLimits& limits) {
    const Budget budget(limits);
    Analysis analysis(board.rules().columns());
    for (const int column : centreFirstColumns(board)) {
        const Board next = board.after(column);
        const std::optional<int> finish = scoreIfFinished(next);
        const std::optional<int> reply = finish ? -*finish : engine.solve(next, budget.left());
        if (!reply) return std::nullopt;
        analysis[column] = {-*reply, 0, board.emptySquares()};
    }
    return analysis;
}

bool choiceMatters(const Analysis& analysis) {
    const std::optional<int> best = verdictOn(analysis, bestColumnOf(analysis)).score;
    return std::ranges::any_of(analysis, [&](const std::optional<Verdict>& verdict) {
        return verdict && verdict->score != best;
    });
}

ExamQuestion askTheLevels(ExamQuestion question, const Engine& engine, std::uint64_t seed,
                          SearchLimits limits) {
    limits.moveTime *= TIME_FACTOR_FOR_LEVELS;
    for (int level = Level::WEAKEST; level <= Level::PERFECT; ++level) {
        question.levelColumns.at(level - Level::WEAKEST) =
            MinimaxPlayer(Level{level, seed}, engine, limits).suggestMove(question.board);
    }
    return question;
}

/// Solves the positions that the sampler offers, and holds them until it delivers them.
class ExamDraft {
public:
    ExamDraft(const Engine& engine, std::uint64_t seed, SearchLimits limits,
              const std::function<void(std::size_t)>& onProgress)
        : engine_(engine), seed_(seed), limits_(std::move(limits)), onProgress_(onProgress) {
        limits_.threads = 1;
    }

    /// A position that cannot be solved is accepted too, so that it is counted and not replaced.
    bool consider(const Board& board) {
        const bool tried = !isHopeless(board);
        const std::optional<Analysis> analysis =
            tried ? provenAnalysis(board, engine_, limits_) : std::nullopt;
        if (analysis && !choiceMatters(*analysis)) return false;
        std::optional<ExamQuestion> question;
        if (analysis) question = askTheLevels({board, *analysis}, engine_, seed_, limits_);

        const std::scoped_lock lock(mutex_);
        if (question) solved_.emplace(board.moves(), std::move(*question));
        if (tried && !analysis) timeouts_.push_back(board.discCount());
        ++drawn_;
        if (onProgress_) onProgress_(drawn_);
        return true;
    }

    void moveInto(std::vector<ExamQuestion>& questions, const Board& board) {
        if (auto solved = solved_.extract(board.moves()))
            questions.push_back(std::move(solved.mapped()));
    }

private:
    bool isHopeless(const Board& board) {
        const std::scoped_lock lock(mutex_);
        const auto isAbove = [&](int discs) { return discs >= board.discCount(); };
        return std::ranges::count_if(timeouts_, isAbove) >= MAX_TIMEOUTS_ABOVE;
    }

    const Engine& engine_;
    std::uint64_t seed_;
    SearchLimits limits_;
    const std::function<void(std::size_t)>& onProgress_;
    std::mutex mutex_;
    std::map<std::vector<int>, ExamQuestion> solved_;
    /// The number of discs in each.
    std::vector<int> timeouts_;
    std::size_t drawn_ = 0;
};

}  // namespace

std::optional<ExamQuestion> Examiner::questionOn(const Board& board,
                                                 const SearchLimits& limits) const {
    const std::optional<Analysis> analysis = provenAnalysis(board, engine_, limits);
    if (!analysis) return std::nullopt;
    return askTheLevels({board, *analysis}, engine_, seed_, limits);
}

Exam Examiner::draw(const Rules& rules, std::size_t count, const SearchLimits& limits,
                    const std::function<void(std::size_t)>& onProgress) const {
    ExamDraft draft(engine_, seed_, limits, onProgress);
    SampleOptions sample{.rules = rules, .seed = seed_, .threads = limits.threads};
    sample.accept = [&](const Board& board) { return draft.consider(board); };

    // The ending comes first: it is the likeliest to run short, and shows how far the solver gets.
    std::array<std::vector<ExamQuestion>, PHASES_OF_A_GAME> byPhase;
    const auto firstDiscOf = [&](int phase) { return (phase * (rules.squares() + 1) + 2) / 3; };
    std::size_t drawn = 0;
    for (int phase = 2; phase >= 0; --phase) {
        sample.count = (count - drawn) / (phase + 1);
        sample.fewestDiscs = firstDiscOf(phase);
        sample.mostDiscs = firstDiscOf(phase + 1) - 1;
        drawn += samplePositions(
            sample, [&](const Board& board) { draft.moveInto(byPhase.at(phase), board); });
    }

    Exam exam;
    for (std::size_t turn = 0; turn < drawn; ++turn) {
        for (std::vector<ExamQuestion>& questions : byPhase) {
            if (turn < questions.size()) exam.questions.push_back(std::move(questions[turn]));
        }
    }
    exam.unsolved = drawn - exam.questions.size();
    return exam;
}

}  // namespace connect4::arena
