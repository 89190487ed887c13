// A reason as marks on the board.
#include <algorithm>
#include <utility>

#include "features/coach/reasons/reason_phrases.hpp"
#include "player/search/threats.hpp"

namespace connect4 {
namespace {

class Sketch {
public:
    Sketch(const Board& board, Side side) : board_(board), side_(side) {}

    Annotation annotation;

    void mark(Square square, Mark::Kind kind, char symbol) {
        if (std::ranges::count(annotation.marks, square, &Mark::square) > 0) return;
        annotation.marks.push_back({square, kind, symbol});
    }

    /// Own moves and the opponent's blocks, in turn.
    void play(const std::vector<Square>& squares, bool firstIsPale) {
        for (std::size_t i = 0; i < squares.size(); ++i) {
            if (i % 2 == 0) gained_.push_back(squares[i]);
            if (i % 2 == 1 || (i == 0 && firstIsPale)) {
                annotation.ghosts.push_back({squares[i], i == 0 ? side_ : opponentOf(side_)});
            } else {
                mark(squares[i], Mark::Kind::TAKE, digit_);
                digit_ = std::min<char>(static_cast<char>(digit_ + 1), '9');
            }
        }
    }

    /// Each of the squares completes a line by itself, or else they do so together.
    void win(const std::vector<Square>& squares) {
        for (const Square square : squares) {
            mark(square, Mark::Kind::WIN, '*');
            if (!ringLine(square, side_, gained_)) gained_.push_back(square);
        }
    }

    /// A square where the opponent wins, or would have won after taking those `assumed`.
    void danger(Square square, const std::vector<Square>& assumed = {}) {
        annotation.threats.push_back({square, opponentOf(side_)});
        ringLine(square, opponentOf(side_), assumed);
    }

    bool ringLine(Square square, Side side, const std::vector<Square>& assumed) {
        for (const Line& line : board_.winningLines().through(square)) {
            const auto isHeld = [&](Square at) {
                return at == square || board_.sideAt(at) == side ||
                       std::ranges::count(assumed, at) > 0;
            };
            if (!std::ranges::all_of(line, isHeld)) continue;
            annotation.rings.insert(annotation.rings.end(), line.begin(), line.end());
            return true;
        }
        return false;
    }

    /// `start` is the board on which the plan runs.
    void follow(const Plan& plan, const Board& start) {
        win(plan.squares);
        // With no colour, r and b stand for discs.
        for (const char* letter = "pqstuv"; const auto& [one, other] : plan.swaps) {
            mark(one, Mark::Kind::PAIR, *letter);
            mark(other, Mark::Kind::PAIR, *letter++);
        }
        if (plan.kind == Plan::Kind::FILL) {
            const auto [column, top] = plan.squares.front();
            for (int row = start.height(column); row < top; ++row) {
                mark({column, row}, Mark::Kind::TAKE, digit_);
            }
        }
        if (plan.kind == Plan::Kind::WAIT) markSpareSquares(start);
        if (plan.kind != Plan::Kind::PAIR) return;
        // A column with a square left over pairs up only as far as a threat in it.
        for (const Square threat : threatsOf(start, side_)) {
            const Square lowest{threat.column, start.height(threat.column)};
            const auto isLettered = [&](const auto& swap) {
                return swap.first == lowest || swap.second == lowest;
            };
            const int first = lowest.row + (std::ranges::any_of(plan.swaps, isLettered) ? 1 : 0);
            if ((start.rules().rows() - first) % 2 == 1 && (threat.row - first) % 2 == 1)
                win({threat});
        }
    }

private:
    void markSpareSquares(const Board& start) {
        const int rows = start.rules().rows();
        for (const int column : start.legalColumns()) {
            for (Square at{column, start.height(column)}; at.row < rows; ++at.row) {
                const Square above{column, at.row + 1};
                const auto isUnder = [&](Side side) {
                    return above.row < rows && start.wouldWin(side, above);
                };
                if (isUnder(opponentOf(side_)))
                    annotation.threats.push_back({above, opponentOf(side_)});
                if (isUnder(Side::RED) || isUnder(Side::BLACK)) {
                    mark(at, Mark::Kind::AVOID, 'x');
                    break;
                }
                mark(at, Mark::Kind::SPARE, '+');
            }
        }
    }

