#include "features/coach/reasons/plan.hpp"

#include <algorithm>

#include "features/coach/reasons/forcing.hpp"
#include "features/coach/reasons/plan_proof.hpp"

namespace connect4 {
namespace {

/// How many positions to search. A time limit would give other reasons on other machines. The
/// opening gets fewer, since a plan there is either found at once or not at all.
int effortFor(const Board& board) {
    constexpr int OPENING_DISCS = 8;
    return board.discCount() < OPENING_DISCS ? 30000 : 300000;
}

template <class Geometry>
class Planner {
public:
    using Bits = Geometry::Bits;
    using Place = search::Position<Bits>;

    Planner(const Geometry& geo, Outcome goal, int effort, const SearchLimits& limits)
        : geo_(geo), goal_(goal), proof_(geo, goal, effort, limits) {}

    std::optional<Plan> find(const Board& board, const std::vector<int>& columns, int mostQuiet) {
        for (int threats = 0; threats <= MAX_THREATS_FIRST; ++threats) {
            if (std::optional<Plan> plan = methodAfter(board, columns, threats)) return plan;
        }
        const Place position = positionOf(geo_, board);
        for (int quiet = 0; quiet <= mostQuiet && !proof_.gaveUp(); ++quiet) {
            for (const int column : columns) {
                const Bits move = safeMoveIn(position, column);
                if (move != 0 && proof_.worksWith(position, move, quiet)) {
                    return Plan{goal_, quiet, {column}};
                }
            }
        }
        return std::nullopt;
    }

private:
    /// More than this, with a method on top, are too much to take in from one board.
    static constexpr int MAX_THREATS_FIRST = 2;

    Bits safeMoveIn(const Place& position, int column) const {
        return moveIn(geo_, position, column) & proof_.safeMovesIn(position);
    }

    /// The plainest method that starts at once.
    std::optional<Plan> methodIn(const Board& board, const std::vector<int>& columns) {
        if (std::vector<int> line = shortestForcingLine(board, columns); !line.empty()) {
            return Plan{goal_, 0, std::move(line), Method{}};
        }
        const Place position = positionOf(geo_, board);
        std::optional<Plan> plainest;
        for (const int column : columns) {
            const Bits move = safeMoveIn(position, column);
            const auto method = move != 0 ? proof_.methodIn(position.after(move)) : std::nullopt;
            if (method && (!plainest || method->kind < plainest->method.value().kind)) {
                plainest = Plan{goal_, 0, {column}, method};
            }
        }
        return plainest;
    }

    /// One that starts after exactly so many threats, each of which must be blocked.
    std::optional<Plan> methodAfter(const Board& board, const std::vector<int>& columns,
                                    int threats) {
        if (threats == 0) return methodIn(board, columns);
        const Place position = positionOf(geo_, board);
        for (const int column : columns) {
            const Bits move = safeMoveIn(position, column);
            if (move == 0 || !proof_.threatens(position, move)) continue;
            const int block = columnOf(geo_, winningMoves(geo_, position.after(move).after(0)));
            const Board next = board.after(column).after(block);
            if (std::optional<Plan> plan =
                    methodAfter(next, centreFirstColumns(next), threats - 1)) {
                plan->line.insert(plan->line.begin(), {column, block});
                return plan;
            }
        }
        return std::nullopt;
    }

    const Geometry& geo_;
    Outcome goal_;
    search::PlanProof<Geometry> proof_;
};

int partnerOf(Square played, const Method& method) {
    for (const auto& [one, other] : method.swaps) {
        if (played == one) return other.column;
        if (played == other) return one.column;
    }
    return played.column;
}

/// With the defence to move.
bool pairingWinsWithin(const Board& board, const Method& method, int moves) {
    return moves > 0 && std::ranges::all_of(board.legalColumns(), [&](int column) {
               const Board next = board.after(column);
               const Board answered = next.after(movesOfMethod(next, method).front());
               return answered.winner() || pairingWinsWithin(answered, method, moves - 1);
           });
}

}  // namespace

std::vector<int> movesOfMethod(const Board& board, const Method& method) {
    const auto columnsWhere = [&](auto test) {
        std::vector<int> columns = board.legalColumns();
        std::erase_if(columns, [&](int at) { return !test(Square{at, board.height(at)}); });
        return columns;
    };
    const Side mover = board.sideToMove();
    std::vector<int> wins = columnsWhere([&](Square at) { return board.wouldWin(mover, at); });
    if (!wins.empty()) return wins;
    if (method.kind == Method::Kind::PAIR) return {partnerOf(board.lastMove().value(), method)};
    if (const auto block = firstBlockAmong(board, board.legalColumns())) return {*block};
    if (method.kind == Method::Kind::FILL) return {method.squares.front().column};
    return columnsWhere([&](Square at) {
        const Square above{at.column, at.row + 1};
        return above.row == board.rules().rows() ||
               (!board.wouldWin(Side::RED, above) && !board.wouldWin(Side::BLACK, above));
    });
}

bool finishesWithin(const Board& board, const Plan& plan, int moves) {
    const int left = moves - (static_cast<int>(plan.line.size()) + 1) / 2;
    if (!plan.method || plan.method->kind == Method::Kind::FORCE) return left >= 0;
    if (plan.method->kind != Method::Kind::PAIR) return left > plan.method->safeMoves;
    Board start = board;
    for (const int column : plan.line) start.drop(column);
    return pairingWinsWithin(start, *plan.method, left);
}

std::optional<Plan> findPlan(const Board& board, const std::vector<int>& columns, Outcome goal,
                             int mostQuietMoves, const SearchLimits& limits) {
    return search::withGeometry(board.rules(), [&](const auto& geo) {
        return Planner(geo, goal, effortFor(board), limits).find(board, columns, mostQuietMoves);
    });
}

}  // namespace connect4
