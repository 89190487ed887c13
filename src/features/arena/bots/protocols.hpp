// Outside programs as Players. docs/bots.md has the protocols.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "features/arena/bots/allowance.hpp"
#include "player/player.hpp"
#include "player/search/limits.hpp"

namespace connect4 {

struct BotSetup {
    /// For a shell; for Kaggle, the agent's file.
    std::string command;
    std::uint64_t seed = 0;
    SearchLimits limits{};
    BotAllowance allowance{};
};

// Each is also a TimedThinker. When stopped it throws Interruption, and if it is then asked about
// the same position, it goes on waiting for the answer.
std::unique_ptr<Player> makeExecBot(const BotSetup& setup);
std::unique_ptr<Player> makeKaggleBot(const BotSetup& setup);
std::unique_ptr<Player> makeCodinGameBot(const BotSetup& setup);
std::unique_ptr<Player> makeUciBot(const BotSetup& setup);

}  // namespace connect4