    const Board& board_;
    Side side_;
    /// The empty squares that the side will have.
    std::vector<Square> gained_;
    char digit_ = '1';
};

/// Splits the last two squares off a forcing sequence: its two threats, of which one is blocked.
std::vector<Square> takeThreats(std::vector<Square>& sequence) {
    std::vector<Square> threats(sequence.end() - 2, sequence.end());
    sequence.resize(sequence.size() - 2);
    return threats;
}

/// For the move in `column` on `board`.
void drawPurpose(Sketch& sketch, const Board& board, int column, const Purpose& purpose) {
    using enum Purpose::Kind;
    if (purpose.kind == STOPS) {
        std::vector<Square> sequence = squaresOfLine(board, purpose.sequence);
        const std::vector<Square> threats = takeThreats(sequence);
        std::vector<Square> taken;
        for (std::size_t i = 0; i < sequence.size(); i += 2) taken.push_back(sequence[i]);
        for (const Square threat : threats) sketch.danger(threat, taken);
    } else if (!purpose.sequence.empty()) {
        std::vector<Square> sequence = squaresOfLine(board.after(column), purpose.sequence);
        const std::vector<Square> threats = takeThreats(sequence);
        sketch.play(sequence, false);
        sketch.win(threats);
    } else if (purpose.spoilsThreat()) {
        sketch.danger(purpose.threat, {{column, board.height(column)}});
    } else if (purpose.kind == FORCES || purpose.makesThreat()) {
        sketch.win({purpose.threat});
    } else if (purpose.kind == CENTRAL) {
        sketch.annotation.rings = discsInLineWith(board, column);
    }
}

/// For a move that shows nothing of its own: the threats that stand, and the moves that are worse.
void drawWait(Sketch& sketch, const Board& board, const Reason& reason) {
    const Side mover = board.sideToMove();
    const Board after = board.after(reason.line.front());
    for (const Square threat : threatsOf(after, opponentOf(mover)))
        sketch.annotation.threats.push_back({threat, opponentOf(mover)});
    for (const Square threat : threatsOf(after, mover)) {
        if (reason.outcome != Outcome::LOSS) sketch.mark(threat, Mark::Kind::WIN, '*');
    }
    for (const int column : board.legalColumns()) {
        if (reason.keeping.empty() || std::ranges::count(reason.keeping, column) > 0) continue;
        sketch.mark({column, board.height(column)}, Mark::Kind::AVOID, 'x');
    }
    if (!reason.trap || reason.card || hasForcingWin(board.after(reason.trap->column))) return;
    const auto& [column, answer, purpose] = *reason.trap;
    const std::vector<Square> squares = squaresOfLine(board, {column, answer});
    if (purpose.makesThreat()) {
        sketch.ringLine(purpose.threat, opponentOf(mover), {squares[1]});
    } else if (purpose.spoilsThreat()) {
        sketch.ringLine(purpose.threat, mover, squares);
    } else {
        sketch.annotation.rings = discsInLineWith(board.after(column), answer);
    }
}

}  // namespace

std::vector<SidedSquare> ghostsOf(const Board& board, const std::vector<int>& line) {
    std::vector<SidedSquare> ghosts;
    Side side = board.sideToMove();
    for (const Square square : squaresOfLine(board, line)) {
        ghosts.push_back({square, std::exchange(side, opponentOf(side))});
    }
    return ghosts;
}

Annotation marksOf(const Board& board, const Reason& reason, std::string words) {
    const Side mover = board.sideToMove();
    Sketch sketch(board, mover);
    sketch.annotation.words = std::move(words);
    if (reason.line.empty()) return sketch.annotation;
    if (reason.diagram() != nullptr) {
        sketch.annotation.ghosts = ghostsOf(board, {reason.line.front()});
        sketch.annotation.marks = marksOf(*reason.diagram(), board.after(reason.line.front()));
        return sketch.annotation;
    }
    std::vector<Square> squares = squaresOfLine(board, reason.line);
    const bool forces = reason.plan && reason.plan->kind == Plan::Kind::FORCE && squares.size() > 1;
    const std::vector<Square> threats = forces ? takeThreats(squares) : std::vector<Square>{};
    squares.resize(reason.shown);
    sketch.play(squares, true);
    if (reason.shown > 1 && !forces) sketch.ringLine(squares[1], mover, {squares[0]});
    sketch.win(threats);

    Board before = board;
    for (std::size_t i = 0; i + 1 < reason.shown; ++i) before.drop(reason.line[i]);
    const Board after = before.after(squares.back().column);
    if (reason.plan) sketch.follow(*reason.plan, after);
    drawPurpose(sketch, before, squares.back().column, reason.purpose);
    if (after.winner()) sketch.annotation.rings = after.winningSquares();
    if (after.isOver()) return sketch.annotation;

    if (reason.idea == Idea::MUST_BLOCK) sketch.ringLine(squares.front(), opponentOf(mover), {});
    for (const Square loss : playableThreatsOf(after, opponentOf(mover))) sketch.danger(loss);
    if (reason.played)
        sketch.mark({*reason.played, board.height(*reason.played)}, Mark::Kind::AVOID, 'x');
    if (reason.isWait() && sketch.annotation.threats.empty()) drawWait(sketch, board, reason);
    return sketch.annotation;
}

Annotation marksOfRule(const Board& board, const Plan& plan) {
    Sketch sketch(board, board.sideToMove());
    sketch.follow(plan, board);
    sketch.annotation.words = describeRule(board, plan);
    return sketch.annotation;
}

Json reasonAsJson(const Board& board, const Reason& reason, const std::string& text,
                  const Notation& notation) {
    Json object{{"idea", namesOf(reason.idea).json},
                {"text", text},
                {"squares", Json::array()},
                {"line", notation.moves(reason.line)},
                {"marks", Json::object()}};
    for (const Square square : reason.squares)
        object["squares"].push_back(Notation::square(square));
    for (const Mark& mark : marksOf(board, reason).marks) {
        object["marks"][Notation::square(mark.square)] = std::string{mark.symbol};
    }
    if (reason.plan || reason.idea == Idea::WINNING_PLAN)
        object["quiet_moves"] = reason.plan ? 0 : 1;
    return object;
}

}  // namespace connect4
