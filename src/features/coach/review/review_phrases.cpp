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
    const char* plural;
    const char* withArticle;
    const char* sign;
    Tone tone;
};

const JudgementWords& wordsFor(Judgement judgement) {
    static constexpr auto WORDS = std::to_array<JudgementWords>({
        {"given", "", "", "", Tone::NEUTRAL},
        {"best", "", "", "", Tone::GOOD},
        {"good", "", "a good move", "", Tone::GOOD},
        {"inaccuracy", "inaccuracies", "an inaccuracy", "?!", Tone::DOUBTFUL},
        {"mistake", "mistakes", "a mistake", "?", Tone::BAD},
        {"blunder", "blunders", "a blunder", "??", Tone::VERY_BAD},
    });
    return WORDS.at(static_cast<std::size_t>(judgement));
}

/// " Moves 1 to 5 are unsolved. By move 6, ...", or nothing if all are solved.
std::string describeUnsolved(const Review& review) {
    std::vector<std::size_t> numbers;
    for (std::size_t i = 0; i < review.moves.size(); ++i) {
        if (review.moves[i].isEstimate() && !review.moves[i].given) numbers.push_back(i + 1);
    }
    if (numbers.empty()) return "";
    const std::size_t last = numbers.back();
    const bool unbroken = last - numbers.front() + 1 == numbers.size();
    std::string which = numbers.size() == 1 ? fmt::format(" Move {} is unsolved.", last)
                                            : fmt::format(" {} {} to {} are unsolved.",
                                                          unbroken ? "Moves" : "Some of moves",
                                                          numbers.front(), last);
    if (last == review.moves.size()) return which;
    const ReviewedMove& first = review.moves[last];
    const Side leader = first.best.merit() > 0 ? first.side() : opponentOf(first.side());
    return fmt::format("{} By move {}, {}.", which, last + 1,
                       first.best.score == 0 ? "the game was a proven draw"
                                             : nameOf(leader) + " had a proven win");
}

/// What a move that is worse than good gave away. It says only what is proven, if anything is.
std::string describeLoss(const ReviewedMove& move) {
    const auto length = [&](int score) { return movesToWin(score, move.board.emptySquares()); };
    const int played = move.played.score.value_or(0);
    const int best = move.best.score.value_or(0);
    if (!move.isEstimate() && move.threwResult()) {
        if (move.judgement() == Judgement::INACCURACY) {
            return best == 0 ? "allowed a distant win" : "missed a distant win";
        }
        return best == 0 ? "threw away a draw" : "threw away a win";
    }
    if (played < 0) return fmt::format("allowed a win in {}", length(played));
    if (best > 0) return fmt::format("missed a win in {}", length(best));
    return "looks worse than the best";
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
    const auto countOf = [&](Judgement judgement) {
        return std::ranges::count_if(review.moves, [&](const ReviewedMove& move) {
            return move.side() == person && move.judgement() == judgement;
        });
    };
    std::vector<std::string> faults;
    for (const Judgement fault : {Judgement::BLUNDER, Judgement::MISTAKE, Judgement::INACCURACY}) {
        const auto count = countOf(fault);
        if (count == 0) continue;
        faults.push_back(
            fmt::format("{} {}", count, count == 1 ? nameOf(fault) : wordsFor(fault).plural));
    }
    if (faults.empty()) {
        faults.push_back(accuracy == 100 ? "no mistake"
                                         : counted(countOf(Judgement::GOOD), "move") +
                                               " good but not the best");
    }
    return fmt::format("{} {}% accurate, with {}.",
                       review.hasEstimates() ? "By an estimate you were" : "You were", *accuracy,
                       listed(faults, std::identity{}));
}

std::optional<Side> leaderAfter(const ReviewedMove& move) {
    const Outcome outcome = likelyOutcome(move.played);
    if (outcome == Outcome::DRAW) return std::nullopt;
    return outcome == Outcome::WIN ? move.side() : opponentOf(move.side());
}

std::string drawChart(const Review& review) {
    const auto row = [&](const std::string& label, auto markOf) {
        std::string marks;
        for (const ReviewedMove& move : review.moves) marks += markOf(move);
        marks.erase(marks.find_last_not_of(' ') + 1);
        return fmt::format("  {:>13} |{}\n", label, marks);
    };
    const auto leads = [](std::optional<Side> leader) {
        return [leader](const ReviewedMove& move) {
            const char mark = move.played.score ? '#' : '~';
            return leaderAfter(move) == leader ? mark : ' ';
        };
    };
    const auto errs = [](const ReviewedMove& move) {
        return move.judgement() >= Judgement::MISTAKE ? '?' : ' ';
    };
    std::string axis = "1";
    for (std::size_t number = 5; number <= review.moves.size(); number += 5) {
        axis.resize(number - 1, ' ');
        axis += std::to_string(number);
    }
    return row("Red winning", leads(Side::RED)) + row("drawn", leads(std::nullopt)) +
           row("Black winning", leads(Side::BLACK)) + row("mistakes", errs) +
           fmt::format("  {:>13}  {}\n", "move", axis);
}

}  // namespace

std::string nameOf(Judgement judgement) {
    return wordsFor(judgement).name;
}

Tone toneOf(Judgement judgement) {
    return wordsFor(judgement).tone;
}

std::string describeDecision(const Review& review) {
    const std::string unsolved = describeUnsolved(review);
    if (const std::optional<std::size_t> deciding = review.decidingMove()) {
        const bool proven =
            std::none_of(review.moves.begin() + static_cast<std::ptrdiff_t>(*deciding),
                         review.moves.end(), std::mem_fn(&ReviewedMove::isEstimate));
        return proven ? "This move decided the game."
                      : "By an estimate, this move decided the game." + unsolved;
    }
    if (!unsolved.empty()) return "No deciding move was found in time." + unsolved;
    return std::ranges::any_of(review.moves, &ReviewedMove::given)
               ? "No move after the given opening changed the result."
               : "No move changed the result.";
}

std::string describeAccuracy(const Review& review) {
    const auto of = [&](Side side) {
        const std::optional<int> accuracy = review.accuracy(side);
        return nameOf(side) + (accuracy ? fmt::format(" {}%", *accuracy) : " -");
    };
    return fmt::format("Accuracy{}: {}, {}", review.hasEstimates() ? " (estimate)" : "",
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
    if (move.given) return fmt::format("{} was given {}, as part of the opening.", start, column);

    const Reason& better = commentary.better;
    const std::string point =
        describeMove(commentary.boardOfPoint(move), move.best, commentary.point(), notation);
    if (move.judgement() == Judgement::BEST) {
        return fmt::format("{} played the best move{}: {}", start,
                           move.isEstimate() ? " (estimate)" : "", point);
    }
    const std::string judged =
        fmt::format("{} played {}, {}, which {}.", start, column,
                    wordsFor(move.judgement()).withArticle, describeEffect(move));
    if (!commentary.punishment) return judged + "\nBetter: " + point;
    const bool takesItFirst =
        better.method() == nullptr && better.line.front() == commentary.punishment->line.front();
    return fmt::format(
        "{}\n{} can answer in {}\nBetter: column {}, which {}.", judged,
        nameOf(opponentOf(move.side())), point, notation.column(better.line.front()),
        takesItFirst ? "takes that square first" : describeReason(move.board, better, notation));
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
        notes.push_back({words.sign, words.name, words.tone, leaderAfter(move), move.isEstimate()});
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
    return text + '\n' + drawChart(review) + '\n' + describeAccuracy(review) + '\n';
}

}  // namespace connect4
