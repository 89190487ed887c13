#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace connect4 {

/// A way of reading that might cure a refusal. The program knows the flag for each.
enum class Remedy : std::uint8_t { NONE, ZERO_BASED, TO_MOVE, COLUMNS, ROWS, CHECK, FIRST_ROW };

/// Text that cannot be read, with a message for the person who wrote it. A broken precondition is
/// a std::invalid_argument instead.
class BadInput : public std::runtime_error {
public:
    explicit BadInput(const std::string& cause, Remedy remedy = Remedy::NONE)
        : std::runtime_error(cause), remedy_(remedy) {}

    Remedy remedy() const { return remedy_; }

    /// The same error, with a place such as "line 3" in front of its message.
    BadInput within(const std::string& place) const {
        return BadInput(place + ": " + what(), remedy_);
    }

private:
    Remedy remedy_;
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
