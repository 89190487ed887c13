#pragma once

#include <stdexcept>
#include <string>

namespace connect4 {

/// Text that cannot be read, with a message for the person who wrote it. A broken precondition is
/// a std::invalid_argument instead.
class BadInput : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;

    /// The same error, with a place such as "line 3" in front of its message.
    BadInput within(const std::string& place) const { return BadInput(place + ": " + what()); }
};

/// Builds Rules or a Board from what a person wrote, and reports a refusal as BadInput.
template <class Value, class... Arguments>
Value fromInput(const Arguments&... arguments) {
    try {
        return Value(arguments...);
    } catch (const std::invalid_argument& refusal) {
        throw BadInput(refusal.what());
    }
}

}  // namespace connect4
