#include "features/coach/reasons/reason_phrases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "features/coach/reasons/forcing.hpp"
#include "player/search/threats.hpp"
#include "textui/phrases.hpp"

namespace connect4 {
namespace {

std::string countThreats(const std::vector<Square>& squares) {
    return squares.size() == 2 ? "two threats" : counted(squares.size(), "threat");
}

std::string parityOf(Square square) {
    return square.row % 2 == 0 ? "odd" : "even";
}

std::string sayFor(Side side, const char* text) {
    return fmt::format(fmt::runtime(text), fmt::arg("us", nameOf(side)),
                       fmt::arg("them", nameOf(opponentOf(side))));
}

/// What a move does, to follow "which", and then whole sentences about the marks.
struct Wording {
    std::string aim;
    std::string marks{};
};

class ReasonWriter {
public:
    ReasonWriter(const Board& board, const Reason& reason, const Notation& notation)
        : board_(board), reason_(reason), notation_(notation) {}

    Wording wording() const {
        const Method* method = reason_.method();
        Wording rest = method != nullptr ? ofMethod(*method) : ofPurpose(reason_.purpose);
        if (reason_.shown > 1) {
            const char* lead =
                reason_.shown == 3
                    ? "{them} must block, and {us} takes the square marked 1"
                    : "{them} must block each time, as {us} takes the numbers in order";
            rest = method != nullptr
                       ? Wording{rest.aim, say(lead) + ". " + rest.marks}
                       : Wording{"gains a move with a threat",
                                 say(lead) + ", which " + rest.aim + ". " + rest.marks};
        }
        const std::vector<Square>& squares = reason_.squares;
        switch (reason_.idea) {
            case Idea::WINS_NOW: return {"wins now"};
            case Idea::MUST_BLOCK:
                if (losesAtOnce()) return {say("blocks {them}'s line, but too late"), defeat()};
                return {say(reason_.outcome == Outcome::WIN && method != nullptr
                                ? "blocks {them}'s line, and wins"
                                : "blocks {them}'s line"),
                        method != nullptr ? rest.marks : say("{them} would win there at once.")};
            case Idea::DOUBLE_THREAT:
                return {fmt::format("makes {} at once, in {}", countThreats(squares),
                                    columnsOf(squares)),
                        rest.marks};
            case Idea::STACKED_THREATS:
                return {"stacks two threats in " + columnsOf({squares[0]}), rest.marks};
            case Idea::PARITY_THREAT:
                return {"wins the ending with a threat on an " + parityOf(squares[0]) + " row",
                        rest.marks};
            case Idea::IGNORES_THREAT: return {say("leaves {them} a win in ") + columnsOf(squares)};
            case Idea::GIVES_SQUARE_ABOVE: return {say("would let {them} win on the square above")};
            default:
                return losesAtOnce() ? Wording{"loses at once, as every move does", defeat()}
                                     : rest;
        }
    }

    /// What a move gets, where the marks do not show it.
    std::string result(const Verdict& verdict) const {
        const bool isShown =
            reason_.method() != nullptr || reason_.purpose.kind == Purpose::Kind::CORNERS;
        if (isShown || losesAtOnce()) return "";
        if (!reason_.outcome) return sentence(describeVerdict(board_, verdict));
        const bool hadChoice = !reason_.keeping.empty() && reason_.idea != Idea::MUST_BLOCK;
        if (reason_.outcome == Outcome::LOSS) {
            return say(hadChoice ? "{us} loses against best play, but no move holds out longer."
                                 : "Even so, {us} loses against best play.");
        }
        const bool wins = reason_.outcome == Outcome::WIN;
        if (showsWhatToAvoid(board_, reason_)) {
            return (wins ? "A move on an x gives the win away" : "A move on an x loses") + trap() +
                   '.';
        }
        if (hadChoice && reason_.keeping.size() == 1) {
            return wins ? "No other move wins." : "No other move holds the draw.";
        }
        return wins ? say("With best play {us} wins.") : "With best play it is a draw.";
    }

private:
    /// Puts the sides' names in place of {us} and {them}.
    std::string say(const char* text) const { return sayFor(board_.sideToMove(), text); }

