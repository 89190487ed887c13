#include "strategy/diagram_search.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace connect4::strategy {
namespace {

using search::lowestBit;
using search::withoutLowestBit;

constexpr search::StandardGeometry GEOMETRY;
constexpr std::size_t MAX_DEFENCES = 400;

/// One of the squares, chosen by the low 16 bits of `chance`.
Squares oneOf(Squares squares, std::uint64_t chance) {
    for (auto skip = (chance & 0xFFFF) * std::popcount(squares) >> 16; skip > 0; --skip) {
        squares = withoutLowestBit(squares);
    }
    return lowestBit(squares);
}

}  // namespace

/// A position with both sides' threats.
struct DiagramSearch::Turn {
    Squares red;
    Squares occupied;
    Squares redThreats;
    Squares blackThreats;

    static Turn of(const Position& position) {
        return {position.mover, position.occupied,
                threatsOf(GEOMETRY, position.mover, position.occupied),
                threatsOf(GEOMETRY, position.opponent(), position.occupied)};
    }

    Turn afterRed(Squares move) const {
        return {red | move, occupied | move, threatsOf(GEOMETRY, red | move, occupied | move),
                blackThreats & ~move};
    }

    Turn afterBlack(Squares move) const {
        return {red, occupied | move, redThreats & ~move,
                threatsOf(GEOMETRY, (red ^ occupied) | move, occupied | move)};
    }

    Squares playable() const { return playableSquares(GEOMETRY, occupied); }
    Squares safeForBlack() const { return safeMoves(GEOMETRY, occupied, redThreats); }

    /// With Black to move: whether Black wins at once, or fills the board.
    bool blackEscapes() const {
        return (playable() & blackThreats) != 0 ||
               withoutLowestBit(search::StandardGeometry::board ^ occupied) == 0;
    }

    Squares movesOf(const Diagram& diagram) const {
        return diagram.choose(occupied, redThreats, blackThreats).squares;
    }
};

/// A turn in which the diagram chose Red's move.
struct DiagramSearch::Decision {
    Turn turn;
    Squares moves;
    int depth;
};

[[gnu::flatten]] bool DiagramSearch::walk(const Diagram& diagram, const Turn& turn, int depth,
                                          Defence& defence) {
    if (++work_ > walkEnd_) return true;
    const Squares moves = turn.movesOf(diagram);
    for (Squares rest = moves; rest != 0; rest = withoutLowestBit(rest)) {
        const Squares move = lowestBit(rest);
        const Squares key = turn.red + turn.occupied + 2 * move;
        Squares& seen = seen_[search::scrambled(key) >> 48];
        if (seen == (key | walkMark_)) continue;
        seen = key | walkMark_;

        const Turn next = turn.afterRed(move);
        bool holds = next.blackEscapes();
        if (holds) defence.length = depth;
        std::uint64_t chance = search::scrambled(key ^ walkSalt_);
        for (Squares replies = next.safeForBlack(); replies != 0 && !holds; chance <<= 7) {
            const Squares reply = oneOf(replies, chance >> 48);
            replies ^= reply;
            holds = !walk(diagram, next.afterBlack(reply), depth + 1, defence);
            if (holds) defence.squares[depth] = std::countr_zero(reply);
        }
        if (!holds) continue;
        if (rest != moves) defence.ties |= 1U << depth;
        return false;
    }
    return true;
}

std::optional<Defence> DiagramSearch::findDefence(const Diagram& diagram, const Position& position,
                                                  std::uint64_t maxWork) {
    walkEnd_ = work_ + maxWork;
    walkMark_ += Squares{1} << 56;
    if (walkMark_ == 0) std::ranges::fill(seen_, 0);
    walkSalt_ = dice_.next();
    Defence defence;
    if (walk(diagram, Turn::of(position), 0, defence)) return std::nullopt;
    return defence;
}

