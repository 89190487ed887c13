// Each position to learn has a *price*, in the share of games that it must bring to a plan to be
// worth knowing. The builder picks the answers with the least *cost*: the games that reach no plan,
// plus the prices. It explores the picked moves that it has only guessed at, and picks again.

#include "openings/repertoire_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <tuple>
#include <utility>

#include "openings/opening_graph.hpp"
#include "player/player.hpp"

namespace connect4::learn {
namespace {

constexpr double LOWEST_PRICE = 0.0001;
constexpr double PRICE_STEP = 1.03;
constexpr int EXPLORED_PER_ROUND = 8;

class AnswerPicker {
public:
    using Node = OpeningGraph::Node;
    using Move = OpeningGraph::Move;

    /// A position that games come to, and the likeliest way there.
    struct Visit {
        Node* node = nullptr;
        Chances chances{};
        std::vector<int> moves{};
        Move* answer = nullptr;
    };

    /// Unless `guessing`, only explored moves are picked.
    AnswerPicker(const std::vector<Visit>& starts, double price, bool guessing)
        : price_(price), guessing_(guessing), next_(starts) {
        while (!next_.empty()) {
            std::vector<Visit> visits = std::exchange(next_, {});
            sortByChance(visits);
            for (const Visit& visit : visits) answer(visit);
        }
        sortByChance(picked);
    }

    std::vector<Visit> picked;
    double shareEndingWell = 0;

private:
    static void sortByChance(std::vector<Visit>& visits) {
        std::ranges::sort(visits, {}, [](const Visit& visit) {
            // Rounded, so that a position comes before those that always follow it.
            return std::tuple(-std::lround(visit.chances.mean() * 1e6), visit.moves.size(),
                              visit.moves);
        });
    }

    /// A long win needs more positions than a short one, and a busy line more than a rare one.
    double guessedCost(const Node& node, const Move& move, double share) const {
        constexpr int WIN_WITH_A_PLAN_IN_SIGHT = 10;
        constexpr double GUESS_SCALE = 0.05;
        constexpr double MAX_SHARE_LOST = 0.6;
        const int length = movesToWin(std::max(move.score, 1), node.board.emptySquares());
        const double excess = std::max(1, length - WIN_WITH_A_PLAN_IN_SIGHT);
        return std::min(MAX_SHARE_LOST * share,
                        GUESS_SCALE * excess * excess * std::sqrt(price_ * share));
    }

    double costOf(const Node* node, const Chances& chances) const {
        if (node == nullptr || node->moves.empty()) return 0;
        double least = chances.mean();
        if (least <= price_) return least;
        for (const Move& move : node->moves) {
            least = std::min(least, price_ + costAfter(*node, move, chances));
        }
        return least;
    }

    /// Where other picks lead to a position already, only what this move adds to its cost counts.
    double costAfter(const Node& node, const Move& move, const Chances& chances,
                     const std::vector<Visit>& shared = {}) const {
        if (!move.replies) {
            return guessing_ ? guessedCost(node, move, chances.mean()) : chances.mean();
        }
        std::map<const Node*, Chances> arriving;  // mirror images arrive together
        for (const auto& reply : *move.replies) {
            arriving[reply.next] = arriving[reply.next] + chances * reply.chances;
        }
        double cost = 0;
        for (const auto& reply : *move.replies) {
            const auto arrival = arriving.extract(reply.next);
            if (!arrival) continue;
            const auto known = std::ranges::find(shared, reply.next, &Visit::node);
            const Chances before = known == shared.end() ? Chances{} : known->chances;
            cost += costOf(reply.next, before + arrival.mapped()) - costOf(reply.next, before);
        }
        return cost;
    }

    void answer(Visit visit) {
        if (visit.node->moves.empty()) shareEndingWell += visit.chances.mean();
        double least = visit.chances.mean() - price_;
        for (Move& move : visit.node->moves) {
            const double cost = costAfter(*visit.node, move, visit.chances, next_);
            if (cost >= least) continue;
            least = cost;
            visit.answer = &move;
        }
        if (visit.answer == nullptr) return;
        picked.push_back(visit);
        if (!visit.answer->replies) return;
        for (const auto& reply : *visit.answer->replies) {
            if (reply.next != nullptr) arrive(visit, reply);
        }
    }

