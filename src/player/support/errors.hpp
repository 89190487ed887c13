// The ways for a turn, or any other wait, to end with no answer.
#pragma once

#include <optional>
#include <stdexcept>

namespace connect4 {

/// The side to move loses the game. The message says what its player did.
class Forfeit : public std::runtime_error {
public:
    /// In characters. A saved game keeps no more of the message.
    static constexpr std::size_t LONGEST_CAUSE = 800;

    using std::runtime_error::runtime_error;
};

/// CodinGame's answer to the first disc: the players swap sides. Where that cannot be done, it is
/// as good as no move.
class Steal : public Forfeit {
public:
    Steal() : Forfeit("it would steal the first disc, which only a game allows") {}
};

/// The system refused something that a player needs. Nobody forfeits because of it.
class MachineFault : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The limits were reached before something could be proven.
class OutOfTime : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The solver's answer. Throws OutOfTime if it had none.
inline int provenOrThrow(std::optional<int> score) {
    if (!score) throw OutOfTime("that could not be checked in time");
    return *score;
}

/// The wait was cancelled. This is not a std::exception, so that handlers of errors, the referee's
/// among them, let it through.
struct Interruption {};

}  // namespace connect4
