// The ways for a turn, or any other wait, to end with no answer.
#pragma once

#include <optional>
#include <stdexcept>

namespace connect4 {

/// The side to move loses the game. The message says what its player did.
class Forfeit : public std::runtime_error {
public:
    /// In characters. A record keeps no more.
    static constexpr std::size_t LONGEST_CAUSE = 800;

    using std::runtime_error::runtime_error;
};

/// CodinGame's answer to the first disc: the players swap sides. Where that cannot be done, it is
/// as good as no move.
class Steal : public Forfeit {
public:
    Steal() : Forfeit("it would steal the first disc, which only a game allows") {}
};

/// The system has refused something that a player needs, which loses nobody a game.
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

/// Someone has called the wait off. It is nobody's fault, so it is no std::exception, and the
/// referee lets it through.
struct Interruption {};

}  // namespace connect4
