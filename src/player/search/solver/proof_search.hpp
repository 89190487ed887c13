// The solver's search: negamax with a null window. Each of the proof_*.cpp files compiles it for
// one instruction set.
//
// Each call goes one ply deeper, which is one disc by one side. It keeps no principal variation,
// the line of best play, since a null window only proves bounds. Engine::bestLine finds that line
// afterwards, by asking which move keeps the score.
#pragma once

#include "player/search/score.hpp"
#include "player/search/solver/children.hpp"
#include "player/search/solver/move_order.hpp"
#include "player/search/solver/pairing.hpp"
#include "player/search/solver/proof.hpp"

CONNECT4_BEGIN_PATH_CODE
namespace connect4::search::inline CONNECT4_PATH {

/// Every function here that takes a `goal` and returns an int keeps the contract of prove().
template <class Lanes, class Geometry>
class ProofSearch {
public:
    using Bits = Geometry::Bits;
    using Word = Lanes::Word;
    using Number = Lanes::Number;

    explicit ProofSearch(Prover<Geometry>& prover)
        : geo_(prover.geo),
          prover_(prover),
          bookEmpties_(prover.book != nullptr ? prover.book->leastEmpties() : INT32_MAX) {
        for (int rank = 0; rank < geo_.columns; ++rank) {
            const int column = centreFirst(geo_.columns, rank);
            columns_.values[rank] = columnMask(geo_, column);
            mirroredColumns_.values[rank] = columnMask(geo_, geo_.columns - 1 - column);
            tieBreaks_.values[rank] = Children<Bits>::LAST_RANK - rank;
            if (2 * column < geo_.columns) leftHalf_ |= columnMask(geo_, column);
        }
    }

    /// For a node that its parent has not looked up.
    int lookUpOrSearch(const Node<Bits>& node, int goal) {
        if (withoutLowestBit(node.moves) == 0 || node.position.empties < LEAST_EMPTIES_IN_TABLE) {
            return search(node, 0, goal);
        }
        const Bits hash =
            symmetricKeyOf(geo_, node.position) * tableFor(node.position).multiplier();
        const Bounds known = lookUp(node.position, hash);
        if (known.lower >= goal) return known.lower;
        if (known.upper < goal) return known.upper;
        return search(node, hash, goal);
    }

private:
    /// Later than this, searching again is cheaper than remembering.
    static constexpr int LEAST_EMPTIES_IN_TABLE = 8;
    /// Later than this, sharing the work is dearer than doing it twice.
    static constexpr int LEAST_EMPTIES_TO_SHARE = 20;

    [[gnu::flatten, gnu::noinline]] int search(const Node<Bits>& node, Bits hash, int goal) {
        countNode();
        const int empties = node.position.empties;
        // Neither side wins with its next disc, which bounds the score.
        if (empties <= 2) return 0;
        if (winScore(empties - 2) < goal) return winScore(empties - 2);
        if (-winScore(empties - 3) >= goal) return -winScore(empties - 3);
        if (withoutLowestBit(node.moves) == 0) return searchOnlyMove(node, goal);

        const std::uint64_t nodesBefore = prover_.nodes;
        const int bound = searchMoves(node, goal);
        if (empties >= LEAST_EMPTIES_IN_TABLE) {
            const Bounds proven = bound >= goal ? Bounds{.lower = bound} : Bounds{.upper = bound};
            tableFor(node.position).store(hash, proven, prover_.nodes - nodesBefore);
        }
        return bound;
    }

    int searchOnlyMove(const Node<Bits>& node, int goal) {
        const MoveEffects<Bits> effects = effectsOf(geo_, node.position, node.moves);
        if (effects.replies == 0) return winScore(node.position.empties - 2);
        const auto paired = pairingAfter<PortableLanes<Bits>>(node, effects, goal);
        if (paired >= goal) return static_cast<int>(paired);
        return -lookUpOrSearch(node.child(node.moves, effects.threats, effects.replies), 1 - goal);
    }

