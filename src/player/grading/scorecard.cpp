#include "player/grading/scorecard.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>

#include "player/grading/position_sampler.hpp"
#include "player/search/budget.hpp"
#include "player/search/threats.hpp"
#include "player/search/verdicts.hpp"

namespace connect4 {
namespace {

/// After this many timeouts on fuller boards, an emptier one is not even tried.
constexpr int MAX_TIMEOUTS_ABOVE = 6;
/// The levels get this many times the solver's limit, which is ample where it has succeeded.
constexpr int TIME_FACTOR_FOR_LEVELS = 10;
constexpr std::size_t MAX_FORFEITS_WITH_NO_MOVE = 20;
constexpr std::chrono::seconds MAX_TIME_IN_FORFEITS{20};

bool choiceMatters(const Analysis& analysis) {
    const std::optional<int> best = verdictOn(analysis, bestColumnOf(analysis)).score;
    return std::ranges::any_of(analysis, [&](const std::optional<Verdict>& verdict) {
        return verdict && verdict->score != best;
    });
}

std::pair<bool, int> harmOf(const GradedMove& move) {
    const auto& [question, column] = move;
    return {question.marksOf(column).keptResult == 0,
            question.bestScore() - question.scoreOf(column)};
}

void keepIfAmongWorst(std::vector<GradedMove>& worst, GradedMove move) {
    const auto isSame = [&](const GradedMove& other) {
        return other.question.board.grid() == move.question.board.grid();
    };
    if (move.question.marksOf(move.column).best > 0 || std::ranges::any_of(worst, isSame)) return;
    const auto milder = std::ranges::upper_bound(worst, harmOf(move), std::greater{}, harmOf);
    worst.insert(milder, std::move(move));
    if (worst.size() > Scorecard::MAX_EXAMPLES) worst.pop_back();
}

}  // namespace

int ExamQuestion::scoreOf(int column) const {
    return verdictOn(analysis, column).score.value();
}

Marks ExamQuestion::marksOf(int column) const {
    const int score = scoreOf(column);
    const int best = bestScore();
    return {1, score == best ? 1.0 : 0.0, outcomeOf(score) == outcomeOf(best) ? 1.0 : 0.0};
}

std::optional<Analysis> exactAnalysis(const Engine& engine, const Board& board,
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

std::optional<ExamQuestion> Examiner::questionOn(const Board& board,
                                                 const SearchLimits& limits) const {
    const std::optional<Analysis> analysis = exactAnalysis(engine, board, limits);
    if (!analysis) return std::nullopt;
    ExamQuestion question{board, *analysis};
    SearchLimits ample = limits;
    ample.moveTime *= TIME_FACTOR_FOR_LEVELS;
    for (int level = Level::WEAKEST; level <= Level::PERFECT; ++level) {
        question.levelColumns.at(level) =
            MinimaxPlayer(Level{level, seed}, engine, ample).suggestMove(board);
    }
    return question;
}

std::vector<ExamQuestion> Examiner::draw(const Rules& rules, std::size_t count, SearchLimits limits,
                                         const std::function<void()>& onDrawn,
                                         std::size_t& unsolved) const {
    SampleOptions sample{.rules = rules, .seed = seed, .threads = std::exchange(limits.threads, 1)};
    std::mutex mutex;
    std::map<std::vector<int>, ExamQuestion> solved;
    std::vector<int> discsOfTimeouts;
    // A position that cannot be solved is accepted too, so that it is counted and not replaced.
    sample.accept = [&](const Board& board) {
        std::unique_lock lock(mutex);
        const auto isAbove = [&](int discs) { return discs >= board.discCount(); };
        const bool tries = std::ranges::count_if(discsOfTimeouts, isAbove) < MAX_TIMEOUTS_ABOVE;
        lock.unlock();
        std::optional<ExamQuestion> question = tries ? questionOn(board, limits) : std::nullopt;
        if (question && !choiceMatters(question->analysis)) return false;
        lock.lock();
        if (tries && !question) discsOfTimeouts.push_back(board.discCount());
        if (question) solved.emplace(board.moves(), std::move(*question));
        onDrawn();
        return true;
    };

    // The ending comes first: it is the likeliest to run short, and shows how far the solver gets.
    const auto firstDiscOf = [&](int phase) { return (phase * (rules.squares() + 1) + 2) / 3; };
    std::map<std::pair<std::size_t, int>, std::vector<int>> byTurnAndPhase;
    for (int phase = 2; phase >= 0; --phase) {
        sample.count = (count - byTurnAndPhase.size()) / (phase + 1);
        sample.fewestDiscs = firstDiscOf(phase);
        sample.mostDiscs = firstDiscOf(phase + 1) - 1;
        std::size_t turn = 0;
        samplePositions(
            sample, [&](const Board& board) { byTurnAndPhase[{turn++, phase}] = board.moves(); });
    }
    std::vector<ExamQuestion> questions;
    for (const auto& [place, moves] : byTurnAndPhase) {
        if (solved.contains(moves)) questions.push_back(std::move(solved.at(moves)));
    }
    unsolved = byTurnAndPhase.size() - questions.size();
    return questions;
}

Marks& Marks::operator+=(const Marks& more) {
    positions += more.positions;
    best += more.best;
    keptResult += more.keptResult;
    return *this;
}

void Scorecard::add(const ExamQuestion& question, const ExamReply& reply) {
    if (!reply.column && !reply.forfeit) {
        ++steals;
        return;
    }
    const auto award = [&](MarksByPhase& row, const Marks& marks) {
        row.at(static_cast<std::size_t>(phaseOf(question.board))) += marks;
        row.back() += marks;
    };
    Marks ofAll;
    for (const int column : question.board.legalColumns()) ofAll += question.marksOf(column);
    const auto choices = static_cast<double>(ofAll.positions);
    award(levels[RANDOM_PLAY], {1, ofAll.best / choices, ofAll.keptResult / choices});
    for (int level = Level::WEAKEST; level <= Level::PERFECT; ++level)
        award(levels.at(level), question.marksOf(question.levelColumns.at(level)));

    if (reply.column) {
        award(player, question.marksOf(*reply.column));
        keepIfAmongWorst(worst, {question, *reply.column});
        timeInMoves += reply.time;
    } else {
        award(player, {.positions = 1});
        if (++forfeits <= MAX_EXAMPLES) firstForfeits.emplace_back(question.board, *reply.forfeit);
        timeInForfeits += reply.time;
    }
}

bool Scorecard::isFutile() const {
    return (forfeits >= MAX_FORFEITS_WITH_NO_MOVE && forfeits == player.back().positions) ||
           (timeInForfeits >= MAX_TIME_IN_FORFEITS && timeInForfeits > timeInMoves);
}

std::vector<int> Scorecard::nearestLevels() const {
    const Marks& own = player.back();
    if (forfeits == own.positions || isFutile()) return {};
    std::map<double, std::vector<int>> byDistance;
    for (int level = RANDOM_PLAY; level <= Level::PERFECT; ++level) {
        const Marks& other = levels.at(level).back();
        // Level 10 varies its wins, so a solver plays more best moves than it does.
        const bool tops =
            level == Level::PERFECT && own.best >= other.best && own.keptResult >= other.keptResult;
        const double distance =
            std::abs(own.best - other.best) + std::abs(own.keptResult - other.keptResult);
        byDistance[tops ? 0 : distance].push_back(level);
    }
    return byDistance.begin()->second;
}

}  // namespace connect4
