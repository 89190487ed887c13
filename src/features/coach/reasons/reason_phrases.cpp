#include "features/coach/reasons/reason_phrases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "player/search/threats.hpp"
#include "textui/phrases.hpp"

namespace connect4 {
namespace {

constexpr int DISCS_OF_AN_OPENING = 10;

/// What a move does, to follow "which", and then whole sentences about the marks. In both, {us} is
/// the side that moves and {them} the other.
struct Wording {
    std::string aim;
    std::string marks{};
};

std::string withNames(const std::string& text, Side us) {
    return fmt::format(fmt::runtime(text), fmt::arg("us", nameOf(us)),
                       fmt::arg("them", nameOf(opponentOf(us))));
}

std::string countThreats(const std::vector<Square>& squares) {
    return squares.size() == 2 ? "two threats" : counted(squares.size(), "threat");
}

std::string parityOf(Square square) {
    return square.row % 2 == 0 ? "odd" : "even";
}

/// For a run of threats.
std::string howItEnds(const std::vector<int>& line) {
    const bool endsStacked = line.size() > 1 && line.back() == line[line.size() - 2];
    return endsStacked ? "{them} must block the lower star, and {us} wins on the upper."
                       : "{them} can block only one star.";
}

Wording wordingOf(const Plan& plan) {
    if (plan.kind == Plan::Kind::FORCE) {
        return {"starts a run of threats that wins", "Then " + howItEnds(plan.line)};
    }
    if (plan.kind == Plan::Kind::FILL) {
        return {
            "wins with one threat on top of another",
            "{us} then fills the stars' column, blocking if need be, and {them} cannot stop both."};
    }
    const bool pairs = plan.kind == Plan::Kind::PAIR;
    const std::string how = !pairs ? "From now on {us} blocks, or else plays a spare square"
                            : plan.swaps.empty()
                                ? "From now on {us} plays on top of each {them} disc"
                                : "From now on, if {them} plays on a letter, {us} plays on the "
                                  "other square with that letter. Otherwise {us} plays on top";
    if (plan.squares.empty()) return {"holds the draw", how + ", so {them} never gets a line."};
    if (pairs) {
        return {"wins by answering on top",
                how + (plan.squares.size() == 1
                           ? ", so {them} has to fill the square under the star."
                           : ", so {us} gets every star, and with them the marked line.")};
    }
    return {"wins by running {them} out of safe moves",
            how + ". {them} runs out of them first, and must play under a star."};
}

Wording wordingOf(Diagram::Rule rule) {
    using enum Diagram::Rule;
    return {"follows a diagram of Red's winning strategy",
            rule == NUMBER ? "{us} takes the smallest digit that is safe to play."
            : rule == EVEN_ROW
                ? "With no digit to take, {us} plays on an even row, near the centre."
            : rule == SPARE   ? "With no digit or even row to take, {us} plays a +."
            : rule == ODD_ROW ? "With no mark or even row to take, {us} plays near the centre."
                              : "It leaves {us} no better square."};
}

class ReasonWriter {
public:
    ReasonWriter(const Board& board, const Reason& reason, const Notation& notation)
        : board_(board), reason_(reason), notation_(notation) {}

    Wording wording() const {
        const auto [aim, marks] = afterTheThreats();
        const std::vector<Square>& squares = reason_.squares;
        switch (reason_.idea) {
            case Idea::WINS_NOW: return {"wins now"};
            case Idea::MUST_BLOCK:
                if (!losses_.empty()) return {"blocks {them}'s line, but too late", defeat()};
                if (reason_.plan) return {"blocks {them}'s line, and " + aim, marks};
                return {"blocks {them}'s line", "{them} would win there at once."};
            case Idea::DOUBLE_THREAT:
                return {"makes " + countThreats(squares) + " at once, in " + columnsOf(squares),
                        marks};
            case Idea::STACKED_THREATS: {
                const auto stood = [&](Square each) {
                    return board_.wouldWin(board_.sideToMove(), each);
                };
                return {
                    (std::ranges::all_of(squares, stood) ? "wins with the two threats stacked in "
                                                         : "stacks two threats in ") +
                        columnsOf({squares[0]}),
                    marks};
            }
            case Idea::PARITY_THREAT: {
                const std::string threat = "threat on an " + parityOf(squares[0]) + " row";
                if (board_.wouldWin(board_.sideToMove(), squares[0])) {
                    return {aim + ", with {us}'s " + threat, marks};
                }
                return {"wins the ending by making a " + threat, marks};
            }
            case Idea::IGNORES_THREAT: return {"leaves {them} a win in " + columnsOf(squares)};
            case Idea::GIVES_SQUARE_ABOVE: return {"would let {them} win on the square above"};
            default: break;
        }
        if (!losses_.empty()) return {"loses at once, as every move does", defeat()};
        return {aim, marks};
    }

