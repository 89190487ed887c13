// The solver's search: negamax with a null window. Each of the proof_*.cpp files compiles it for
// one instruction set.
//
// Each call goes one ply deeper, which is one disc by one side. It keeps no principal variation,
// the line of best play, since a null window only proves bounds. Engine::bestLine finds that line
// afterwards, by asking which move keeps the score.
#pragma once

#include "player/search/score.hpp"
#include "player/search/solver/children.hpp"
#include "player/search/solver/proof.hpp"

CONNECT4_BEGIN_PATH_CODE
namespace connect4::search::inline CONNECT4_PATH {

/// The move-ordering network's guess at what a move scores, in its points, once any forced moves
/// have been played out. It never bounds a score. The evaluator must be set to the node.
template <class Geometry, class Bits>
[[gnu::noinline]] int guessScore(const Geometry& geo, Evaluator& evaluator, const Node<Bits>& node,
                                 Bits move) {
    if (node.position.empties <= 2) return 0;
    const MoveEffects<Bits> effects = effectsOf(geo, node.position, move);
    if (effects.replies == 0) return pointsOfScore(winScore(node.position.empties - 2));

    const int column = columnOf(geo, move);
    evaluator.drop(column);
    const int reply =
        withoutLowestBit(effects.replies) != 0
            ? evaluator.value()
            : guessScore(geo, evaluator, node.child(move, effects.threats, effects.replies),
                         effects.replies);
    evaluator.undo(column);
    return -reply;
}

/// Every function here that takes a `goal` and returns an int keeps the contract of prove().
template <class Lanes, class Geometry>
class ProofSearch {
public:
    using Bits = Geometry::Bits;

    ProofSearch(Prover<Geometry>& prover, int rootEmpties, int goal)
        : geo_(prover.geo),
          prover_(prover),
          bookEmpties_(prover.book != nullptr ? prover.book->minEmpties() : INT32_MAX),
          mirrorEmpties_(geo_.columns * geo_.rows - MAX_DISCS_TO_MIRROR),
          earlyEmpties_(minEarlyEmpties(goal)),
          tierShift_(Tables<Geometry>::shiftFor(rootEmpties)) {}

    /// For a node that its parent has not looked up.
    int lookUpOrSearch(const Node<Bits>& node, int goal) {
        if (withoutLowestBit(node.moves) == 0 || !isInTable(node.position.empties, goal)) {
            return search(node, 0, goal);
        }
        const Bits hash = hashOf(node.position);
        const ScoreBounds known = lookUp(node.position, hash);
        if (known.lower >= goal) return known.lower;
        if (known.upper < goal) return known.upper;
        return search(node, hash, goal);
    }

private:
    /// Later than this, searching again is cheaper than remembering.
    static constexpr int MIN_EMPTIES_IN_TABLE = 8;
    /// So near the horizon, searching is cheaper than rating the moves or trying a pairing, too.
    static constexpr int SHALLOW = 5;
    /// Later positions seldom meet their mirror images, which are costly to work out.
    static constexpr int MAX_DISCS_TO_MIRROR = 18;

    static bool isInTable(int empties, int goal) {
        return empties >= MIN_EMPTIES_IN_TABLE && horizonOf(empties, goal) > SHALLOW;
    }

    [[gnu::flatten, gnu::noinline]] int search(const Node<Bits>& node, Bits hash, int goal) {
        countNode();
        const int empties = node.position.empties;
        // Neither side wins with its next disc, which bounds the score.
        if (empties <= 2) return 0;
        if (winScore(empties - 2) < goal) return winScore(empties - 2);
        if (-winScore(empties - 3) >= goal) return -winScore(empties - 3);
        if (horizonOf(empties, goal) <= SHALLOW) return searchShallow(node, goal);
        if (withoutLowestBit(node.moves) == 0) return searchOnlyMove(node, goal);

        const std::uint64_t nodesBefore = prover_.nodes;
        const int bound = searchMoves(node, goal);
        if (isInTable(empties, goal)) {
            tableFor(node.position)
                .store(hash, ScoreBounds::of(bound, goal), prover_.nodes - nodesBefore);
        }
        return bound;
    }

