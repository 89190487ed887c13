// Each outside program runs under a *keeper*, a small process of ours. The keeper adopts whatever
// the program leaves behind, watches its memory, and kills it all when its line to us is closed,
// which happens however we end.
#pragma once

#include <sys/types.h>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace connect4 {

/// What the keeper writes on its line once the program and all its processes are gone.
struct Ending {
    enum class Cause : std::uint8_t { EXITED, SIGNALLED, MEMORY, PROCESSES, NOT_STARTED };

    static constexpr std::size_t MAX_PROCESSES = 200;

    Cause cause = Cause::EXITED;
    /// The exit status, the signal or the errno.
    int number = 0;
};

struct Launch {
    /// The first is a path.
    std::vector<std::string> arguments;
    /// NAME=VALUE.
    std::vector<std::string> environment;
    int megabytes = 0;
};

/// The program gets `streams` as its three, and nothing else of ours. Returns the keeper, or -1
/// with errno set.
pid_t startKeeper(const Launch& launch, std::array<int, 3> streams, int line);

}  // namespace connect4
