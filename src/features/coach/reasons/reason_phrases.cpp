#include "features/coach/reasons/reason_phrases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "textui/phrases.hpp"

namespace connect4 {
namespace {

std::string countThreats(const std::vector<Square>& squares) {
    return squares.size() == 2 ? "two threats" : counted(squares.size(), "threat");
}

class ReasonWriter {
public:
    ReasonWriter(const Board& board, const Reason& reason, const Notation& notation)
        : board_(board),
          reason_(reason),
          notation_(notation),
          mover_(nameOf(board.sideToMove())),
          opponent_(nameOf(opponentOf(board.sideToMove()))) {}

    std::string idea() const {
        const std::vector<Square>& squares = reason_.squares;
        switch (reason_.idea) {
            case Idea::NONE: return "";
            case Idea::WINS_NOW: return "wins now";
            case Idea::MUST_BLOCK:
                if (!reason_.losesAt.empty()) return "must block, and " + defeat();
                return fmt::format("must block: {} threatens to win there", opponent_);
            case Idea::DOUBLE_THREAT:
                return fmt::format("makes {} at once, in {}", countThreats(squares),
                                   columnsOf(squares));
            case Idea::STACKED_THREATS:
                return fmt::format("stacks two threats in {}, rows {} and {}",
                                   columnsOf({squares[0]}), squares[0].row + 1, squares[0].row + 2);
            case Idea::FORCING_SEQUENCE:
                return "starts a forcing sequence: " + describeLine(reason_.line, notation_);
            case Idea::PARITY_THREAT:
                return fmt::format("wins the ending with an {} threat",
                                   squares[0].row % 2 == 0 ? "odd" : "even");
            case Idea::WINNING_PLAN: return "wins";
            case Idea::DRAWING_PLAN: return "holds the draw";
            case Idea::STOPS_THREAT:
                return fmt::format(
                    "stops the forcing win that {} threatened, {}{}", opponent_,
                    describeLine(reason_.threat, notation_),
                    reason_.takesItsSquare ? ", by taking a square that it needs" : "");
            case Idea::IGNORES_THREAT:
                return fmt::format("leaves {} a win in {}", opponent_, columnsOf(squares));
            case Idea::GIVES_SQUARE_ABOVE: break;
        }
        return fmt::format("would let {} win on the square above", opponent_);
    }

    /// Where every move loses at once.
    std::string defeat() const {
        const Square square = reason_.losesAt.front();
        return square.column == reason_.line.front()
                   ? opponent_ + " then wins on the square above"
                   : fmt::format("{} then wins in {}", opponent_, columnsOf({square}));
    }

    /// Whole sentences, or none where the idea is all there is to the plan.
    std::string plan(const Plan& plan) const {
        const bool forces = plan.method.kind == Method::Kind::FORCE;
        if (forces && plan.preparation == 0 && reason_.idea != Idea::MUST_BLOCK) return "";
        const auto split = forces
                               ? plan.line.begin() + static_cast<std::ptrdiff_t>(plan.preparation)
                               : plan.line.end();
        const std::string lead = describeLine({plan.line.begin(), split}, notation_);
        const std::string rest =
            forces ? fmt::format("{} has a forcing win: {}", mover_,
                                 describeLine({split, plan.line.end()}, notation_))
                   : method(plan);
        if (plan.preparation == 0)
            return fmt::format(" {} {}.", forces ? "With that," : "Then", rest);
        if (plan.forced) return fmt::format(" After {}, all forced, {}.", lead, rest);
        const char* start = !plan.againstBestPlay ? "For example, the game may go"
                            : plan.goal == Outcome::WIN
                                ? "Against the toughest defence the game goes"
                                : "Against best play the game goes";
        return fmt::format(" {} {}, and then {}.", start, lead, rest);
    }