    int searchShallow(const Node<Bits>& node, int goal) {
        const int empties = node.position.empties;
        if (winScore(empties - 4) < goal) {
            return winScore(hasUnanswerableMove<Lanes>(geo_, node) ? empties - 2 : empties - 4);
        }
        int best = NO_BOUND;
        for (Bits moves = node.moves; moves != 0 && best < goal; moves = withoutLowestBit(moves)) {
            const MoveEffects<Bits> effects = effectsOf(geo_, node.position, lowestBit(moves));
            if (effects.replies == 0) return winScore(empties - 2);
            const Node<Bits> child = node.child(effects.move, effects.threats, effects.replies);
            best = std::max(best, -search(child, 0, 1 - goal));
        }
        return best;
    }

    int searchOnlyMove(const Node<Bits>& node, int goal) {
        const PositionOn<Geometry> next = node.position.after(node.moves);
        tableFor(next).prefetch(keyOf(geo_, next) * tableFor(next).multiplier());
        const MoveEffects<Bits> effects = effectsOf(geo_, node.position, node.moves);
        if (effects.replies == 0) return winScore(node.position.empties - 2);
        const auto paired = pairingAfter<PortableLanes<Bits>>(geo_, node, effects, goal);
        if (paired >= goal) return static_cast<int>(paired);
        const Node<Bits> child = node.child(node.moves, effects.threats, effects.replies);
        return -(isEarly(child) ? searchEarly(child, node.moves, 1 - goal)
                                : lookUpOrSearch(child, 1 - goal));
    }

    /// Tries the ways to settle a node from the cheapest to the costliest.
    int searchMoves(const Node<Bits>& node, int goal) {
        const int empties = node.position.empties;
        Children<Bits> children;
        MoveBatch<Lanes, Geometry> moves(geo_, node, children);
        if (moves.list(distinctMoves(node), tableFor(node.position.after(0)))) {
            return winScore(empties - 2);
        }

        int best = moves.bestPairing(goal);
        if (best >= goal) return best;
        if (isInTable(empties - 1, 1 - goal)) best = lookUpChildren(node, goal, children);
        if (best >= goal || children.open == 0) return best;

        moves.rate(*prover_.weights, goal);
        if (isEarly(node)) return searchChildrenOfEarly(node, goal, children, best);
        while (best < goal && children.open != 0) {
            const int slot = children.takeBest();
            const Node<Bits> child = childOf(node, children, slot);
            best = std::max(best, -search(child, children.hashes[slot], 1 - goal));
        }
        return best;
    }

    /// A symmetric position needs only the left half of its moves.
    Bits distinctMoves(const Node<Bits>& node) const {
        if (node.position.empties < mirrorEmpties_) [[likely]] {
            return node.moves;
        }
        const Bits key = keyOf(geo_, node.position);
        const Bits leftHalf = bitOf(geo_, {(geo_.columns + 1) / 2, 0}) - 1;
        return key == mirrorImage(geo_, key) ? node.moves & leftHalf : node.moves;
    }

    /// Drops the moves that the table shows to miss the goal. Returns the best bound it holds.
    int lookUpChildren(const Node<Bits>& node, int goal, Children<Bits>& children) {
        if (node.position.empties > mirrorEmpties_) [[unlikely]] {
            forEachSlot(children.open, [&](int slot) {
                const PositionOn<Geometry> next = node.position.after(children.moves[slot]);
                children.hashes.values[slot] = hashOf(next);
                tableFor(next).prefetch(children.hashes[slot]);
            });
        }
        int best = NO_BOUND;
        forEachSlot(children.open & children.branching, [&](int slot) {
            const ScoreBounds known =
                lookUp(node.position.after(children.moves[slot]), children.hashes[slot]);
            const bool fallsShort = -known.lower < goal;
            children.open ^= static_cast<SlotSet>(fallsShort) << slot;
            best = std::max(best, fallsShort ? -known.lower : -known.upper);
        });
        return best;
    }

    /// Whether its subtree is large enough to be worth the network, other threads and the log.
    bool isEarly(const Node<Bits>& node) const { return node.position.empties >= earlyEmpties_; }

    [[gnu::noinline]] int searchChildrenOfEarly(const Node<Bits>& node, int goal,
                                                Children<Bits>& children, int best) {
        if (prover_.guide && withoutLowestBit(children.open) != 0) addGuesses(node, children);
        std::array<int, Rules::MAX_COLUMNS> slots{};
        MoveQueue queue(prover_.team);
        for (int place = 0; children.open != 0; ++place) {
            slots[place] = children.takeBest();
            queue.add(children.hashes[slots[place]]);
        }
        for (int place = 0; best < goal && (place = queue.next()) != MoveQueue::NONE;) {
            const int slot = slots[place];
            const Node<Bits> child = childOf(node, children, slot);
            best = std::max(best, -searchEarly(child, children.moves[slot], 1 - goal));
        }
        return best;
    }