    /// What a move gets, where the marks do not show it.
    std::string result(const Verdict& verdict) const {
        const bool isShown = reason_.plan || reason_.idea == Idea::WINNING_PLAN;
        if (isShown || reason_.idea == Idea::WINS_NOW || !losses_.empty()) return "";
        if (!reason_.outcome) return sentence(describeVerdict(board_, verdict));
        const Outcome outcome = *reason_.outcome;
        const bool wins = outcome == Outcome::WIN;
        if (reason_.isWait() && (reason_.played || showsWhatToAvoid(board_, reason_))) {
            const std::string cost = outcome == Outcome::LOSS ? "loses sooner"
                                     : wins                   ? "gives the win away"
                                                              : "loses";
            return "A move on an x " + cost + '.' + trap();
        }
        if (reason_.card) {
            return reason_.card->column
                       ? "Learn this move by heart: it is a card of Red's winning strategy."
                       : "Keeping to these marks beats every defence.";
        }
        const bool hadChoice = !reason_.keeping.empty() && reason_.idea != Idea::MUST_BLOCK;
        if (outcome == Outcome::LOSS) {
            return hadChoice ? "{us} loses to best play, but no move holds out longer."
                             : "Even so, {us} loses to best play.";
        }
        if (hadChoice && reason_.keeping.size() == 1) {
            return wins ? "No other move wins." : "No other move holds the draw.";
        }
        return wins ? "With best play {us} wins." : "With best play it is a draw.";
    }

private:
    /// The plan or the purpose, and any threats that lead to it.
    Wording afterTheThreats() const {
        if (reason_.diagram() != nullptr) return wordingOf(moveOf(*reason_.diagram(), board_).rule);
        Wording last = reason_.plan ? wordingOf(*reason_.plan) : ofPurpose(reason_.purpose);
        const bool pairs = reason_.plan && reason_.plan->kind == Plan::Kind::PAIR;
        if (pairs && reason_.shown == 1 && after_.emptySquares() % 2 == 0) {
            last.marks = "The move leaves the empty squares in pairs. " + last.marks;
        }
        if (reason_.shown == 1) return last;
        const std::string lead =
            reason_.shown == 3 ? "{them} must block, and {us} takes the square marked 1"
                               : "{them} must block each time, as {us} takes the digits in order";
        if (reason_.plan && reason_.plan->kind == Plan::Kind::FORCE)
            return {last.aim, lead + ". " + last.marks};
        return {"gains a move with a threat",
                lead + ", which " + last.aim + '.' + (reason_.plan ? ' ' + last.marks : "")};
    }

