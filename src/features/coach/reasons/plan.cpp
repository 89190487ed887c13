#include "features/coach/reasons/plan.hpp"

#include <tuple>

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

/// Proves a plan, and picks one line of the proof to show.
template <class Geometry>
class Planner {
public:
    using Bits = Geometry::Bits;
    using Place = search::Position<Bits>;

    Planner(const Geometry& geo, Outcome goal, int effort, const SearchLimits& limits)
        : geo_(geo), goal_(goal), proof_(geo, goal, effort, limits) {}

    std::optional<Plan> find(const Board& board, const std::vector<int>& columns, int mostQuiet) {
        const Place position = positionOf(geo_, board);
        if (winningMoves(geo_, position) != 0) return lineFrom(board, columns, 0);
        for (int quiet = 0; quiet <= mostQuiet && !proof_.gaveUp(); ++quiet) {
            for (const int column : columns) {
                if (!keepsToPlan(position, column, quiet)) continue;
                proof_.renewEffort();
                std::optional<Plan> plan =
                    lineFrom(board, quiet == 0 ? columns : std::vector{column}, quiet);
                if (plan) plan->quietMoves = quiet;
                return plan;
            }
        }
        return std::nullopt;
    }

private:
    bool keepsToPlan(const Place& position, int column, int quiet) {
        const Bits move = moveIn(geo_, position, column) & proof_.safeMovesIn(position);
        return move != 0 && proof_.worksWith(position, move, quiet);
    }

    std::optional<Plan> methodAtOnce(const Board& board, const std::vector<int>& columns) {
        if (std::vector<int> line = shortestForcingLine(board, columns); !line.empty()) {
            return Plan{.goal = goal_, .line = std::move(line)};
        }
        const Place position = positionOf(geo_, board);
        std::optional<Plan> plainest;
        for (const int column : columns) {
            const Bits move = moveIn(geo_, position, column) & proof_.safeMovesIn(position);
            const auto method = move != 0 ? proof_.methodIn(position.after(move)) : std::nullopt;
            if (method && (!plainest || method->kind < plainest->method.kind)) {
                plainest = Plan{.goal = goal_, .line = {column}, .method = *method};
            }
        }
        return plainest;
    }

    /// Only quiet moves are limited, so a line could be padded with needless threats. To avoid
    /// that, it prefers a quiet move, and otherwise the threat with the shortest line.
    std::optional<Plan> lineFrom(const Board& board, const std::vector<int>& columns, int quiet) {
        if (std::optional<Plan> plan = methodAtOnce(board, columns)) return plan;
        const Place position = positionOf(geo_, board);
        for (const int column : columns) {
            if (quiet > 0 && proof_.isQuiet(position, moveIn(geo_, position, column)) &&
                keepsToPlan(position, column, quiet)) {
                return lineAfter(board, column, quiet - 1);
            }
        }
        std::optional<Plan> shortest;
        for (const int column : columns) {
            if (shortest && ++detours_ > MAX_DETOURS) break;
            if (!keepsToPlan(position, column, quiet)) continue;
            std::optional<Plan> plan = lineAfter(board, column, quiet);
            if (plan && (!shortest || plan->line.size() < shortest->line.size())) shortest = plan;
        }
        return shortest;
    }

    std::optional<Plan> lineAfter(const Board& board, int column, int mostQuiet) {
        const Board next = board.after(column);
        const Place position = positionOf(geo_, next);
        std::optional<std::tuple<int, bool, bool>> hardest;
        int reply = 0;
        for (const int defence : centreFirstColumns(next)) {
            const Bits move = moveIn(geo_, position, defence) & proof_.safeMovesIn(position);
            if (move == 0) continue;
            int quiet = 0;
            while (quiet < mostQuiet && !proof_.works(position.after(move), quiet)) ++quiet;
            const bool lasts = !hasForcingWin(next.after(defence));
            const std::tuple stubbornness{quiet, lasts, !proof_.threatens(position, move)};
            if (hardest && stubbornness <= *hardest) continue;
            hardest = stubbornness;
            reply = defence;
        }
        if (!hardest) return std::nullopt;
        const Board defended = next.after(reply);
        std::optional<Plan> plan =
            lineFrom(defended, centreFirstColumns(defended), std::get<0>(*hardest));
        if (!plan) return std::nullopt;
        plan->line.insert(plan->line.begin(), {column, reply});
        plan->preparation += 2;
        plan->forced = plan->forced && search::countBits(proof_.safeMovesIn(position)) == 1;
        return plan;
    }

    static constexpr int MAX_DETOURS = 200;

    const Geometry& geo_;
    Outcome goal_;
    search::PlanProof<Geometry> proof_;
    int detours_ = 0;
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
               return !playableThreatsOf(next, next.sideToMove()).empty() ||
                      pairingWinsWithin(
                          next.after(partnerOf({column, board.height(column)}, method)), method,
                          moves - 1);
           });
}

}  // namespace

bool finishesWithin(const Board& board, const Plan& plan, int moves) {
    const int left = moves - (static_cast<int>(plan.line.size()) + 1) / 2;
    if (plan.method.kind == Method::Kind::FORCE) return left >= 0;
    if (plan.method.kind != Method::Kind::PAIR) return left > plan.method.safeMoves;
    Board start = board;
    for (const int column : plan.line) start.drop(column);
    return pairingWinsWithin(start, plan.method, left);
}

std::optional<Plan> findPlan(const Board& board, const std::vector<int>& columns, Outcome goal,
                             int mostQuietMoves, const SearchLimits& limits) {
    return search::withGeometry(board.rules(), [&](const auto& geo) {
        return Planner(geo, goal, effortFor(board), limits).find(board, columns, mostQuietMoves);
    });
}

}  // namespace connect4