[[gnu::flatten]] bool DiagramSearch::beats(const Diagram& diagram, Turn turn,
                                           const Defence& defence, int depth,
                                           std::vector<Decision>* decisions) {
    for (int first = 0;; ++depth) {
        ++work_;
        const Squares moves = turn.movesOf(diagram);
        if (decisions != nullptr && (turn.playable() & turn.blackThreats) == 0) {
            decisions->push_back({turn, moves, depth});
        }
        turn = turn.afterRed((defence.ties >> depth & 1) != 0 ? std::bit_floor(moves)
                                                              : lowestBit(moves));
        if (turn.blackEscapes()) return false;
        const Squares safe = turn.safeForBlack();
        if (safe == 0) return true;

        while (first < defence.length && (turn.occupied >> defence.squares[first] & 1) != 0)
            ++first;
        Squares reply = 0;
        for (int i = first; i < defence.length && reply == 0; ++i) {
            reply = safe & Squares{1} << defence.squares[i];
        }
        if (reply == 0) reply = oneOf(safe, search::scrambled(turn.occupied + defence.ties) >> 48);
        turn = turn.afterBlack(reply);
    }
}

bool DiagramSearch::proves(const Diagram& diagram, const Target& target) {
    const auto defence = findDefence(target.facing(diagram), target.challenge->position);
    std::vector<Defence>& defences = target.challenge->defences;
    if (defence) defences.insert(defences.begin(), *defence);
    if (defences.size() > MAX_DEFENCES) defences.pop_back();
    return !defence;
}

int DiagramSearch::failures(const Diagram& diagram, const Target& target, int enough) {
    const Diagram facing = target.facing(diagram);
    const Turn start = Turn::of(target.challenge->position);
    int count = 0;
    for (const Defence& defence : target.challenge->defences) {
        if (!beats(facing, start, defence) && ++count > enough) break;
    }
    return count;
}

double DiagramSearch::failureRate(const Diagram& diagram, const Position& position) {
    constexpr int GAMES = 500;
    int failed = 0;
    for (int game = 0; game < GAMES; ++game) {
        const Defence random{.ties = static_cast<std::uint32_t>(dice_.next())};
        failed += beats(diagram, Turn::of(position), random) ? 0 : 1;
    }
    return static_cast<double>(failed) / GAMES;
}

void DiagramSearch::prune(Diagram& diagram, const std::vector<Target>& targets, double effort) {
    while (diagram.marked() != 0) {
        // The mark that is missed least goes, and the others may change to make up for it.
        std::pair best{INT32_MAX, diagram};
        for (Squares untried = diagram.marked(); untried != 0;) {
            const Squares square = oneOf(untried, dice_.next());
            untried ^= square;
            Diagram simpler = diagram;
            simpler.mark(square, Diagram::NO_MARK);
            int held = 0;
            for (const Target& target : targets) held += failures(simpler, target, best.first);
            if (held < best.first) best = {held, simpler};
        }
        if (!improve(best.second, targets, effort, diagram.markCount() - 1)) return;
        diagram = best.second;
    }
}

/// A defence in an annealing.
struct DiagramSearch::Trial {
    Defence defence;
    const Target* target;
    /// The last step at which it held against any diagram.
    int lastUseful;
    /// How its game against the present diagram goes.
    bool holds = false;
    std::vector<Decision> decisions{};
};

class DiagramSearch::Annealing {
public:
    Annealing(DiagramSearch& search, Diagram& diagram, const std::vector<Target>& targets,
              int maxMarks)
        : search_(search),
          dice_(search.dice_),
          diagram_(diagram),
          targets_(targets),
          maxMarks_(maxMarks) {
        for (const Target& target : targets) unproven_.push_back(&target);
        // Each target gives its most useful defences first.
        for (std::size_t rank = 0; rank < MAX_DEFENCES && trials_.size() < capacity(); ++rank) {
            for (const Target& target : targets) {
                if (rank >= target.challenge->defences.size()) continue;
                trials_.push_back(
                    trialOf(target.challenge->defences[rank], target, -static_cast<int>(rank)));
                holding_ += trials_.back().holds ? 1 : 0;
            }
        }
    }