    Wording ofPurpose(const Purpose& purpose) const {
        using enum Purpose::Kind;
        const std::string row = parityOf(purpose.threat);
        const bool isShort = purpose.sequence.size() == 3;
        const std::string attack = isShort ? "two threats at once" : "a winning run of threats";
        const std::string how =
            (isShort ? "Unless {them} defends, {us} takes the square marked 1. Then "
                     : "Unless {them} defends, {us} takes 1, forces a block, and takes 2. Then ") +
            howItEnds(purpose.sequence);
        switch (purpose.kind) {
            case CORNERS:
                if (!purpose.sequence.empty()) {
                    return {"prepares " + attack, how + " Every defence allows a win like it."};
                }
                return {"leaves {them} no good move",
                        "Wherever {them} plays, {us} then wins by a run of threats."};
            case PREPARES: return {"prepares " + attack, how};
            case STOPS:
                return {"stops {them} from making " + attack,
                        "{them} was about to play column " + notation_.column(purpose.sequence[0]) +
                            (isShort ? ", and" : ", force blocks, and then") +
                            " threaten to win at each ! mark."};
            case BUILDS_ENDING:
                return {"makes a threat on an " + row + " row",
                        "{them} dare not play under the star, and as the board fills, " + row +
                            " rows tend to fall to {us}."};
            case BUILDS:
                return {"makes a threat for later",
                        "The star would finish the marked line, so {them} dare not play under it."};
            case SPOILS:
            case SPOILS_ENDING:
                return {"cuts a line that {them} is building",
                        "With that square, {them} would need only the ! to win."};
            case CENTRAL: return {"takes a strong square", centrality()};
            case FORCES:
                if (const int column = reason_.line.front(); isStrongSquare(board_, column)) {
                    return {
                        "takes a strong square, and makes a threat",
                        "{them} must block at the star, so {us} gets the square for free, with " +
                            counted(openLinesIn(board_, column).size(), "line") + " to build on."};
                }
                return {"gains a disc for free",
                        "{them} must block at the star, and then it is {us}'s turn again."};
            case NONE: break;
        }
        if (!reason_.outcome) return {"looks best, though for no simple reason"};
        if (reason_.card)
            return {
                "has no simple reason, and is learned by heart as a card of Red's winning "
                "strategy"};
        if (reason_.trap && reason_.trap->answer == reason_.line.front())
            return {"keeps {them} off an important square"};
        if (board_.discCount() < DISCS_OF_AN_OPENING) {
            return {"has no simple reason, and is learned by heart"};
        }
        const bool isLost = reason_.outcome == Outcome::LOSS;
        if (!isLost && reason_.keeping.size() == board_.legalColumns().size())
            return {"is as safe as any other move"};
        if (!isLost && !threatsOf(after_, board_.sideToMove()).empty()) {
            return {"waits, and saves {us}'s threat for later",
                    "{them} dare not play just under a star."};
        }
        const std::string aim = isLost ? "delays {them}'s win" : "keeps out of trouble";
        if (!threatsOf(after_, after_.sideToMove()).empty()) {
            return {aim, "{them} would win at a ! mark, so keep off the square under it."};
        }
        return {reason_.trap ? aim : "has no simple reason, and takes a long search to find"};
    }

    std::string centrality() const {
        const auto linesIn = [&](int column) { return openLinesIn(board_, column).size(); };
        const std::string own = counted(linesIn(reason_.line.front()), "different line");
        const std::string rest =
            reason_.played ? fmt::format("but only {} in column {}", linesIn(*reason_.played),
                                         notation_.column(*reason_.played))
                           : "and no other move offers more";
        const std::size_t discs = discsInLineWith(board_, reason_.line.front()).size();
        const std::string with = discs == 0   ? ""
                                 : discs == 1 ? "It lines up with the marked disc. "
                                              : "It lines up with the marked discs. ";
        return with + "{us} can still make " + own + " through it, " + rest +
               ". As a rule of thumb, more lines mean more threats later.";
    }

    std::string defeat() const {
        const bool isAbove = losses_.front().column == reason_.line.front();
        return "{them} then wins " +
               (isAbove ? "on the square above" : "in " + columnsOf({losses_.front()})) + '.';
    }

    std::string trap() const {
        if (!reason_.trap || reason_.card) return "";
        const auto& [column, answer, purpose] = *reason_.trap;
        const Board next = board_.after(column);
        const std::string where =
            answer == column ? "on top of it" : "column " + notation_.column(answer);
        return " After column " + notation_.column(column) +
               (reason_.played == column ? "," : ", for example,") + " {them} plays " + where +
               ", and " +
               (hasForcingWin(next)     ? "wins by a run of threats."
                : purpose.makesThreat() ? "gets a threat on the marked line."
                : purpose.spoilsThreat()
                    ? "cuts {us}'s marked line."
                    : fmt::format("can make {} different lines through that square.",
                                  openLinesIn(next, answer).size()));
    }