    /// For a move with no plan near: how narrow the choice is, and where best play leads.
    std::string outlook() const {
        constexpr std::size_t MAX_MOVES_SHOWN = 5;
        std::string text;
        const std::size_t legal = board_.legalColumns().size();
        if (const std::vector<int>& keeping = reason_.keeping; !keeping.empty() && legal > 1) {
            const std::string columns =
                listed(keeping, [&](int column) { return notation_.column(column); });
            text = keeping.size() == 1
                       ? fmt::format(" It is {}'s only move to keep that result.", mover_)
                   : keeping.size() == legal
                       ? fmt::format(" Any move of {}'s keeps the result.", mover_)
                       : fmt::format(" Columns {} keep the result for {}.", columns, mover_);
        }
        if (reason_.line.size() < 2) return text;
        Board end = board_;
        for (const int column : reason_.line) end.drop(column);
        std::vector<int> start = reason_.line;
        start.resize(std::min(start.size(), MAX_MOVES_SHOWN));
        text += fmt::format(" Best line: {}{}", describeLine(start, notation_),
                            start == reason_.line && end.isOver() ? "" : " ...");
        if (!end.winner()) return text;
        return fmt::format("{}, which ends with {}.", text, lineOf(end.winningSquares()));
    }

    std::string method(const Plan& plan) const {
        const Method& method = plan.method;
        if (method.kind == Method::Kind::PAIR) return pairing(plan);
        if (method.kind == Method::Kind::FILL) {
            return fmt::format(
                "{} fills {}, blocking when it must, and {} cannot stop both of its threats there",
                mover_, columnsOf({method.squares[0]}), opponent_);
        }
        if (plan.goal == Outcome::DRAW) {
            return mover_ + " need only block when it must, and otherwise play under no threat";
        }
        if (method.safeMoves == 0) return fmt::format("{} has no safe move left", opponent_);
        return fmt::format(
            "{0} waits, blocking when it must and otherwise playing under no threat. {1} can make "
            "at most {2} and {0} as many, so {1} runs out first, with {0}'s threat at {3}",
            mover_, opponent_, counted(method.safeMoves, "safe move"), squaresOf(method.squares));
    }

private:
    std::string pairing(const Plan& plan) const {
        const Method& method = plan.method;
        std::string text = mover_ + " answers every move on top";
        if (!method.swaps.empty()) {
            const auto either = [&](const auto& pair) {
                return fmt::format("{0} with {1} or {1} with {0}",
                                   notation_.column(pair.first.column),
                                   notation_.column(pair.second.column));
            };
            text += fmt::format(", except that {} it answers {}",
                                method.swaps.size() == 1 ? "once" : "once each",
                                listed(method.swaps, either));
        }
        if (plan.goal == Outcome::DRAW)
            return fmt::format("{}. That leaves {} no line", text, opponent_);
        return fmt::format("{}. That gets {} {}, for a line, before {} has one", text, mover_,
                           squaresOf(method.squares), opponent_);
    }

    std::string columnsOf(const std::vector<Square>& squares) const {
        return (squares.size() == 1 ? "column " : "columns ") +
               listed(squares, [&](Square square) { return notation_.column(square.column); });
    }

    std::string squaresOf(const std::vector<Square>& squares) const {
        const int row = squares.front().row;
        if (std::ranges::all_of(squares, [&](Square square) { return square.row == row; })) {
            return fmt::format("row {} of {}", row + 1, columnsOf(squares));
        }
        return listed(squares, [&](Square square) { return squaresOf({square}); });
    }

    std::string lineOf(const std::vector<Square>& squares) const {
        const auto [left, right] = std::ranges::minmax(squares, {}, &Square::column);
        if (left.column == right.column) return "a line up " + columnsOf({left});
        const bool level = std::ranges::all_of(
            squares, [&](Square square) { return square.row == squares[0].row; });
        return fmt::format("{} in columns {} to {}",
                           level ? fmt::format("a line along row {}", left.row + 1) : "a diagonal",
                           notation_.column(left.column), notation_.column(right.column));
    }

