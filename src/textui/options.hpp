#pragma once

#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>

#include "textui/context.hpp"
#include "textui/terminal/console.hpp"

namespace connect4 {

/// A wrong call, as opposed to bad data.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Returns `read()`. What it cannot read is part of the call, so its BadInput becomes a UsageError.
template <class Read>
auto fromArguments(Read read) {
    try {
        return read();
    } catch (const BadInput& error) {
        throw UsageError(error.what());
    }
}

inline constexpr int EXIT_BAD_DATA = 1;
inline constexpr int EXIT_WRONG_CALL = 2;

/// The flags that many commands share. A command keeps its own in a struct of its own.
struct Options {
    // Rules
    int columns = NUM_COLUMNS;
    int rows = NUM_ROWS;
    int connect = NUM_TO_CONNECT;
    bool noDiagonals = false;
    /// Whether any of these was on the command line.
    bool rulesGiven = false;

    // Search
    std::optional<int> threads;
    std::optional<std::size_t> hash;
    bool noBook = false;
    std::optional<int> moveTime;
    std::string vectorPath;

    // Display
    bool plain = false;
    bool json = false;
    bool zeroBased = false;
    bool noAnimation = false;

    const Registry* registry = nullptr;

    // These throw UsageError.
    Rules rules() const;
    static PlayerSpec playerSpec(const std::string& text, const Rules& under);
    PlayerSpec computerSpec(const std::string& text) const;
    EngineOptions engineOptions() const;

    Notation notation() const { return Notation(rules(), zeroBased); }
    int threadCount() const;
    SearchLimits limits(std::chrono::milliseconds defaultTime = DEFAULT_MOVE_TIME) const;

    /// For a command that opens no view. The database's warnings go to standard error.
    Context context(const Console& console) const;
};

}  // namespace connect4