    std::string columnsOf(const std::vector<Square>& squares) const {
        return (squares.size() == 1 ? "column " : "columns ") +
               listed(squares, [&](Square square) { return notation_.column(square.column); });
    }

    const Board& board_;
    const Reason& reason_;
    const Notation& notation_;
    Board after_ = board_.after(reason_.line.front());
    /// Where the opponent wins at once after the move.
    std::vector<Square> losses_ = playableThreatsOf(after_, after_.sideToMove());
};

std::string nudgeByResult(const Board& board, const Advice& advice) {
    static constexpr std::array PARTS{"on the left", "near the middle", "on the right"};
    const std::string mover = nameOf(board.sideToMove());
    const std::optional<Outcome> outcome = advice.reason.outcome;
    const int third = (2 * advice.column + 1) * 3 / (2 * board.rules().columns());
    const std::string worth =
        !outcome ? fmt::format("Too early to solve, but {}'s chance looks like {}%", mover,
                               chanceOfPoints(advice.ofMove().estimate))
        : outcome == Outcome::WIN  ? mover + " can force a win from here"
        : outcome == Outcome::LOSS ? mover + " loses against perfect play, but can fight on"
        : countUnsolved(advice.analysis) > 0 ? mover + " can hold at least a draw from here"
                                             : mover + " can hold a draw from here";
    return fmt::format("{}. Look {}.", worth, PARTS.at(third));
}

}  // namespace

std::string describeRule(const Board& board, Plan plan) {
    const Side side = board.sideToMove();
    if (!playableThreatsOf(board, side).empty()) return nameOf(side) + " can win now.";
    std::erase_if(plan.swaps,
                  [&](auto pair) { return board.sideAt(pair.first) && board.sideAt(pair.second); });
    return withNames(wordingOf(plan).marks, side);
}

std::string describeReason(const Board& board, const Reason& reason, const Notation& notation) {
    return withNames(ReasonWriter(board, reason, notation).wording().aim, board.sideToMove());
}

std::string describeMove(const Board& board, const Verdict& verdict, const Reason& reason,
                         const Notation& notation) {
    const ReasonWriter writer(board, reason, notation);
    const auto [aim, marks] = writer.wording();
    std::string text = "column " + notation.column(reason.line.front()) + ", which " + aim + '.';
    for (const std::string& more : {marks, writer.result(verdict)}) {
        if (!more.empty()) text += ' ' + more;
    }
    return withNames(text, board.sideToMove());
}

std::string nudgeTowards(const Board& board, const Advice& advice) {
    const Reason& reason = advice.reason;
    switch (reason.idea) {
        case Idea::WINS_NOW: return "You can win right now.";
        case Idea::MUST_BLOCK: return "Your opponent threatens to win. Where?";
        case Idea::DOUBLE_THREAT:
            return "One move makes " + countThreats(reason.squares) + " at once.";
        case Idea::STACKED_THREATS: return "Look for one threat right on top of another.";
        case Idea::FORCING_SEQUENCE:
            return "Make threats that must be blocked, and see where they lead.";
        case Idea::STOPS_THREAT:
            return "Your opponent threatens a run of forcing moves. Find it first.";
        default: break;
    }
    if (!reason.plan) return nudgeByResult(board, advice);
    return "Think about the ending: who gets which squares when the board fills up?";
}

std::string describeLetdown(Outcome outcome) {
    return outcome == Outcome::DRAW ? "only draws" : "loses";
}

std::string describeRefutation(const Board& board, int column, const std::string& cost,
                               const Advice& reply, const Notation& notation) {
    const Board next = board.after(column);
    const std::string opponent = nameOf(next.sideToMove());
    if (reply.reason.idea == Idea::WINS_NOW) {
        return fmt::format(
            "Column {} {}. {} wins in column {}.", notation.column(column),
            reply.column == column ? "opens the square above it" : "leaves a threat unblocked",
            opponent, notation.column(reply.column));
    }
    return fmt::format("Column {} {}; {} answers in {}", notation.column(column), cost, opponent,
                       describeMove(next, reply.ofMove(), reply.reason, notation));
}

}  // namespace connect4
