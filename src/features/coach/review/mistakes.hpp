// Why a player loses, over many games.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "features/arena/tournament/results.hpp"
#include "features/coach/reasons/explain.hpp"
#include "features/analysis/phase.hpp"

namespace connect4 {

/// The plainest first. The first three show on the board, so they count whatever the position was
/// worth, if there was a move without that fault. The others count where they changed the result.
enum class SlipKind : std::uint8_t {
    MISSED_WIN,
    MISSED_BLOCK,
    GAVE_SQUARE_ABOVE,
    /// A double threat, or a sequence of threats that ends in one.
    ALLOWED_FORCING,
    DEEPER
};

inline constexpr std::size_t SLIP_KINDS = 5;

/// A move that a player chose.
struct CheckedMove {
    /// Its place among the game's moves, from 0.
    std::size_t index = 0;
    Phase phase = Phase::OPENING;
    std::optional<SlipKind> slip{};
    /// 0 if it kept the result, 2 if it turned a win into a loss, and nothing if that is unproven.
    std::optional<int> cost{};
};

/// Every move but those that were given, and a first disc that was stolen. The limits are for the
/// whole game.
std::vector<CheckedMove> checkMoves(const PlayedGame& game, const Engine& engine,
                                    const SearchLimits& limits = {});

/// One mistake, to be shown.
struct Slip {
    std::size_t game = 0;
    /// The position in which it was played.
    Board board;
    int column = 0;
    SlipKind kind = SlipKind::DEEPER;
    std::optional<int> cost{};
};

/// The best of the other columns.
Advice adviceInsteadOf(const Slip& slip, const Engine& engine, const SearchLimits& limits = {});

struct SlipCounts {
    int moves = 0;
    /// Moves with no mistake that shows on the board, which could not be solved in time.
    int unsolved = 0;
    int forfeits = 0;
    /// By kind, and likewise those that are proven to have changed the result.
    std::array<int, SLIP_KINDS> slips{};
    std::array<int, SLIP_KINDS> costly{};

    int allSlips() const;
    int allCostly() const;
};

/// One player's mistakes. It takes the games in any order, in bounded memory.
class MistakeSummary {
public:
    static constexpr std::size_t MAX_SHOWN = 3;

    void add(const ScheduledGame& game, Side own, const std::vector<CheckedMove>& moves);

    const PlayerResults& results() const { return results_; }
    const SlipCounts& total() const { return total_; }
    const std::array<SlipCounts, PHASES_OF_A_GAME>& byPhase() const { return byPhase_; }

    /// The costliest and plainest, in different positions and as far as can be of different kinds.
    std::vector<Slip> worst() const;

private:
    void keepIfAmongWorst(Slip slip);

    PlayerResults results_;
    SlipCounts total_;
    std::array<SlipCounts, PHASES_OF_A_GAME> byPhase_{};
    std::array<std::vector<Slip>, SLIP_KINDS> worstByKind_{};
};

}  // namespace connect4
