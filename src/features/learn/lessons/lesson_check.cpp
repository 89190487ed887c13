#include "features/learn/lessons/lesson_file.hpp"

#include <algorithm>

#include "board/text/notation.hpp"
#include "features/learn/proven_moves.hpp"
#include "player/search/threats.hpp"
#include "player/support/errors.hpp"

namespace connect4::learn {
namespace {

std::string inLessonForm(int column) {
    return Notation().column(column);
}

std::string inLessonForm(Square square) {
    return Notation::square(square);
}

template <class Item>
std::string inLessonForm(const std::vector<Item>& items) {
    std::string text;
    for (const Item& item : items) text += (text.empty() ? "" : " ") + inLessonForm(item);
    return text.empty() ? "none" : text;
}

/// Each call throws BadInput if its claim is false of the position.
class ClaimChecker {
public:
    ClaimChecker(const LessonPosition& position, const Engine& engine, const SearchLimits& limits)
        : position_(position), board_(position.board()), engine_(engine), limits_(limits) {}

    void operator()(const claim::Result& claimed) const {
        const std::optional<Side> winner = winnerWithBestPlay();
        std::string truth = winner ? nameOf(*winner) + " wins" : "it is a draw";
        bool holds = winner == claimed.winner;
        if (winner && claimed.moves) {
            const int moves = board_.isOver()
                                  ? 0
                                  : movesToWin(provenOrThrow(engine_.solve(board_, limits_)),
                                               board_.emptySquares());
            truth += " in " + std::to_string(moves);
            holds = holds && moves == claimed.moves;
        }
        if (!holds) throw BadInput("with best play " + truth);
    }

    void operator()(const claim::RightColumns& claimed) const {
        expect("the right columns", rightColumns(), claimed.columns);
    }

    void operator()(const claim::Threats& claimed) const {
        expect(nameOf(claimed.side) + "'s threats", threatsOf(board_, claimed.side),
               claimed.squares);
    }

    void operator()(const claim::SafeSquares& claimed) const {
        const auto isThreat = [&](Square square) {
            return board_.rules().contains(square) &&
                   (board_.wouldWin(Side::RED, square) || board_.wouldWin(Side::BLACK, square));
        };
        std::vector<Square> safe;
        for (const int column : board_.legalColumns()) {
            for (int row = board_.height(column); row < board_.rules().rows(); ++row) {
                if (isThreat({column, row}) || isThreat({column, row + 1})) break;
                safe.push_back({column, row});
            }
        }
        expect("the safe squares", safe, claimed.squares);
    }

    void operator()(const claim::MoveIdea& claimed) const {
        if (!board_.isLegal(claimed.column)) {
            throw BadInput(Notation().whyIllegal(board_, claimed.column));
        }
        if (namesOf(immediateReason(board_, claimed.column).idea).word == claimed.word) return;
        const Verdict verdict{outcomeAfter(claimed.column)};
        const Reason reason = explainMove(board_, claimed.column, verdict, engine_, limits_);
        const std::string seen(namesOf(reason.idea).word);
        const auto isMethodOfMove = [&](const MethodWord& each) {
            return each.word == claimed.word && reason.plan && reason.plan->preparation == 0 &&
                   reason.plan->method.kind == each.method;
        };
        if (seen == claimed.word || std::ranges::any_of(METHOD_WORDS, isMethodOfMove)) return;
        throw BadInput("in column " + inLessonForm(claimed.column) + " the coach sees " +
                       (reason.idea == Idea::NONE ? "no simple idea" : seen) + ", not " +
                       claimed.word);
    }

    void operator()(const claim::ForcedLine& claimed) const {
        Board board = board_;
        for (std::size_t i = 0; i < claimed.columns.size(); ++i) {
            const int column = claimed.columns[i];
            const bool mustBlock = playableThreatsOf(board, board.sideToMove()).empty() &&
                                   firstBlockAmong(board, {column}).has_value();
            if (i % 2 == 1 && !mustBlock) {
                throw BadInput("move " + std::to_string(i + 1) + " of the line, in column " +
                               inLessonForm(column) + ", is not a forced block");
            }
            board.drop(column);
        }
    }

    std::vector<int> rightColumns() const {
        if (board_.isOver()) return {};
        const int result = position_.task ? 0 : provenOrThrow(engine_.solveWeakly(board_, limits_));
        std::vector<int> columns = board_.legalColumns();
        std::erase_if(columns, [&](int column) {
            return position_.task ? !keepsGoal(*position_.task, board_, column, engine_, limits_)
                                  : outcomeAfter(column) < result;
        });
        return columns;
    }

private:
    template <class Item>
    static void expect(const std::string& what, const std::vector<Item>& truth,
                       const std::vector<Item>& claimed) {
        if (truth == claimed) return;
        throw BadInput(what + " are " + inLessonForm(truth) + ", not " + inLessonForm(claimed));
    }

    std::optional<Side> winnerWithBestPlay() const {
        if (board_.isOver()) return board_.winner();
        const int outcome = provenOrThrow(engine_.solveWeakly(board_, limits_));
        if (outcome == 0) return std::nullopt;
        return outcome > 0 ? board_.sideToMove() : opponentOf(board_.sideToMove());
    }

    int outcomeAfter(int column) const {
        return static_cast<int>(outcomeOfMove(board_, column, engine_, limits_));
    }

    const LessonPosition& position_;
    Board board_;
    const Engine& engine_;
    const SearchLimits& limits_;
};

template <class Check>
void checkLine(std::size_t line, Check check) {
    const std::string place = "line " + std::to_string(line);
    try {
        check();
    } catch (const BadInput& falsehood) {
        throw falsehood.within(place);
    } catch (const OutOfTime& error) {
        throw BadInput(error.what()).within(place);
    }
}

void checkPosition(const LessonPosition& position, const Engine& engine,
                   const SearchLimits& limits) {
    const ClaimChecker checker(position, engine, limits);
    checkLine(position.line, [&] {
        if (position.task && checker.rightColumns().empty()) {
            throw BadInput("no move reaches this position's goal against the best defence");
        }
    });
    for (const LessonClaim& each : position.claims) {
        checkLine(each.line, [&] { std::visit(checker, each.what); });
    }
}

}  // namespace

void checkLesson(const Lesson& lesson, const Engine& engine, const SearchLimits& limits) {
    try {
        for (const LessonPosition& step : lesson.steps) checkPosition(step, engine, limits);
        for (const LessonPosition& each : lesson.exercises) checkPosition(each, engine, limits);
    } catch (const BadInput& error) {
        throw lesson.source.empty() ? error : error.within(lesson.source);
    }
}

}  // namespace connect4::learn