    bool run(double effort) {
        for (const double end = search_.work() + effort; search_.work() < end; ++step_) {
            if (holding_ == 0 && !findAnyDefence()) return true;
            if (step_ % STEPS_PER_NEW_DEFENCE == 0) addDefence(*anyHolding().target, BRIEF_WALK);
            if (const std::optional<Change> change = changeThatBeats(anyHolding())) judge(*change);
        }
        return false;
    }

    /// Hands the defences back to their challenges, the most useful first.
    void keepDefences() {
        std::ranges::sort(trials_, std::greater{}, &Trial::lastUseful);
        for (const Target& target : targets_) {
            std::vector<Defence> kept;
            for (const Trial& trial : trials_) {
                if (trial.target == &target && kept.size() < MAX_DEFENCES)
                    kept.push_back(trial.defence);
            }
            target.challenge->defences = std::move(kept);
        }
    }

private:
    static constexpr int STEPS_PER_NEW_DEFENCE = 6;
    /// While a defence holds, another is not worth more work than this.
    static constexpr std::uint64_t BRIEF_WALK = 400;
    /// A change may multiply the defences that hold by about one plus this, and still be kept.
    static constexpr double TEMPERATURE = 0.13;
    static constexpr double COST_OF_A_MARK = 0.1;

    std::size_t capacity() const { return MAX_DEFENCES + 60 * (targets_.size() - 1); }

    /// A diagram that may replace the present one, and where they differ; each with its mirror
    /// image.
    struct Change {
        std::array<Diagram, 2> diagrams;
        std::array<Squares, 2> squares;
    };

    Change changeTo(const Diagram& changed) const {
        Squares squares = 0;
        for (int kind = 0; kind < Diagram::NO_MARK; ++kind) {
            squares |= changed.marks[kind] ^ diagram_.marks[kind];
        }
        return {{changed, changed.mirrored()}, {squares, mirrorImage(GEOMETRY, squares)}};
    }

    Trial trialOf(const Defence& defence, const Target& target, int lastUseful) {
        Trial trial{defence, &target, lastUseful};
        trial.holds = !search_.beats(target.facing(diagram_), Turn::of(target.challenge->position),
                                     defence, 0, &trial.decisions);
        return trial;
    }

    /// Most changes leave most games as they were, or alter only their ends. Null if it does.
    [[gnu::flatten]] const Decision* firstAltered(const Change& change, const Trial& trial) {
        ++search_.work_;
        const int side = trial.target->mirrored ? 1 : 0;
        for (const Decision& decision : trial.decisions) {
            if ((decision.turn.playable() & change.squares[side]) != 0 &&
                decision.turn.movesOf(change.diagrams[side]) != decision.moves) {
                return &decision;
            }
        }
        return nullptr;
    }

    bool holdsAfter(const Change& change, const Trial& trial) {
        const Decision* altered = firstAltered(change, trial);
        if (altered == nullptr) return trial.holds;
        return !search_.beats(change.diagrams[trial.target->mirrored ? 1 : 0], altered->turn,
                              trial.defence, altered->depth);
    }

    void replay(const Change& change, Trial& trial) {
        const Decision* altered = firstAltered(change, trial);
        if (altered == nullptr) return;
        const Decision from = *altered;
        trial.decisions.resize(altered - trial.decisions.data());
        trial.holds = !search_.beats(change.diagrams[trial.target->mirrored ? 1 : 0], from.turn,
                                     trial.defence, from.depth, &trial.decisions);
    }

    const Trial& anyHolding() {
        int skip = dice_.below(holding_);
        return *std::ranges::find_if(
            trials_, [&](const Trial& trial) { return trial.holds && skip-- == 0; });
    }

    /// Tries first the target that failed last, since a walk that finds nothing is the costly one.
    bool findAnyDefence() {
        const auto found =
            std::find_if(unproven_.rbegin(), unproven_.rend(),
                         [&](const Target* target) { return addDefence(*target, NO_LIMIT); });
        if (found == unproven_.rend()) return false;
        std::rotate(unproven_.rbegin(), found, found + 1);
        return true;
    }