    void arrive(const Visit& from, const OpeningGraph::Reply& reply) {
        const Chances chances = from.chances * reply.chances;
        if (const auto known = std::ranges::find(next_, reply.next, &Visit::node);
            known != next_.end()) {
            known->chances = known->chances + chances;
            return;
        }
        // The moves are kept the same way round as the node's board, which its columns refer to.
        RepertoireEntry way{from.moves};
        way.moves.insert(way.moves.end(), {from.answer->column, reply.column});
        if (way.board().grid() != reply.next->board.grid()) way = way.mirrored();
        next_.push_back({reply.next, chances, way.moves});
    }

    double price_;
    bool guessing_;
    std::vector<Visit> next_;
};

/// At the lowest price that keeps the repertoire within its size.
AnswerPicker pickAtMost(int size, const std::vector<AnswerPicker::Visit>& starts, bool guessing) {
    for (double price = LOWEST_PRICE;; price *= PRICE_STEP) {
        AnswerPicker picker(starts, price, guessing);
        if (std::ssize(picker.picked) <= size) return picker;
    }
}

RepertoireEntry entryOfVisit(const AnswerPicker::Visit& visit) {
    RepertoireEntry entry{visit.moves, visit.answer->column, outcomeOfScore(visit.answer->score)};
    for (const auto& reply : visit.answer->replies.value()) {
        const double share = (visit.chances * reply.chances).mean() / visit.chances.mean();
        if (const auto percent = static_cast<int>(std::lround(100 * share)); percent > 0) {
            entry.replies.push_back({reply.column, percent});
        }
    }
    std::ranges::sort(entry.replies, {}, [](const LikelyReply& reply) {
        return std::pair(-reply.percent, reply.column);
    });
    return entry;
}

}  // namespace

std::vector<RepertoireEntry> deriveRepertoire(const RepertoireOptions& options,
                                              const Engine& engine) {
    OpeningGraph graph(engine, options.horizon);
    std::vector<AnswerPicker::Visit> starts;
    for (const Board& board : options.starts) {
        starts.push_back({&graph.nodeFor(analysisBoard({}, board.moves())), {}, board.moves()});
        starts.back().chances.byOpponent.fill(1.0 / static_cast<double>(options.starts.size()));
    }
    for (int explored = 0, before = -1; explored > before;) {
        before = explored;
        const int most = std::min(options.mostExplored, explored + EXPLORED_PER_ROUND);
        for (const auto& visit : pickAtMost(options.mostPositions, starts, true).picked) {
            if (visit.answer->replies || explored == most) continue;
            graph.explore(*visit.node, *visit.answer);
            ++explored;
        }
        if (options.onProgress) {
            options.onProgress(explored,
                               pickAtMost(options.mostPositions, starts, false).shareEndingWell);
        }
    }
    std::vector<RepertoireEntry> entries;
    for (const auto& visit : pickAtMost(options.mostPositions, starts, false).picked) {
        entries.push_back(entryOfVisit(visit));
    }
    return entries;
}

std::string textOfRepertoire(const Repertoire& repertoire) {
    constexpr std::array RESULT_WORDS{"loss", "draw", "win"};
    std::string text = "connect4 openings 1\n";
    for (const RepertoireEntry& entry : repertoire) {
        text += fmt::format("{} {} {}", entry.name(), entry.answer + 1,
                            RESULT_WORDS.at(static_cast<int>(entry.result) + 1));
        for (const auto& [column, percent] : entry.replies) {
            text += fmt::format(" {}:{}", column + 1, percent);
        }
        text += '\n';
    }
    return text;
}

Board followRepertoire(const Repertoire& repertoire,
                       const std::function<int(const Board&)>& defence) {
    Board board = analysisBoard();
    while (const std::optional<RepertoireEntry> entry = findOpening(board, repertoire)) {
        board.drop(entry->answer);
        if (board.isOver()) break;
        board.drop(defence(board));
    }
    return board;
}

}  // namespace connect4::learn
