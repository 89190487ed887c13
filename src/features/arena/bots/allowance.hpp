#pragma once

namespace connect4 {

/// What an outside program may use besides its move time.
struct BotAllowance {
    /// In milliseconds, on top of the time for its first move.
    int startUp = 5000;
    /// In memory, for all of its processes together.
    int megabytes = 1024;
};

}  // namespace connect4
