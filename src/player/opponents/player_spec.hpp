#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "player/player.hpp"
#include "player/search/engine.hpp"

namespace connect4 {

/// A player as the command line and saved games name it.
struct PlayerSpec {
    enum class Kind : std::uint8_t { HUMAN, RANDOM, MINIMAX, LEVEL, PERFECT };

    Kind kind = Kind::HUMAN;
    /// The depth or the level.
    int strength = 0;
    std::optional<std::uint64_t> seed{};

    /// `human`, `random[:SEED]`, `minimax:DEPTH`, `level:N[:SEED]` or `perfect`.
    /// Throws BadInput.
    static PlayerSpec parse(std::string_view text, const Rules& rules);

    /// What parse() reads.
    std::string toString() const;

    bool isHuman() const { return kind == Kind::HUMAN; }

    /// The same, with this seed if it needs one and has none.
    PlayerSpec seeded(std::uint64_t fallback) const;

    /// Any kind but a human.
    std::unique_ptr<Player> makeComputer(const Engine& shared, const SearchLimits& limits) const;

    friend bool operator==(const PlayerSpec&, const PlayerSpec&) = default;
};

/// A seed from the system, short enough to copy from the screen.
std::uint64_t freshSeed();

}  // namespace connect4
