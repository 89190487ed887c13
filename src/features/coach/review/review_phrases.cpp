#include "features/coach/review/review_phrases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "features/coach/reasons/reason_phrases.hpp"
#include "textui/phrases.hpp"

namespace connect4 {
namespace {

struct JudgementWords {
    const char* name;
    const char* withArticle;
    const char* sign;
    Tone tone;
};

const JudgementWords& wordsFor(Judgement judgement) {
    static constexpr auto WORDS = std::to_array<JudgementWords>({
        {"given", "", "", Tone::NEUTRAL},
        {"best", "", "", Tone::GOOD},
        {"good", "a good move", "", Tone::GOOD},
        {"inaccuracy", "an inaccuracy", "?!", Tone::DOUBTFUL},
        {"mistake", "a mistake", "?", Tone::BAD},
        {"blunder", "a blunder", "??", Tone::VERY_BAD},
    });
    return WORDS.at(static_cast<std::size_t>(judgement));
}

/// What a move that is worse than good gave away. It says only what is proven, if anything is.
std::string describeLoss(const ReviewedMove& move) {
    const std::string opponent = nameOf(opponentOf(move.side()));
    const auto winIn = [&](int score) {
        return "win in " + counted(movesToWin(score, move.board.emptySquares()), "move");
    };
    const int played = move.played.score.value_or(0);
    const int best = move.best.score.value_or(0);
    if (!move.isEstimate() && move.threwResult()) {
        if (move.judgement() == Judgement::INACCURACY) {
            return best == 0 ? "gave " + opponent + " a distant win" : "missed a distant win";
        }
        return best == 0 ? "threw away a draw" : "threw away a win";
    }
    if (played < 0 && best < 0) return "let " + opponent + " win sooner";
    if (played < 0) return "let " + opponent + ' ' + winIn(played);
    return best > 0 ? "missed a " + winIn(best) : "looks worse than the best";
}

/// "best", "kept the result", "threw away a win" and so on.
std::string describeEffect(const ReviewedMove& move) {
    if (move.given) return "given";
    const std::string effect = move.judgement() == Judgement::BEST   ? "best"
                               : move.judgement() == Judgement::GOOD ? "kept the result"
                                                                     : describeLoss(move);
    return effect + (move.isEstimate() ? " (estimate)" : "");
}

std::string describePlayOf(const Review& review, Side person) {
    const std::optional<int> accuracy = review.accuracy(person);
    if (!accuracy) return "";
    const auto slips = std::ranges::count_if(review.moves, [&](const ReviewedMove& move) {
        return move.side() == person && move.judgement() >= Judgement::INACCURACY;
    });
    const std::string faults = slips > 0         ? "and " + counted(slips, "move") + " went wrong"
                               : accuracy == 100 ? "with no mistake"
                                                 : "since some good moves were not the best";
    return fmt::format("{} {}% accurate, {}.",
                       review.countEstimates() > 0 ? "By an estimate you were" : "You were",
                       *accuracy, faults);
}

/// What the better move does, where the marks are on the answer to the one that was played.
std::string describeEscape(const ReviewedMove& move, const Commentary& commentary,
                           const Notation& notation) {
    const Reason& better = commentary.better;
    const bool takesIt = better.line.front() == commentary.point().line.front();
    if (better.plan || (better.isTelling() && !takesIt))
        return describeReason(move.board, better, notation);
    std::string how = takesIt ? "gets there before " + nameOf(opponentOf(move.side())) + " does"
                              : "does not allow that";
    if (move.isEstimate()) return how;
    if (move.best.score >= 0)
        return how + (move.best.score > 0 ? ", and wins" : ", and holds the draw");
    const auto lasts = [&](const Verdict& verdict) {
        return movesToWin(verdict.score.value(), move.board.emptySquares());
    };
    return fmt::format("{}. It loses too, but in {} and not {}", how,
                       counted(lasts(move.best), "move"), lasts(move.played));
}

std::optional<Side> leaderAfter(const ReviewedMove& move) {
    const Outcome outcome = likelyOutcome(move.played);
    if (outcome == Outcome::DRAW) return std::nullopt;
    return outcome == Outcome::WIN ? move.side() : opponentOf(move.side());
}

}  // namespace

std::string nameOf(Judgement judgement) {
    return wordsFor(judgement).name;
}

Tone toneOf(Judgement judgement) {
    return wordsFor(judgement).tone;
}

std::string describeDecision(const Review& review) {
    const auto count = review.countEstimates();
    const std::string unsolved = " There was no time to solve " + counted(count, "move") + '.';
    if (const std::optional<std::size_t> deciding = review.decidingMove()) {
        const bool proven =
            std::none_of(review.moves.begin() + static_cast<std::ptrdiff_t>(*deciding),
                         review.moves.end(), std::mem_fn(&ReviewedMove::isEstimate));
        if (!proven) return "By an estimate, this move decided the game." + unsolved;
        return review.moves[*deciding].judgement() == Judgement::INACCURACY
                   ? "Only a perfect player would see it, but this move decided the game."
                   : "This move decided the game.";
    }
    if (count > 0) return "No deciding move was found." + unsolved;
    return std::ranges::any_of(review.moves, &ReviewedMove::given)
               ? "No move after the given opening changed the result."
               : "No move changed the result.";
}

std::string describeAccuracy(const Review& review) {
    const auto of = [&](Side side) {
        const std::optional<int> accuracy = review.accuracy(side);
        return nameOf(side) + (accuracy ? fmt::format(" {}%", *accuracy) : " -");
    };
    return fmt::format("Accuracy{}: {}, {}", review.countEstimates() > 0 ? " (estimate)" : "",
                       of(Side::RED), of(Side::BLACK));
}

std::string summarise(const Review& review, std::optional<Side> person) {
    std::string text = person ? describePlayOf(review, *person) : describeAccuracy(review) + '.';
    const std::vector<std::size_t> moments = review.keyMoments(person);
    if (moments.empty() || text.empty()) return text;
    const ReviewedMove& move = review.moves[moments.front()];
    const std::string whose = move.side() == person ? "yours" : nameOf(move.side()) + "'s";
    return text + fmt::format(" Move {} of the game, {}, is the one to learn from.",
                              moments.front() + 1, whose);
}

std::string describeCommentary(const ReviewedMove& move, const Commentary& commentary,
                               const Notation& notation) {
    const std::string start =
        fmt::format("Move {}: {}", move.board.moves().size() + 1, nameOf(move.side()));
    const std::string column = notation.column(move.column);
    if (move.given)
        return fmt::format("{} was given column {}, as part of the opening.", start, column);

    const std::string point =
        describeMove(commentary.boardOfPoint(move), move.best, commentary.point(), notation);
    if (move.judgement() == Judgement::BEST) {
        return fmt::format("{} played the best move{}: {}", start,
                           move.isEstimate() ? " (estimate)" : "", point);
    }
    const std::string judged =
        fmt::format("{} played column {}, {}, which {}.", start, column,
                    wordsFor(move.judgement()).withArticle, describeEffect(move));
    if (!commentary.punishment) return judged + "\nBetter: " + point;
    const bool isOnTop = commentary.punishment->line.front() == move.column;
    return fmt::format("{}\n{} can then play {}{}\nBetter: column {}, which {}.", judged,
                       nameOf(opponentOf(move.side())), isOnTop ? "on top, in " : "", point,
                       notation.column(commentary.better.line.front()),
                       describeEscape(move, commentary, notation));
}

Annotation marksOf(const ReviewedMove& move, const Commentary& commentary) {
    Annotation marks = marksOf(commentary.boardOfPoint(move), commentary.point());
    if (commentary.punishment) {
        marks.ghosts.insert(marks.ghosts.begin(), ghostsOf(move.board, {move.column}).front());
    }
    return marks;
}

std::vector<MoveList::Note> notesOf(const Review& review) {
    std::vector<MoveList::Note> notes;
    for (const ReviewedMove& move : review.moves) {
        const JudgementWords& words = wordsFor(move.judgement());
        notes.push_back({words.sign, words.name, leaderAfter(move), move.isEstimate()});
    }
    return notes;
}

std::string drawReview(const Review& review, const Notation& notation) {
    std::string text;
    for (const ReviewedMove& move : review.moves) {
        std::string verdict = describeEffect(move);
        if (move.judgement() >= Judgement::INACCURACY) {
            verdict = fmt::format("{}: {}", nameOf(move.judgement()), verdict);
        }
        if (!move.given && move.bestColumn != move.column) {
            verdict += "; best was " + notation.column(move.bestColumn);
        }
        text += fmt::format("{:3}. {:5} {}  {:42}  {}\n", move.board.moves().size() + 1,
                            nameOf(move.side()), notation.column(move.column), verdict,
                            describeVerdict(move.board, move.played));
    }
    return text + '\n' + describeAccuracy(review) + '\n';
}

}  // namespace connect4