    Board next() const { return board_.after(reason_.line.front()); }

    bool losesAtOnce() const {
        return !next().isOver() && !playableThreatsOf(next(), next().sideToMove()).empty();
    }

    std::string defeat() const {
        const Square square = playableThreatsOf(next(), next().sideToMove()).front();
        const bool isAbove = square.column == reason_.line.front();
        return say("{them} then wins ") +
               (isAbove ? "on the square above" : "in " + columnsOf({square})) + '.';
    }

    std::string trap() const {
        if (reason_.trap.empty()) return "";
        const Board worse = board_.after(reason_.trap[0]);
        const std::string start =
            ": after column " + notation_.column(reason_.trap[0]) + say(", {them} ");
        if (!playableThreatsOf(worse, worse.sideToMove()).empty())
            return start + "wins on top of it";
        if (hasForcingWin(worse)) return start + "wins by a run of threats";
        const Reason reply{.line = {reason_.trap[1]}, .purpose = purposeOf(worse, reason_.trap[1])};
        return fmt::format("{}plays {}, which {}", start, notation_.column(reason_.trap[1]),
                           describeReason(worse, reply, notation_));
    }

    std::string centrality() const {
        const auto linesIn = [&](int column) {
            return openLinesThrough(board_, {column, board_.height(column)});
        };
        const int own = linesIn(reason_.line.front());
        int rival = 0;
        for (const int column : board_.legalColumns()) {
            if (column != reason_.line.front()) rival = std::max(rival, linesIn(column));
        }
        return fmt::format("{} of {} still run through it, and {} through any other move.",
                           counted(own, "possible line"), board_.rules().toConnect(),
                           rival == own ? "no more" : fmt::format("at most {}", rival));
    }

    /// Whether a forcing sequence ends with one threat on top of another, and not with two apart.
    static bool endsStacked(const std::vector<int>& sequence) {
        return sequence.size() > 1 && sequence.back() == sequence[sequence.size() - 2];
    }

    Wording ofMethod(const Method& method) const {
        using enum Method::Kind;
        if (method.kind == FORCE) {
            return {"starts a run of threats that wins",
                    say(endsStacked(reason_.line)
                            ? "When {them} blocks the lower star, {us} wins on the upper."
                            : "{them} can block only one star, and {us} wins on another.")};
        }
        if (method.kind == WAIT && method.safeMoves == 0 && !method.squares.empty()) {
            return {say("leaves {them} no safe move"),
                    say("{them} must now play under a star, and {us} wins there.")};
        }
        const char* aim = method.squares.empty() ? "holds the draw"
                          : method.kind == FILL  ? "wins with one threat on top of another"
                          : method.kind == WAIT  ? "wins by running {them} out of safe moves"
                                                 : "wins by answering on top";
        return {say(aim), describeMethod(board_.sideToMove(), method)};
    }