    /// Tries the ways to settle a node from the cheapest to the dearest.
    int searchMoves(const Node<Bits>& node, int goal) {
        const int empties = node.position.empties;
        Children<Bits> children;
        const Bits moves = hashChildren(node, children);

        if (findReplies(node, moves, children)) return winScore(empties - 2);
        if (winScore(empties - 4) < goal) return winScore(empties - 4);

        int best = pairAndRate(node, moves, goal, children);
        if (best >= goal) return best;

        if (empties > LEAST_EMPTIES_IN_TABLE) best = lookUpChildren(node, goal, children);
        if (prover_.team != nullptr && empties > LEAST_EMPTIES_TO_SHARE) {
            return searchChildrenTogether(node, goal, children, best);
        }
        while (best < goal && children.open != 0) {
            const int rank = children.takeBest();
            const Node<Bits> child = childOf(node, children, rank);
            best = std::max(best, -search(child, children.hashes[rank], 1 - goal));
        }
        return best;
    }

    /// Calls `visit(firstRank, move)` with one move, or none, in each lane.
    template <class Visit>
    void forEachWord(Bits moves, Visit visit) const {
#pragma GCC unroll 2
        for (int rank = 0; rank < geo_.columns; rank += Lanes::WIDTH) {
            const Word move = columns_.template load<Word>(rank) & moves;
            if (Lanes::WIDTH >= geo_.columns || Lanes::nonZero(move) != 0) visit(rank, move);
        }
    }

    /// Starts fetching the children's table entries, so that they arrive while the rest is worked
    /// out. Returns the moves to try: a symmetric position needs only half of them.
    Bits hashChildren(const Node<Bits>& node, Children<Bits>& children) {
        const PositionOn<Geometry> passed = node.position.after(0);
        const Bits key = keyOf(geo_, passed);  // adding a move to this gives its child's key
        const Bits mirroredKey = mirrorImage(geo_, key);
        const Bits moves = key == mirroredKey ? node.moves & leftHalf_ : node.moves;
        const Bits mirroredMoves = mirrorImage(geo_, moves);
        const auto& table = tableFor(passed);
        forEachWord(moves, [&](int rank, Word move) {
            const Word plain = move + key;
            const Word mirrored =
                (mirroredColumns_.template load<Word>(rank) & mirroredMoves) + mirroredKey;
            children.hashes.store(rank, (plain < mirrored ? plain : mirrored) * table.multiplier());
            children.open |= Lanes::nonZero(move) << rank;
        });
        if (passed.empties >= LEAST_EMPTIES_IN_TABLE) {
            forEachRank(children.open, [&](int rank) { table.prefetch(children.hashes[rank]); });
        }
        return moves;
    }

    /// Returns whether some move leaves the opponent no safe reply.
    bool findReplies(const Node<Bits>& node, Bits moves, Children<Bits>& children) const {
        RankSet answerable = 0;
        forEachWord(moves, [&](int rank, Word move) {
            const MoveEffects<Word> effects = effectsOf(geo_, node.position, move);
            children.threats.store(rank, effects.threats);
            children.replies.store(rank, effects.replies);
            answerable |= Lanes::nonZero(effects.replies) << rank;
            children.branching |= Lanes::nonZero(withoutLowestBit(effects.replies)) << rank;
        });
        return (children.open & ~answerable) != 0;
    }

    template <class AnyLanes>
    AnyLanes::Number pairingAfter(const Node<Bits>& node,
                                  const MoveEffects<typename AnyLanes::Word>& effects,
                                  int goal) const {
        const int empties = node.position.empties - 1;
        const bool needsSpare = empties % 2 != 0 && goal <= 0;
        const Bits spare = needsSpare ? longestColumn(geo_, node.position.occupied,
                                                      node.opponentThreats & geo_.lateRows)
                                      : 0;
        return pairingBound<AnyLanes>(geo_, effects.discs, effects.occupied, effects.threats,
                                      empties, goal, spare);
    }