    const Board& board_;
    const Reason& reason_;
    const Notation& notation_;
    std::string mover_;
    std::string opponent_;
};

std::string nudgeByPlan(const Plan& plan) {
    const char* start = plan.preparation == 0 ? "Find the move after which"
                        : plan.forced         ? "Make a threat first, so that later"
                                              : "Look for a quiet move, so that later";
    switch (plan.method.kind) {
        case Method::Kind::FORCE:
            return "No run of threats wins yet. Prepare one that cannot be stopped.";
        case Method::Kind::FILL:
            return fmt::format("{} you have one threat on top of another.", start);
        case Method::Kind::WAIT:
            return fmt::format("Count the safe moves. {} you cannot run out first.", start);
        case Method::Kind::PAIR: break;
    }
    return fmt::format("{} you can answer every move on top and {}.", start,
                       plan.goal == Outcome::WIN ? "get a line" : "not lose");
}

std::string nudgeByChances(const Board& board, const Advice& advice) {
    constexpr int POINTS_NEARLY_AS_GOOD = 5;
    constexpr int HOPELESS = 4;
    const int chance = chanceOfPoints(advice.ofMove().estimate);
    if (chance <= HOPELESS) {
        return "It is not proven, but this looks lost. Look for the move that lasts longest.";
    }
    const auto good =
        std::ranges::count_if(advice.analysis, [&](const std::optional<Verdict>& each) {
            return each && each->merit() >= advice.ofMove().estimate - POINTS_NEARLY_AS_GOOD;
        });
    static constexpr std::array PARTS{"on the left", "near the middle", "on the right"};
    const int third = (2 * advice.column + 1) * 3 / (2 * board.rules().columns());
    return fmt::format("Too early to solve, but {}'s chance looks like {}%. {}: look {}.",
                       nameOf(board.sideToMove()), chance,
                       good == 1 ? "One move stands out" : "Several moves will do",
                       PARTS.at(third));
}

std::string nudgeByResult(const Board& board, const Advice& advice) {
    const std::optional<int> proven = advice.ofMove().score;
    if (!proven) return nudgeByChances(board, advice);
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

bool isTactical(Idea idea) {
    return idea >= Idea::DOUBLE_THREAT && idea <= Idea::FORCING_SEQUENCE;
}

/// What follows "Black answers 4", with no plan.
std::string pointOfReply(const Board& board, Reason reply, const Notation& notation) {
    reply.plan.reset();
    switch (reply.idea) {
        case Idea::DOUBLE_THREAT:
        case Idea::STACKED_THREATS:
        case Idea::PARITY_THREAT: return ", which " + describeReason(board, reply, notation);
        case Idea::FORCING_SEQUENCE: return ", which starts a forcing sequence";
        case Idea::MUST_BLOCK: return ", which blocks your threat";
        case Idea::STOPS_THREAT: return ", which stops your attack";
        default: return "";
    }
}

std::string planOfReply(const Board& board, const Reason& reply, const Notation& notation) {
    if (!reply.plan) return "";
    const std::string start =
        reply.shown > 1 ? " After " + describeLine(reply.line, notation) + ", " : " Then ";
    if (reply.plan->method.kind != Method::Kind::FORCE) {
        return start + ReasonWriter(board, reply, notation).method(*reply.plan) + '.';
    }
    if (isTactical(reply.idea)) return "";  // pointOfReply() has said it
    return fmt::format(" {} goes on to force a win.", nameOf(board.sideToMove()));
}

}  // namespace

Annotation marksOf(const Board& board, const Reason& reason, std::string words) {
    Annotation marks{std::move(words), reason.squares};
    // The move itself is always drawn.
    const std::size_t count = std::min(std::max<std::size_t>(reason.shown, 1), reason.line.size());
    Board ahead = board;
    for (std::size_t i = 0; i < count && ahead.isLegal(reason.line[i]); ++i) {
        const Side side = ahead.sideToMove();
        marks.ghosts.push_back({ahead.drop(reason.line[i]), side});
    }
    return marks;
}

Json reasonAsJson(const Reason& reason, const std::string& text, const Notation& notation) {
    Json squares = Json::array();
    for (const Square square : reason.squares) squares.push_back(Notation::square(square));
    Json object{{"idea", namesOf(reason.idea).json},
                {"text", text},
                {"squares", squares},
                {"line", notation.moves(reason.line)}};
    if (reason.plan) object["quiet_moves"] = reason.plan->quietMoves;
    return object;
}

std::string describeReason(const Board& board, const Reason& reason, const Notation& notation) {
    const ReasonWriter writer(board, reason, notation);
    std::string plan = reason.plan ? writer.plan(*reason.plan) : "";
    if (plan.empty()) return writer.idea();
    plan.pop_back();
    return writer.idea() + '.' + plan;
}

std::string describeMove(const Board& board, const Verdict& verdict, const Reason& reason,
                         const Notation& notation) {
    const std::string column = "column " + notation.column(reason.line.front());
    const std::string result = sentence(describeVerdict(board, verdict));
    const ReasonWriter writer(board, reason, notation);
    if (reason.idea == Idea::WINS_NOW) return column + " wins now.";
    if (!reason.losesAt.empty()) {
        return reason.idea == Idea::MUST_BLOCK
                   ? fmt::format("{}. {} {}.", column, nameOf(board.sideToMove()), writer.idea())
                   : fmt::format("{}, though every move loses at once. {}.", column,
                                 writer.defeat());
    }
    if (reason.idea == Idea::NONE) return fmt::format("{}. {}{}", column, result, writer.outlook());
    // The verdict counts the moves of the quickest win, so it would mislead beside a slower plan.
    std::string rest = reason.plan ? writer.plan(*reason.plan) : "";
    if (rest.empty()) {
        const bool isQuickest =
            !reason.plan || std::ssize(reason.line) ==
                                2 * movesToWin(verdict.score.value_or(1), board.emptySquares()) - 1;
        rest = isQuickest ? ' ' + result : "";
    }
    if (reason.idea != Idea::MUST_BLOCK)
        return fmt::format("{}, which {}.{}", column, writer.idea(), rest);
    if (verdict.score > 0) {
        return fmt::format("{}, a block that costs {} nothing.{}", column,
                           nameOf(board.sideToMove()), rest);
    }
    return fmt::format("{}. {} {}.{}", column, nameOf(board.sideToMove()), writer.idea(), rest);
}

std::string nudgeTowards(const Board& board, const Advice& advice) {
    const Reason& reason = advice.reason;
    switch (reason.idea) {
        case Idea::WINS_NOW: return "You can win right now.";
        case Idea::MUST_BLOCK: return "Your opponent threatens to win. Where?";
        case Idea::DOUBLE_THREAT:
            return "One move makes " + countThreats(reason.squares) + " at once.";
        case Idea::STACKED_THREATS: return "You can put one threat right on top of another.";
        case Idea::FORCING_SEQUENCE:
            return "Make threats that must be blocked, and see where they lead.";
        case Idea::PARITY_THREAT:
            return "Think about the ending: a threat on the right row wins once the board fills "
                   "up.";
        case Idea::STOPS_THREAT:
            return "Your opponent threatens a run of forcing moves. Find it first.";
        default: return reason.plan ? nudgeByPlan(*reason.plan) : nudgeByResult(board, advice);
    }
}

bool isInOpening(const Board& board) {
    constexpr int DISCS_OF_AN_OPENING = 10;
    return board.discCount() < DISCS_OF_AN_OPENING;
}

std::string describeLetdown(Outcome outcome) {
    return outcome == Outcome::DRAW ? "only draws" : "loses";
}

Refutation refutationOf(const Board& board, int column, const std::string& cost, Reason reply,
                        const Notation& notation, bool brief) {
    const Board next = board.after(column);
    const std::string opponent = nameOf(next.sideToMove());
    const int answer = reply.line.front();
    if (reply.idea == Idea::WINS_NOW) {
        return {fmt::format(
                    "Column {} {}. {} wins in column {}.", notation.column(column),
                    answer == column ? "opens the square above it" : "leaves a threat unblocked",
                    opponent, notation.column(answer)),
                std::move(reply)};
    }
    const bool isTactic = isTactical(reply.idea);
    std::string why;
    if (isTactic || !brief) why = pointOfReply(next, reply, notation);
    why += '.';
    if (!brief) why += planOfReply(next, reply, notation);
    if (brief && !isTactic) {
        reply.shown = 1;
        reply.squares.clear();
    }
    return {fmt::format("Column {} {}; {} answers {}{}", notation.column(column), cost, opponent,
                        notation.column(answer), why),
            std::move(reply)};
}

}  // namespace connect4