    Wording ofPurpose(const Purpose& purpose) const {
        using enum Purpose::Kind;
        const std::string row = parityOf(purpose.threat);
        const std::vector<int>& sequence = purpose.sequence;
        const bool isShort = sequence.size() == 3;
        const std::string attack = isShort ? "two threats at once" : "a winning run of threats";
        const std::string ownAttack =
            say(isShort && reason_.shown == 1
                    ? "Next {us} would take the 1, and {them} could not stop both stars."
                    : "{us} would go on with the numbers, and {them} could not stop both stars.");
        switch (purpose.kind) {
            case CORNERS:
                if (sequence.empty()) {
                    return {say("leaves {them} no good move"),
                            say("Wherever {them} plays, {us} then wins by a run of threats.")};
                }
                return {"prepares " + attack, ownAttack + " Every defence allows a win like it."};
            case PREPARES: return {"prepares " + attack, ownAttack};
            case STOPS:
                return {say("stops {them} from making ") + attack,
                        fmt::format("{} {}, and then win at one ! or the other.",
                                    say(isShort ? "{them} was about to play in column"
                                                : "{them} was about to start it in column"),
                                    notation_.column(sequence.front()))};
            case BUILDS_ENDING:
                return {"makes a threat on an " + row + " row",
                        say("{them} dare not play under the star, and as the board fills, ") + row +
                            say(" rows tend to fall to {us}.")};
            case BUILDS:
                return {"makes a threat for later", say("The star would complete the marked line, "
                                                        "so {them} dare not play under it.")};
            case SPOILS:
            case SPOILS_ENDING:
                return {say("cuts a line that {them} is building"),
                        say("If {them} got that square, it would need only the ! to finish the "
                            "marked line.")};
            case FORCES:
                return {"gains a disc for free",
                        say("{them} must block at the star, and then it is {us}'s turn again.")};
            case CENTRAL: return {"takes the square with the most ways to win", centrality()};
            case NONE: break;
        }
        constexpr int DISCS_OF_AN_OPENING = 10;
        if (board_.discCount() < DISCS_OF_AN_OPENING && reason_.outcome) {
            return {"has no simple reason, and is learned by heart"};
        }
        return {reason_.outcome > Outcome::LOSS ? "waits, and gives nothing away" : "only waits"};
    }

    std::string columnsOf(const std::vector<Square>& squares) const {
        return (squares.size() == 1 ? "column " : "columns ") +
               listed(squares, [&](Square square) { return notation_.column(square.column); });
    }

    const Board& board_;
    const Reason& reason_;
    const Notation& notation_;
};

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
    const std::size_t count = advice.reason.keeping.size();
    if (const int unsolved = countUnsolved(advice.analysis); unsolved > 0) {
        return fmt::format("{} can {} from here. {} could not be solved in time.", mover,
                           score > 0 ? "force a win" : "hold at least a draw",
                           counted(unsolved, "column"));
    }
    return fmt::format("{} can {} from here{}.", mover, score > 0 ? "force a win" : "hold a draw",
                       count == 0   ? ""
                       : count == 1 ? ", with only one column"
                                    : fmt::format(", with {} of the columns", count));
}

}  // namespace

std::string describeMethod(Side side, const Method& method) {
    const bool wins = !method.squares.empty();
    if (method.kind == Method::Kind::FILL) {
        return sayFor(side,
                      "{us} keeps playing in the stars' column, unless it must block. If {them} "
                      "takes the lower star, {us} wins on the upper.");
    }
    if (method.kind == Method::Kind::WAIT) {
        return sayFor(side,
                      "From then on {us} blocks or plays a spare square, never under a threat. ") +
               sayFor(side, wins
                                ? "{them} runs out of safe moves first, and must play under a star."
                                : "{them} never gets a line.");
    }
    return sayFor(side, "From then on {us} plays on top of each {them} disc") +
           (method.swaps.empty() ? ". " : ", but answers a letter with the same letter. ") +
           sayFor(side, !wins                        ? "That way {them} never gets a line."
                        : method.squares.size() == 1 ? "That way {us} gets the star, and wins."
                                                     : "That way {us} gets the stars, and wins.");
}

std::string describeReason(const Board& board, const Reason& reason, const Notation& notation) {
    return ReasonWriter(board, reason, notation).wording().aim;
}

std::string describeMove(const Board& board, const Verdict& verdict, const Reason& reason,
                         const Notation& notation) {
    const std::string column = "column " + notation.column(reason.line.front());
    if (reason.idea == Idea::WINS_NOW) return column + " wins now.";
    const ReasonWriter writer(board, reason, notation);
    const auto [aim, marks] = writer.wording();
    std::string text = fmt::format("{}, which {}.", column, aim);
    for (const std::string& more : {marks, writer.result(verdict)}) {
        if (!more.empty()) text += ' ' + more;
    }
    return text;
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
        case Idea::STOPS_THREAT:
            return "Your opponent threatens a run of forcing moves. Find it first.";
        default: break;
    }
    if (reason.method() == nullptr) return nudgeByResult(board, advice);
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
