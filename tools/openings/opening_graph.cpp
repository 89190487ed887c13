#include "openings/opening_graph.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "features/learn/course.hpp"
#include "features/learn/puzzle.hpp"
#include "features/learn/repertoire.hpp"
#include "player/search/levels.hpp"
#include "player/search/threats.hpp"

namespace connect4::learn {

double Chances::mean() const {
    const double ofLevels =
        std::accumulate(byOpponent.begin(), byOpponent.end() - 1, 0.0) / STRONG_LEVELS.size();
    return std::lerp(ofLevels, byOpponent.back(), SHARE_OF_OTHER_DEFENCES);
}

Chances Chances::operator+(const Chances& other) const {
    Chances sum;
    std::ranges::transform(byOpponent, other.byOpponent, sum.byOpponent.begin(), std::plus{});
    return sum;
}

Chances Chances::operator*(const Chances& other) const {
    Chances product;
    std::ranges::transform(byOpponent, other.byOpponent, product.byOpponent.begin(),
                           std::multiplies{});
    return product;
}

OpeningGraph::OpeningGraph(Engine engine, int horizon)
    : engine_(std::move(engine)), horizon_(horizon) {}

OpeningGraph::Node& OpeningGraph::nodeFor(const Board& board) {
    const auto [place, isNew] = nodes_.try_emplace(shapeOf(board), Node{board});
    if (isNew && board.discCount() < horizon_) place->second.moves = soundMoves(board);
    return place->second;
}

std::vector<OpeningGraph::Move> OpeningGraph::soundMoves(const Board& board) const {
    const Outcome result = outcomeOfScore(engine_.solveWeakly(board).value());
    const bool lost = result == Outcome::LOSS;
    if (!lost && explainResult(board, result, engine_)) return {};
    std::vector<Move> moves;
    std::set<std::string> shapes;
    for (const int column : lost ? stubbornMoves(board, 0, engine_) : centreFirstColumns(board)) {
        const Board next = board.after(column);
        if (outcomeOfMove(board, column, engine_) == result && !next.isOver() &&
            shapes.insert(shapeOf(next)).second) {
            moves.push_back({column, -engine_.solve(next).value()});
        }
    }
    return moves;
}

void OpeningGraph::explore(const Node& node, Move& move) {
    const Board board = node.board.after(move.column);
    std::map<int, Chances> chances;
    std::vector<int> seeds(SEEDS_SAMPLED);
    std::iota(seeds.begin(), seeds.end(), 0);
    for (std::size_t level = 0; level < STRONG_LEVELS.size(); ++level) {
        for (const int column : sampleLevel(STRONG_LEVELS[level], seeds, board, engine_)) {
            chances[column].byOpponent[level] += 1.0 / SEEDS_SAMPLED;
        }
    }
    const std::vector<int> others =
        board.discCount() == 1 ? board.legalColumns() : defencesOnRung(board, engine_);
    for (const int column : others)
        chances[column].byOpponent.back() = 1.0 / static_cast<double>(others.size());
    std::vector<Reply> replies;
    for (const auto& [column, chance] : chances) {
        const Board next = board.after(column);
        replies.push_back({column, chance, next.isOver() ? nullptr : &nodeFor(next)});
    }
    move.replies = std::move(replies);
}

}  // namespace connect4::learn
