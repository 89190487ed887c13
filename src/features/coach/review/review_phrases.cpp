#include "textui/phrases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "textui/text.hpp"
#include "player/search/chance.hpp"
#include "player/search/levels.hpp"

namespace connect4 {
namespace {

/// " Moves 1 to 5 are unsolved. From move 6 on, ...", or nothing if all are solved.
std::string describeUnsolved(const Review& review) {
    std::vector<std::size_t> numbers;
    for (std::size_t i = 0; i < review.moves.size(); ++i) {
        if (review.moves[i].isEstimate()) numbers.push_back(i + 1);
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

/// What is proven of a move whose other scores are not, if anything is.
std::string describeProvenPart(const ReviewedMove& move) {
    const auto length = [&](int score) { return movesToWin(score, move.board.emptySquares()); };
    if (const int played = move.played.score.value_or(0); played < 0)
        return fmt::format("allowed a win in {}", length(played));
    if (const int best = move.best.score.value_or(0); best > 0)
        return fmt::format("missed a win in {}", length(best));
    return move.isMistake() ? "looks much worse than the best (estimate)" : describeGrade(move);
}

/// "a blunder, which threw away a win".
std::string describeCost(const ReviewedMove& move) {
    if (move.grade() == Grade::BEST) return "which was " + describeGrade(move);
    // A move that is not best and still has that judgement was graded alone, and never judged.
    static constexpr std::array NAMES{"", "a good move", "an inaccuracy", "a mistake", "a blunder"};
    std::string cost = move.isEstimate() ? describeProvenPart(move) : describeGrade(move);
    if (!move.isEstimate() && !move.isMistake() && move.judgement > Judgement::GOOD) {
        cost =
            move.played.score > 0 ? "missed a much quicker win" : "lost much sooner than it had to";
    }
    const std::string name = NAMES.at(static_cast<std::size_t>(move.judgement));
    const bool isHidden =
        move.isMistake() && !move.isEstimate() && move.judgement == Judgement::INACCURACY;
    return fmt::format("{}{}which {}{}", name, name.empty() ? "" : ", ", cost,
                       isHidden ? ", though that was hard to see" : "");
}

/// With no plan spelt out, since the answer to the move that was played has the floor.
std::string describeBetterBriefly(const ReviewedMove& move, Reason better,
                                  const Notation& notation) {
    if (better.idea == Idea::MUST_BLOCK) return "the block";
    better.plan.reset();
    if (better.idea != Idea::NONE) return "which " + describeReason(move.board, better, notation);
    static constexpr std::array KEEPS{"which lasts longer", "which holds the draw", "which wins"};
    return move.best.score ? KEEPS.at(static_cast<int>(likelyOutcome(move.best)) + 1)
                           : "which looks safer";
}

}  // namespace

std::string sentence(std::string text) {
    if (!text.empty() && isLetter(text[0])) {
        text[0] = static_cast<char>(toLower(text[0]) - 'a' + 'A');
    }
    return text + '.';
}

std::string describeError(const std::exception& error) {
    static constexpr std::array FLAGS{
        "",
        "; --zero-based counts them from 0",
        "; say whose it is with --to-move, as in --to-move x or --to-move red",
        "; use --columns for another size",
        ", or use --rows",
        ", or use --check for a score",
        "; say which with --first-row top or --first-row bottom"};
    std::string text = error.what();
    if (const auto* bad = dynamic_cast<const BadInput*>(&error)) {
        text += FLAGS.at(static_cast<std::size_t>(bad->remedy()));
    } else if (dynamic_cast<const TableUnavailable*>(&error) != nullptr) {
        text += "; choose a smaller one with --hash";
    }
    return text;
}

std::string describeProgress(const SearchProgress& progress) {
    const double seconds = progress.elapsed.count();
    if (progress.solving) return fmt::format("solving, {:.1f} s", seconds);
    if (progress.depth == 0) return fmt::format("{:.1f} s", seconds);
    return fmt::format("depth {}, {:.1f} s", progress.depth, seconds);
}

std::string describeVerdict(const Board& board, const Verdict& verdict) {
    const Side mover = board.sideToMove();
    const std::string leader = nameOf(verdict.merit() > 0 ? mover : opponentOf(mover));
    if (!verdict.score) {
        const int chance = chanceOfPoints(std::abs(verdict.estimate));
        const std::string lead =
            chance == 50 ? "even chances" : fmt::format("{}% for {}", chance, leader);
        return fmt::format("{} (an estimate at depth {})", lead, verdict.depth);
    }
    if (*verdict.score == 0) return "draw";
    return leader + " wins in " + counted(movesToWin(*verdict.score, board.emptySquares()), "move");
}

std::string describePosition(const Board& board, const Advice& advice) {
    const std::optional<int> least = advice.ofMove().score;
    if (advice.verdict.score || !least) return describeVerdict(board, advice.verdict);
    const std::string bound =
        *least > 0 ? fmt::format("{} wins in at most {}", nameOf(board.sideToMove()),
                                 counted(movesToWin(*least, board.emptySquares()), "move"))
                   : "at least a draw";
    return fmt::format("{} ({} unsolved)", bound,
                       counted(countUnsolved(advice.analysis), "column"));
}

std::string describeStatus(const GameRecord& game) {
    const std::string mover = nameOf(game.board().sideToMove());
    if (!game.forfeit.empty())
        return fmt::format("{}. {} forfeits: {}", game.result(), mover, game.forfeit);
    if (game.settled == Settlement::DRAW_AGREED) return "Draw: both agreed.";
    if (game.settled) {
        return fmt::format(
            "{}! {} {}.", game.result(), nameOf(opponentOf(game.winner().value())),
            game.settled == Settlement::OUT_OF_TIME ? "ran out of time" : "resigned");
    }
    if (game.winner()) return game.result() + '!';
    return game.isOver() ? "Draw: the board is full." : mover + " to move";
}

std::string abbreviateVerdict(const Board& board, const Verdict& verdict) {
    if (!verdict.score) return fmt::format("{}%", chanceOfPoints(verdict.estimate));
    if (*verdict.score == 0) return "D";
    return fmt::format("{}{}", *verdict.score > 0 ? 'W' : 'L',
                       movesToWin(*verdict.score, board.emptySquares()));
}

std::string describeLine(const std::vector<int>& line, const Notation& notation) {
    std::string text;
    for (const int column : line) text += (text.empty() ? "" : " ") + notation.column(column);
    return text;
}

std::string describeShortfall(const Choice& choice) {
    if (!choice.cutShort) return "";
    if (choice.verdict.depth == 0) return "time ran out before it had finished";
    if (choice.verdict.score) return "time ran out before every column was solved";
    return fmt::format("time ran out, so this is an estimate from depth {}", choice.verdict.depth);
}

std::string describeSuggestion(int level, int nextLevel) {
    return fmt::format("That is a run of {} against level {}. Try level {}: {}.",
                       nextLevel > level ? "wins" : "losses", level, nextLevel,
                       describeLevel(nextLevel));
}

std::string describeGrade(const ReviewedMove& move) {
    if (move.given) return "given";
    static constexpr std::array GRADES{"best", "kept the result", "threw away a win",
                                       "threw away a draw"};
    if (!move.isEstimate()) return GRADES.at(static_cast<std::size_t>(move.grade()));
    // An estimate knows of no draw, only of a game that is still open.
    if (move.grade() == Grade::THREW_DRAW && !move.best.score) return "fell behind (estimate)";
    return GRADES.at(static_cast<std::size_t>(move.grade())) + std::string(" (estimate)");
}

std::string nameOf(Judgement judgement) {
    static constexpr std::array NAMES{"best", "good", "inaccuracy", "mistake", "blunder"};
    return NAMES.at(static_cast<std::size_t>(judgement));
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
    if (unsolved.empty() && std::ranges::any_of(review.moves, &ReviewedMove::given)) {
        return "No move after the given opening changed the result.";
    }
    return unsolved.empty() ? "No move changed the result."
                            : "No deciding move was found in time." + unsolved;
}

std::string describeRetry(const ReviewedMove& move, const Notation& notation) {
    return fmt::format("{} played {} here. Find a better move, and play on.", nameOf(move.side()),
                       notation.column(move.column));
}

std::string describeAccuracy(const Review& review) {
    const auto of = [&](Side side) {
        const std::optional<int> accuracy = review.accuracy(side);
        return nameOf(side) + (accuracy ? fmt::format(" {}%", *accuracy) : " -");
    };
    const bool estimated = std::ranges::any_of(review.moves, &ReviewedMove::isEstimate);
    return fmt::format("Accuracy{}: {}, {}", estimated ? " (estimate)" : "", of(Side::RED),
                       of(Side::BLACK));
}

std::string describeLesson(const ReviewedMove& move, const Lesson& lesson,
                           const Notation& notation) {
    if (move.given) {
        return fmt::format("Move {}: {} was given {}, as part of the opening.",
                           move.board.moves().size() + 1, nameOf(move.side()),
                           notation.column(move.column));
    }
    const std::string played = fmt::format("Move {}: {} played {}", move.board.moves().size() + 1,
                                           nameOf(move.side()), notation.column(move.column));
    const std::string better = describeMove(move.board, move.best, lesson.better, notation);
    std::string text = played + ", " + describeCost(move) + '.';
    const bool isBest = move.grade() == Grade::BEST;
    if (!lesson.punishment || !lesson.isAboutPunishment) {
        if (!isBest) return text + "\nBetter: " + better;
        return text + (lesson.better.idea == Idea::NONE ? "\nThe move: " : "\nWhy: ") + better;
    }
    const std::string answer =
        describeMove(move.board.after(move.column), {-move.played.score.value_or(0)},
                     *lesson.punishment, notation);
    if (!move.isMistake() && move.judgement <= Judgement::GOOD && move.best.score.value_or(0) < 0) {
        return fmt::format("{}, in a game that was already lost.\nHow {} wins: {}", played,
                           nameOf(opponentOf(move.side())), answer);
    }
    return fmt::format("{}\n{}'s reply: {}\nBetter: column {}, {}.", text,
                       nameOf(opponentOf(move.side())), answer,
                       notation.column(lesson.better.line.front()),
                       describeBetterBriefly(move, lesson.better, notation));
}

bool countsAsSlip(const ReviewedMove& move) {
    return move.isMistake() || (!move.given && move.judgement >= Judgement::MISTAKE);
}

int leaderAfter(const ReviewedMove& move) {
    return static_cast<int>(likelyOutcome(move.played)) * (move.side() == Side::RED ? 1 : -1);
}

}  // namespace connect4
