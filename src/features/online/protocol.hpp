// Events and terms as text, in the protocol (docs/friends.md), in the database and on the screen.
// Whatever reads throws BadInput, with a message that is safe to show.
#pragma once

#include <string>
#include <string_view>

#include "features/online/event_log.hpp"
#include "textui/text.hpp"

namespace connect4::online {

/// A line, taken a word at a time.
class Words {
public:
    explicit Words(std::string_view line) : rest_(line) {}

    /// Empty at the end.
    std::string_view next();
    std::string_view rest() const { return trimmed(rest_); }

    Millis time();
    /// A number of events.
    std::size_t count();
    Role role();
    Event event();
    Terms terms();

private:
    template <class Integer>
    Integer number(Integer least, Integer most, const std::string& what) {
        return readInteger(next(), least, most, what);
    }

    /// True for `first`, and false for `second`.
    bool either(std::string_view first, std::string_view second);

    std::string_view rest_;
};

// What Words reads.
std::string textOf(Role role);
std::string textOf(const Event& event);
std::string textOf(const Terms& terms);

/// Any text as a name that is short, safe to show and fit for a saved game.
std::string nameFrom(std::string_view text);

/// `5`, `5+3` or `0:30+2`: minutes, perhaps with seconds, and the seconds that each move adds.
TimeControl readTimeControl(std::string_view text);

/// "4:59".
std::string describeTime(Millis time);

/// "5:00+3", or "none".
std::string describeClock(const TimeControl& clock);

/// The rules, and the clock if there is one.
std::string describeTerms(const Terms& terms);

/// "a draw", "a rematch".
std::string describeOffer(const Event& offer, const EventLog& log);

}  // namespace connect4::online
