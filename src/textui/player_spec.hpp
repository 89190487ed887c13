#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "features/arena/bots/allowance.hpp"
#include "player/player.hpp"
#include "player/search/engine.hpp"

namespace connect4 {

inline constexpr int MOST_MOVE_TIME = 2000000000;

/// A player as the command line and saved games name it: `[NAME=]KIND[:SETTING][@TIMEms]`.
struct PlayerSpec {
    enum class Kind : std::uint8_t {
        HUMAN,
        RANDOM,
        MINIMAX,
        LEVEL,
        PERFECT,
        MCTS,
        /// A person at another terminal.
        FRIEND,
        EXEC,
        KAGGLE,
        CODINGAME,
        UCI
    };

    static constexpr std::size_t LONGEST_NAME = 40;
    /// So that a person can be shown all of it before it is run.
    static constexpr std::size_t LONGEST_COMMAND = 600;

    Kind kind = Kind::HUMAN;
    /// The depth, the level or the playouts.
    int strength = 0;
    std::optional<std::uint64_t> seed{};
    /// Of an outside program; for KAGGLE, its file.
    std::string command{};
    std::string name{};
    /// Outranks that of the game.
    std::optional<std::chrono::milliseconds> moveTime{};
    /// Set for a command that came from a file, until the person has seen it and agreed.
    bool needsConsent = false;

    /// Throws BadInput. The name and the command that it returns are safe to show. Only a stored
    /// game may name a friend.
    static PlayerSpec parse(std::string_view text, const Rules& rules, bool mayBeFriend = false);

    /// What parse() reads.
    std::string toString() const;

    /// For a table of results: its name, or else all the rest.
    std::string label() const { return name.empty() ? toString() : name; }

    bool isHuman() const { return kind == Kind::HUMAN; }
    bool isFriend() const { return kind == Kind::FRIEND; }
    bool isOutside() const { return kind >= Kind::EXEC; }

    /// The same, with this seed if it needs one and has none.
    PlayerSpec seeded(std::uint64_t fallback) const;

    /// The same, with its seed mixed with that of one game of many, so that they differ.
    PlayerSpec variedBy(std::uint64_t gameSeed) const;

    /// These limits, with its own move time if it has one.
    SearchLimits limitsWithin(SearchLimits limits) const;

    /// Any kind but a person. An outside program starts on its first turn, and ends with the
    /// player.
    std::unique_ptr<Player> makeComputer(const Engine& shared, const SearchLimits& limits,
                                         const BotAllowance& allowance = {}) const;

    friend bool operator==(const PlayerSpec&, const PlayerSpec&) = default;
};

/// A seed from the system, short enough to copy from the screen.
std::uint64_t freshSeed();

}  // namespace connect4