    bool addDefence(const Target& target, std::uint64_t maxWork) {
        const auto defence =
            search_.findDefence(target.facing(diagram_), target.challenge->position, maxWork);
        if (!defence) return false;
        if (trials_.size() >= capacity()) {
            const auto oldest = std::ranges::min_element(trials_, {}, &Trial::lastUseful);
            holding_ -= oldest->holds ? 1 : 0;
            trials_.erase(oldest);
        }
        trials_.insert(trials_.begin(), trialOf(*defence, target, step_));
        ++holding_;
        return true;
    }

    Diagram::Kind anyKind() {
        return static_cast<Diagram::Kind>(dice_.below(Diagram::NO_MARK + 1));
    }

    /// Changes one or two of the marks that Red looked at in one turn.
    Diagram changedAt(Diagram diagram, const Turn& turn) {
        const Diagram::Kind kind = anyKind();
        const Squares square =
            oneOf(dice_.below(5) == 0 ? turn.movesOf(diagram) : turn.playable(), dice_.next());
        diagram.mark(square, kind);
        const int more = dice_.below(10);
        if (more < 3)
            diagram.mark(oneOf(turn.playable(), dice_.next()), more == 0 ? kind : anyKind());
        if (more == 3) diagram.mark((square << 2) & search::StandardGeometry::board, kind);
        const int most = std::min(maxMarks_, diagram.markCount() - (dice_.below(4) == 0 ? 1 : 0));
        while (diagram.markCount() > std::max(most, 0)) {
            diagram.mark(oneOf(diagram.marked(), dice_.next()), Diagram::NO_MARK);
        }
        return diagram;
    }

    std::optional<Change> changeThatBeats(const Trial& trial) {
        constexpr int MAX_TRIES = 30;
        const Diagram facing = trial.target->facing(diagram_);
        for (int tries = 0; tries < MAX_TRIES && !trial.decisions.empty(); ++tries) {
            ++search_.work_;
            const auto& [turn, moves, depth] = dice_.pick(trial.decisions);
            const Diagram changed = changedAt(facing, turn);
            if (turn.movesOf(changed) == moves) continue;
            const Change change = changeTo(trial.target->facing(changed));
            if (!holdsAfter(change, trial)) return change;
        }
        return std::nullopt;
    }

    void judge(const Change& change) {
        const double luck = -std::log(static_cast<double>((dice_.next() >> 11) + 1) * 0x1p-53);
        const int addedMarks = change.diagrams[0].markCount() - diagram_.markCount();
        const double allowed =
            (holding_ + 1) * std::exp(TEMPERATURE * luck - COST_OF_A_MARK * addedMarks) - 1;
        held_.clear();
        const auto isAllowed = [&] { return static_cast<double>(held_.size()) <= allowed; };
        for (std::size_t i = 0; i < trials_.size() && isAllowed(); ++i) {
            if (holdsAfter(change, trials_[i])) held_.push_back(i);
        }
        if (isAllowed()) {
            diagram_ = change.diagrams[0];
            for (Trial& trial : trials_) replay(change, trial);
            holding_ = static_cast<int>(held_.size());
        }
        // Those that hold move forward, so that the next bad change is turned down sooner.
        for (const std::size_t i : held_) {
            trials_[i].lastUseful = step_;
            std::swap(trials_[i], trials_[i / 2]);
        }
    }

    DiagramSearch& search_;
    Dice& dice_;
    Diagram& diagram_;
    const std::vector<Target>& targets_;
    int maxMarks_;
    std::vector<const Target*> unproven_;
    std::vector<Trial> trials_;
    int holding_ = 0;
    int step_ = 0;
    /// Kept between steps only to save allocating it.
    std::vector<std::size_t> held_;
};

bool DiagramSearch::improve(Diagram& diagram, const std::vector<Target>& targets, double effort,
                            int maxMarks) {
    Annealing annealing(*this, diagram, targets, maxMarks);
    const bool found = annealing.run(effort);
    annealing.keepDefences();
    return found;
}

}  // namespace connect4::strategy
