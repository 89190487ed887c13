#include "textui/view/phrases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "board/text/words.hpp"
#include "player/search/levels.hpp"

namespace connect4 {
namespace {

/// "column 3", "columns 3 and 7".
std::string columnsOf(const std::vector<Square>& squares, const Notation& notation) {
    std::string text = squares.size() == 1 ? "column " : "columns ";
    for (std::size_t i = 0; i < squares.size(); ++i) {
        if (i > 0) text += i + 1 == squares.size() ? " and " : ", ";
        text += notation.column(squares[i].column);
    }
    return text;
}

std::string nudgeByResult(const Board& board, const Advice& advice) {
    const std::optional<int> proven = advice.ofMove().score;
    if (!proven) return "This is too early to solve. Look for lines through the centre.";
    const int score = *proven;
    const std::string mover = nameOf(board.sideToMove());
    if (score < 0) {
        return mover + " loses against perfect play. Look for the move that lasts longest.";
    }
    const auto keeps = [&](const std::optional<Verdict>& verdict) {
        return verdict && verdict->score && outcomeOf(*verdict->score) == outcomeOf(score);
    };
    const auto count = static_cast<int>(std::ranges::count_if(advice.analysis, keeps));
    if (const int unsolved = countUnsolved(advice.analysis); unsolved > 0) {
        return fmt::format("{} can {} from here. {} could not be solved in time.", mover,
                           score > 0 ? "force a win" : "hold at least a draw",
                           counted(unsolved, "column"));
    }
    return fmt::format("{} can {} from here, with {}.", mover,
                       score > 0 ? "force a win" : "hold a draw",
                       count == 1 ? "only one column" : fmt::format("{} of the columns", count));
}

/// " Moves 1 to 5 are unsolved. From move 6 on, ...", or nothing if all are solved.
std::string describeUnsolved(const Review& review) {
    std::vector<std::size_t> numbers;
    for (std::size_t i = 0; i < review.moves.size(); ++i) {
        if (review.moves[i].isEstimate()) numbers.push_back(i + 1);
    }
    if (numbers.empty()) return "";
    const std::size_t last = numbers.back();
    const bool unbroken = last - numbers.front() + 1 == numbers.size();
    const std::string which =
        numbers.size() == 1
            ? fmt::format(" Move {} is unsolved.", last)
            : fmt::format(" {} {} to {} are unsolved.", unbroken ? "Moves" : "Some of moves",
                          numbers.front(), last);
    if (last == review.moves.size()) return which;
    const ReviewedMove& first = review.moves[last];
    const Side leader = first.best.merit() > 0 ? first.side() : opponentOf(first.side());
    return fmt::format("{} By move {}, {}.", which, last + 1,
                       first.best.score == 0 ? "the game was a proven draw"
                                             : nameOf(leader) + " had a proven win");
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
        const std::string lead = verdict.estimate == 0 ? "level"
                                                       : fmt::format("{} leads by {}", leader,
                                                                     std::abs(verdict.estimate));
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
    if (game.winner()) return game.result() + '!';
    return game.isOver() ? "Draw: the board is full." : mover + " to move";
}

std::string abbreviateVerdict(const Board& board, const Verdict& verdict) {
    if (!verdict.score) return fmt::format("~{}", std::clamp(verdict.estimate, -99, 99));
    if (*verdict.score == 0) return "D";
    return fmt::format("{}{}", *verdict.score > 0 ? 'W' : 'L',
                       movesToWin(*verdict.score, board.emptySquares()));
}

std::string describeLine(const std::vector<int>& line, const Notation& notation) {
    std::string text;
    for (const int column : line) text += (text.empty() ? "" : " ") + notation.column(column);
    return text;
}

std::string describeReason(const Board& board, const Reason& reason, const Notation& notation) {
    if (reason.idea == Idea::NONE) return "";
    const std::string opponent = nameOf(opponentOf(board.sideToMove()));
    const std::string column = notation.column(reason.squares.front().column);
    const int row = reason.squares.front().row + 1;
    switch (reason.idea) {
        case Idea::WINS_NOW: return "wins now";
        case Idea::MUST_BLOCK:
            return fmt::format("must block: {} threatens to win there", opponent);
        case Idea::DOUBLE_THREAT:
            return "makes two threats at once, in " + columnsOf(reason.squares, notation);
        case Idea::STACKED_THREATS:
            return fmt::format("stacks two threats in column {}, rows {} and {}", column, row,
                               row + 1);
        case Idea::FORCING_SEQUENCE:
            return "starts a forcing sequence: " + describeLine(reason.line, notation);
        case Idea::PARITY_THREAT:
            return fmt::format(
                "holds an {} threat in column {}, row {}, that decides the ending: {} "
                "runs out of safe moves and must play under it",
                row % 2 == 0 ? "even" : "odd", column, row, opponent);
        case Idea::IGNORES_THREAT:
            return fmt::format("leaves {} a win in {}", opponent,
                               columnsOf(reason.squares, notation));
        default: return fmt::format("would let {} win on the square above", opponent);
    }
}

std::string describeMove(const Board& board, const Verdict& verdict, const Reason& reason,
                         const Notation& notation) {
    const std::string column = "column " + notation.column(reason.line.front());
    const std::string result = describeVerdict(board, verdict);
    if (reason.idea == Idea::WINS_NOW) return column + " wins now.";
    if (reason.idea == Idea::MUST_BLOCK) {
        return fmt::format("{}. {} {}. {}", column, nameOf(board.sideToMove()),
                           describeReason(board, reason, notation), sentence(result));
    }
    if (reason.idea != Idea::NONE) {
        return fmt::format("{}, which {}. {}", column, describeReason(board, reason, notation),
                           sentence(result));
    }
    constexpr std::size_t MOST_MOVES_SHOWN = 9;
    std::vector<int> start = reason.line;
    start.resize(std::min(start.size(), MOST_MOVES_SHOWN));
    std::string line = start.size() > 1 ? " Best line: " + describeLine(start, notation) : "";
    if (start != reason.line) line += " ...";
    return fmt::format("{}. {}{}", column, sentence(result), line);
}

std::string nudgeTowards(const Board& board, const Advice& advice) {
    switch (advice.reason.idea) {
        case Idea::WINS_NOW: return "You can win right now.";
        case Idea::MUST_BLOCK: return "Your opponent threatens to win. Where?";
        case Idea::DOUBLE_THREAT: return "One move makes two threats at once.";
        case Idea::STACKED_THREATS: return "You can put one threat right on top of another.";
        case Idea::FORCING_SEQUENCE:
            return "Make threats that must be blocked, and see where they lead.";
        case Idea::PARITY_THREAT:
            return "Think about the ending: a threat on the right row wins once the board fills "
                   "up.";
        default: return nudgeByResult(board, advice);
    }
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
    return GRADES.at(static_cast<std::size_t>(move.grade())) +
           std::string(move.isEstimate() ? " (estimate)" : "");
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
    std::string text =
        fmt::format("Move {}: {} played {}, which {}{}.", move.board.moves().size() + 1,
                    nameOf(move.side()), notation.column(move.column),
                    move.grade() == Grade::BEST ? "was " : "", describeGrade(move));
    text += move.grade() == Grade::BEST ? "\nWhy: " : "\nBetter: ";
    text += describeMove(move.board, move.best, lesson.better, notation);
    if (lesson.punishment && move.grade() != Grade::BEST) {
        text += move.isMistake() ? "\nPunished by: " : "\nThe answer: ";
        text +=
            describeMove(move.board.after(move.column), lesson.reply, *lesson.punishment, notation);
    }
    return text;
}

int leaderAfter(const ReviewedMove& move) {
    return static_cast<int>(likelyOutcome(move.played)) * (move.side() == Side::RED ? 1 : -1);
}

}  // namespace connect4
