// Looks for a diagram that wins some positions, by simulated annealing.
//
// Walking every defence takes milliseconds, so a change is judged by a few hundred defences that
// beat earlier diagrams. The full walk only supplies new ones, and proves the result.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "features/coach/strategy/diagram.hpp"
#include "player/support/dice.hpp"

namespace connect4::strategy {

using Squares = Diagram::Squares;
using Position = search::Position<Squares>;

/// Black plays the first of these squares that is playable and safe. That still makes sense when
/// Red's moves change, as a list of columns would not.
struct Defence {
    std::array<std::uint8_t, 21> squares{};
    std::uint8_t length = 0;
    /// Bit i is set if Red takes the right-hand one of two equal squares on its turn i.
    std::uint32_t ties = 0;
};

/// A position with Red to move, and the defences that have been most troublesome there.
struct Challenge {
    Position position;
    std::vector<Defence> defences{};
};

/// A challenge for a diagram, or for its mirror image.
struct Target {
    Challenge* challenge;
    bool mirrored = false;

    Diagram facing(const Diagram& diagram) const { return mirrored ? diagram.mirrored() : diagram; }
};

class DiagramSearch {
public:
    explicit DiagramSearch(std::uint64_t seed) : dice_(seed, 0) {}

    /// Whether the diagram beats every defence. If not, the challenge learns the one that held.
    bool proves(const Diagram& diagram, const Target& target);

    /// How many of the known defences hold against it. Counting stops past `enough`.
    int failures(const Diagram& diagram, const Target& target, int enough);

    /// The share of games that it does not win against a Black who plays any safe move.
    double failureRate(const Diagram& diagram, const Position& position);

    /// Changes the diagram until it wins every target, or until `effort` more work is done.
    bool improve(Diagram& diagram, const std::vector<Target>& targets, double effort,
                 int maxMarks = INT32_MAX);

    /// Looks for a diagram with fewer marks that still wins every target, until `effort` finds
    /// none.
    void prune(Diagram& diagram, const std::vector<Target>& targets, double effort);

    /// The number of Red's turns played so far. It stands in for time, so that runs repeat.
    double work() const { return static_cast<double>(work_); }
    Dice& dice() { return dice_; }

private:
    static constexpr std::uint64_t NO_LIMIT = std::uint64_t{1} << 62;

    struct Turn;
    struct Decision;
    struct Trial;
    class Annealing;

    /// Nothing if there is none, or if none turns up within `maxWork`.
    std::optional<Defence> findDefence(const Diagram& diagram, const Position& position,
                                       std::uint64_t maxWork = NO_LIMIT);
    bool walk(const Diagram& diagram, const Turn& turn, int depth, Defence& defence);
    bool beats(const Diagram& diagram, Turn turn, const Defence& defence, int depth = 0,
               std::vector<Decision>* decisions = nullptr);

    Dice dice_;
    std::uint64_t work_ = 0;
    /// The positions that this walk has met, each plus `walkMark_`, which spares clearing them.
    std::vector<Squares> seen_ = std::vector<Squares>(std::size_t{1} << 16);
    Squares walkMark_ = 0;
    std::uint64_t walkSalt_ = 0;
    std::uint64_t walkEnd_ = 0;
};

}  // namespace connect4::strategy
