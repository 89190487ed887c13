// What a bot is told of its game, in the variables CONNECT4_COLUMNS and so on.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "board/rules.hpp"

namespace connect4 {

struct BotEnvironment {
    Rules rules{};
    std::chrono::milliseconds moveTime{0};
    std::uint64_t seed = 0;

    /// NAME=VALUE for each.
    std::vector<std::string> variables() const;
};

/// What this program was told, if connect4 started it as a bot. Throws BadInput.
std::optional<BotEnvironment> botEnvironment();

}  // namespace connect4
