#include "features/coach/reasons/slip_phrases.hpp"

#include <fmt/format.h>

#include <utility>

#include "features/coach/reasons/reason_phrases.hpp"

namespace connect4 {
namespace {

constexpr int DISCS_OF_AN_OPENING = 10;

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
    const std::string start = reply.shown > 1 ? " After the numbered moves, " : " Then ";
    if (reply.plan->method.kind != Method::Kind::FORCE) {
        return start + describeMethod(board, *reply.plan, notation) + '.';
    }
    if (isTactical(reply.idea)) return "";  // pointOfReply() has said it
    return fmt::format(" {} goes on to force a win.", nameOf(board.sideToMove()));
}

}  // namespace

bool isInOpening(const Board& board) {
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
