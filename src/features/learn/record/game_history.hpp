#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "features/learn/record/ladder.hpp"
#include "textui/context.hpp"

namespace connect4 {

/// The finished games of a state folder in which a person played a computer.
struct GameHistory {
    /// The latest first.
    std::vector<PastGame> games{};
    /// Why each file that could not be read was passed over.
    std::vector<std::string> damage{};

    static GameHistory storedIn(const std::filesystem::path& folder, int threads);

    std::vector<const GameRecord*> records() const;
};

/// The level to play now, for which only the latest games are read. Nothing before a rated game.
std::optional<int> levelThatSuits(const Context& context);

}  // namespace connect4