    /// The earlier the node, the more the guess counts beside the weights' rating.
    void addGuesses(const Node<Bits>& node, Children<Bits>& children) {
        const int percent = 120 + 12 * (node.position.empties - earlyEmpties_);
        forEachSlot(children.open, [&](int slot) {
            const int guess = guessScore(geo_, *prover_.guide, node, children.moves[slot]);
            children.raise(slot, guess * percent / 100);
        });
    }

    /// For the node that `move` has led to from an early one.
    [[gnu::noinline]] int searchEarly(const Node<Bits>& node, Bits move, int goal) {
        const SolveLog* log = prover_.log;
        const Bits key = log != nullptr ? symmetricKeyOf(geo_, node.position) : 0;
        if (log != nullptr) {
            const auto found = log->earlier->find(key);
            const ScoreBounds known = found != log->earlier->end() ? found->second : ScoreBounds{};
            if (known.lower >= goal) return known.lower;
            if (known.upper < goal) return known.upper;
        }
        const bool guided = prover_.guide && isEarly(node);
        const std::uint64_t nodesBefore = prover_.nodes;
        if (guided) prover_.guide->drop(columnOf(geo_, move));
        const int bound = lookUpOrSearch(node, goal);
        if (guided) prover_.guide->undo(columnOf(geo_, move));
        if (log != nullptr && prover_.nodes - nodesBefore >= log->minNodesToReport) {
            log->onProven(key, ScoreBounds::of(bound, goal));
        }
        return bound;
    }

    static Node<Bits> childOf(const Node<Bits>& node, const Children<Bits>& children, int slot) {
        return node.child(children.moves[slot], children.threats[slot], children.replies[slot]);
    }

    auto& tableFor(const PositionOn<Geometry>& position) {
        return prover_.tables->forEmpties(position.empties - tierShift_);
    }

    Bits hashOf(const PositionOn<Geometry>& position) {
        const Bits key = position.empties >= mirrorEmpties_ ? symmetricKeyOf(geo_, position)
                                                            : keyOf(geo_, position);
        return key * tableFor(position).multiplier();
    }

    ScoreBounds lookUp(const PositionOn<Geometry>& position, Bits hash) {
        if constexpr (std::is_same_v<Geometry, StandardGeometry>) {
            if (position.empties >= bookEmpties_) [[unlikely]] {
                if (const auto score = prover_.book->find(position)) return {*score, *score};
            }
        }
        return tableFor(position).probe(hash);
    }

    void countNode() {
        if (++prover_.nodes % Watch::NODES_PER_CHECK != 0) [[likely]] {
            return;
        }
        checkLimits();
    }

    [[gnu::noinline]] void checkLimits() {
        prover_.watch.check(Watch::NODES_PER_CHECK);
        prover_.supply.advance(prover_.tables, prover_.nodes);
        if (prover_.team != nullptr && prover_.team->finished()) throw Stopped{};
    }

    Geometry geo_;
    Prover<Geometry>& prover_;
    int bookEmpties_;
    int mirrorEmpties_;
    int earlyEmpties_;
    int tierShift_;
};

template <class Lanes, class Geometry>
[[gnu::flatten]] int searchFromRoot(Prover<Geometry>& prover, const PositionOn<Geometry>& position,
                                    int goal) {
    const Geometry& geo = prover.geo;
    const auto opponentThreats = threatsOf(geo, position.opponent(), position.occupied);
    const Node<typename Geometry::Bits> root{
        position, threatsOf(geo, position.mover, position.occupied), opponentThreats,
        safeMoves(geo, position.occupied, opponentThreats)};
    return ProofSearch<Lanes, Geometry>(prover, position.empties, goal).lookUpOrSearch(root, goal);
}

}  // namespace connect4::search::inline CONNECT4_PATH
CONNECT4_END_PATH_CODE

namespace connect4::search {

/// The entry point of the path code. `Lanes` gives it a name that no other path has.
template <class Lanes, class Geometry>
int prove(Prover<Geometry>& prover, const PositionOn<Geometry>& position, int goal) {
    return searchFromRoot<Lanes>(prover, position, goal);
}

}  // namespace connect4::search