    /// Returns a pairing bound that meets the goal, or else NO_BOUND with every move rated.
    int pairAndRate(const Node<Bits>& node, Bits moves, int goal, Children<Bits>& children) const {
        const MoveRating<Lanes, Geometry> rating(geo_, node, *prover_.weights, goal);
        int best = NO_BOUND;
        forEachWord(moves, [&](int rank, Word move) {
            const MoveEffects<Word> effects{move, move | node.position.mover,
                                            move | node.position.occupied,
                                            children.threats.template load<Word>(rank),
                                            children.replies.template load<Word>(rank)};
            const Number paired = pairingAfter<Lanes>(node, effects, goal);
            if (const RankSet enough = Lanes::atLeast(paired, goal) & children.open >> rank) {
                PerColumn<std::int64_t> bounds;
                bounds.store(0, paired);
                forEachRank(enough,
                            [&](int i) { best = std::max(best, static_cast<int>(bounds[i])); });
            }
            if (best >= goal) return;
            const Number rated = rating.of(effects) << Children<Bits>::RANK_BITS;
            children.priorities.store(rank, rated | tieBreaks_.template load<Number>(rank));
        });
        return best;
    }

    /// Closes the moves that the table shows to fall short. Returns the best bound it holds.
    int lookUpChildren(const Node<Bits>& node, int goal, Children<Bits>& children) {
        int best = NO_BOUND;
        forEachRank(children.open & children.branching, [&](int rank) {
            const Bounds known =
                lookUp(node.position.after(node.moves & columns_[rank]), children.hashes[rank]);
            const bool fallsShort = -known.lower < goal;
            children.open ^= static_cast<RankSet>(fallsShort) << rank;
            best = std::max(best, fallsShort ? -known.lower : -known.upper);
        });
        return best;
    }

    /// After the first move, puts off those that another thread is busy with.
    int searchChildrenTogether(const Node<Bits>& node, int goal, Children<Bits>& children,
                               int best) {
        Team& team = *prover_.team;
        RankSet putOff = 0;
        for (bool mayPutOff = false, firstRound = true; best < goal && children.open != 0;) {
            const int rank = children.takeBest();
            const Bits hash = children.hashes[rank];
            if (mayPutOff && team.isBusy(hash)) {
                putOff |= 1U << rank;
            } else {
                team.setBusy(hash, true);
                best = std::max(best, -lookUpOrSearch(childOf(node, children, rank), 1 - goal));
                team.setBusy(hash, false);
            }
            if (firstRound && children.open == 0) {
                children.open = putOff;
                firstRound = false;
            }
            mayPutOff = firstRound;
        }
        return best;
    }

    Node<Bits> childOf(const Node<Bits>& node, const Children<Bits>& children, int rank) const {
        return node.child(node.moves & columns_[rank], children.threats[rank],
                          children.replies[rank]);
    }

    auto& tableFor(const PositionOn<Geometry>& position) {
        return prover_.tables->forEmpties(position.empties);
    }

    Bounds lookUp(const PositionOn<Geometry>& position, Bits hash) {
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
        checkIn();
    }

    [[gnu::noinline]] void checkIn() {
        prover_.watch.check(Watch::NODES_PER_CHECK);
        prover_.supply.advance(prover_.tables);
        if (prover_.team != nullptr && prover_.team->finished()) throw Stopped{};
    }

    PerColumn<Bits> columns_{};
    PerColumn<Bits> mirroredColumns_{};
    PerColumn<std::int64_t> tieBreaks_{};
    Bits leftHalf_ = 0;
    Geometry geo_;
    Prover<Geometry>& prover_;
    int bookEmpties_;
};

template <class Lanes, class Geometry>
[[gnu::flatten]] int searchFromRoot(Prover<Geometry>& prover, const PositionOn<Geometry>& position,
                                    int goal) {
    const Geometry& geo = prover.geo;
    const auto opponentThreats = threatsOf(geo, position.opponent(), position.occupied);
    const Node<typename Geometry::Bits> root{
        position, threatsOf(geo, position.mover, position.occupied), opponentThreats,
        safeMoves(geo, position.occupied, opponentThreats)};
    return ProofSearch<Lanes, Geometry>(prover).lookUpOrSearch(root, goal);
}

}  // namespace connect4::search::inline CONNECT4_PATH
CONNECT4_END_PATH_CODE

namespace connect4::search {

/// The way in to the path code. `Lanes` gives it a name that no other path has.
template <class Lanes, class Geometry>
int prove(Prover<Geometry>& prover, const PositionOn<Geometry>& position, int goal) {
    return searchFromRoot<Lanes>(prover, position, goal);
}

}  // namespace connect4::search
