#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "player/player.hpp"
#include "player/search/engine.hpp"

namespace connect4 {

inline constexpr int MAX_MOVE_TIME = 2000000000;

struct PlayerSpec;

/// A kind of computer player: how it is named, what it needs, and how to make one.
struct PlayerKind {
    /// A whole number from 1 that follows the word, as the 6 does in `minimax:6`.
    struct Strength {
        /// "depth".
        std::string name;
        /// The menu's question for it.
        std::string question;
        int usual = 1;
        std::function<int(const Rules&)> highest;
    };

    /// In small letters, as in `--black random`.
    std::string word;
    /// For the menu: "Random", and "any column, from a seed".
    std::string label;
    std::string description;
    /// The limits are for each move. An outside program must not start before its first turn.
    std::function<std::unique_ptr<Player>(const PlayerSpec&, const Engine&, const SearchLimits&)>
        make;
    /// Whether it uses chance. Its spec then has a seed by the time that it is made.
    bool takesSeed = false;
    std::optional<Strength> strength{};
    /// For an outside program, what follows the colon: "COMMAND" or "FILE".
    std::string argument{};
    /// Throws BadInput for rules that it cannot play.
    std::function<void(const Rules&)> checkRules{};
    /// The rules that it expects unless others are given, if they are not the classic ones.
    std::optional<Rules> usualRules{};
};

/// The built-in kinds, and then those that the features have added.
const std::vector<PlayerKind>& playerKinds();
/// Called once, before any player is named.
void setExtraPlayerKinds(const std::vector<PlayerKind>& kinds);
/// "random[:SEED], minimax:DEPTH, ...", for help and errors.
std::string listPlayerKinds();

/// A player as the command line and saved games name it: `[NAME=]KIND[:SETTING][@TIMEms]`.
struct PlayerSpec {
    static constexpr const char* HUMAN = "human";
    /// A person at another terminal.
    static constexpr const char* FRIEND = "friend";
    static constexpr const char* RANDOM = "random";
    static constexpr const char* MINIMAX = "minimax";
    static constexpr const char* PERFECT = "perfect";
    static constexpr const char* LEVEL = "level";
    static constexpr const char* MCTS = "mcts";

    static constexpr std::size_t LONGEST_NAME = 40;
    /// So that a person can be shown all of it before it is run.
    static constexpr std::size_t LONGEST_COMMAND = 600;

    /// HUMAN, FRIEND, or the word of a PlayerKind.
    std::string kind = HUMAN;
    /// The depth, the level or the playouts.
    int strength = 0;
    std::optional<std::uint64_t> seed{};
    /// The command or the file of an outside program.
    std::string command{};
    std::string name{};
    /// Outranks that of the game.
    std::optional<std::chrono::milliseconds> moveTime{};
    /// Set for a command that came from a file, until the person has seen it and agreed.
    bool needsConsent = false;
    /// If set, an outside program runs in this folder, and these are all its files. It is not
    /// part of toString().
    std::filesystem::path folder{};

    /// Nothing unless the text has the form of some kind of player. Throws BadInput for a bad
    /// setting. The name and the command may hold any bytes, so the program uses parsePlayer().
    static std::optional<PlayerSpec> read(std::string_view text, const Rules& rules);

    /// What read() reads.
    std::string toString() const;
    /// For a table of results: its name, or else all the rest.
    std::string label() const { return name.empty() ? toString() : name; }

    bool isHuman() const { return kind == HUMAN; }
    bool isFriend() const { return kind == FRIEND; }
    bool isOutside() const { return !command.empty(); }
    /// Null for a person.
    const PlayerKind* computerKind() const;

    /// The same, with this seed if it needs one and has none.
    PlayerSpec seeded(std::uint64_t fallback) const;
    /// The same, with its seed mixed with that of one game of many, so that they differ.
    PlayerSpec variedBy(std::uint64_t gameSeed) const;

    /// These limits, with its own move time if it has one.
    SearchLimits limitsWithin(SearchLimits limits) const;

    /// Any kind but a person. An outside program ends with the player.
    std::unique_ptr<Player> makeComputer(const Engine& shared, const SearchLimits& limits) const;

    friend bool operator==(const PlayerSpec&, const PlayerSpec&) = default;
};

/// A seed from the system, short enough to copy from the screen.
std::uint64_t freshSeed();

}  // namespace connect4
