#include "player/search/lookahead/lookahead.hpp"

#include <algorithm>
#include <stdexcept>

#include "player/search/lookahead/alpha_beta.hpp"

namespace connect4::search {
namespace {

/// Calls `searchTo(depth)` with growing depths while it returns true. Returns false if stopped.
/// Depth 1 always finishes, because it is over before the watch is first checked.
template <class Search, class SearchTo>
bool deepen(Search& search, int lastDepth, Watch& watch, SearchTo searchTo) {
    if (lastDepth < 1) throw std::invalid_argument("the depth must be at least 1");
    try {
        bool goOn = true;
        for (int depth = 1; depth <= lastDepth && goOn; ++depth) {
            search.prepareFor(depth);
            goOn = searchTo(depth);
            watch.setDepth(depth);
        }
        return true;
    } catch (const Stopped&) {
        return false;
    }
}

template <class Geometry>
Choice lookAheadOn(const Geometry& geo, const Board& board, int lastDepth, Watch& watch) {
    AlphaBeta search(geo, watch);
    const PositionOn<Geometry> position = positionOf(geo, board);
    std::vector<int> columns = centreFirstColumns(board);
    Choice choice;
    const bool finished =
        deepen(search, std::min(lastDepth, position.empties), watch, [&](int depth) {
            // A move must be better to replace the one from the last depth. So where every move
            // loses alike, it keeps to the one that looked best before the loss came into view.
            auto best = columns.begin();
            int value =
                search.valueOfMove(position, *best, depth, -BEYOND_ANY_VALUE, BEYOND_ANY_VALUE);
            for (auto column = best + 1; column != columns.end(); ++column) {
                if (search.valueOfMove(position, *column, depth, value, value + 1) <= value) {
                    continue;
                }
                value = search.valueOfMove(position, *column, depth, value, BEYOND_ANY_VALUE);
                best = column;
            }
            std::rotate(columns.begin(), best, best + 1);
            choice = {columns.front(), verdictOfValue(value, depth, position.empties)};
            return !choice.verdict.score;
        });
    choice.cutShort = !finished;
    return choice;
}

template <class Geometry>
Analysis estimateOn(const Geometry& geo, const Board& board, int lastDepth, Watch& watch) {
    AlphaBeta search(geo, watch);
    const PositionOn<Geometry> position = positionOf(geo, board);
    Analysis finished(geo.columns);
    deepen(search, std::min(lastDepth, position.empties), watch, [&](int depth) {
        Analysis analysis = finished;
        bool anyOpen = false;
        for (const int column : board.legalColumns()) {
            std::optional<Verdict>& verdict = analysis[column];
            if (verdict && verdict->score) continue;
            const int value =
                search.valueOfMove(position, column, depth, -BEYOND_ANY_VALUE, BEYOND_ANY_VALUE);
            verdict = verdictOfValue(value, depth, position.empties);
            anyOpen = true;
        }
        finished = std::move(analysis);
        return anyOpen;
    });
    return finished;
}

}  // namespace

Choice lookAhead(const Board& board, int depth, Watch& watch) {
    return withGeometry(board.rules(),
                        [&](const auto& geo) { return lookAheadOn(geo, board, depth, watch); });
}

Analysis estimateColumns(const Board& board, int depth, bool seeDiagonals, Watch& watch) {
    const Rules& real = board.rules();
    const Rules seen(real.columns(), real.rows(), real.toConnect(),
                     real.diagonals() && seeDiagonals);
    Analysis analysis =
        withGeometry(seen, [&](const auto& geo) { return estimateOn(geo, board, depth, watch); });
    for (std::optional<Verdict>& verdict : analysis) {
        if (verdict && seen != real) verdict = {std::nullopt, verdict->merit(), verdict->depth};
    }
    return analysis;
}

}  // namespace connect4::search
