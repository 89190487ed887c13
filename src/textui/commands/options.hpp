#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "features/formats/reading.hpp"
#include "textui/context.hpp"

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

/// The command line, as given. docs/commands.md says what each flag does.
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

    BotAllowance bots;

    // Display
    bool plain = false;
    bool json = false;
    bool zeroBased = false;
    bool noAnimation = false;

    // What a command works on
    std::vector<std::string> arguments;
    std::string file;
    std::optional<std::uint64_t> seed;

    struct Play {
        std::optional<std::string> red;
        std::optional<std::string> black;
        std::optional<std::string> moves;
        bool resume = false;
    } play;
    std::string player;
    bool vary = false;
    struct Solve {
        bool all = false;
        bool weak = false;
        bool check = false;
    } solve;
    std::optional<Side> toMove;
    std::string firstRow;
    struct Tree {
        int depth = 0;
        bool prune = false;
        bool dot = false;
    } tree;
    struct Puzzles {
        std::string theme;
        std::optional<int> difficulty;
        std::optional<int> mine;
    } puzzles;
    bool quick = false;
    struct Book {
        std::string from{Notation::START};
        int discs = 8;
        int extra = 0;
        int sample = 20;
    } book;

    // These throw UsageError.
    Rules rules() const;
    static PlayerSpec playerSpec(const std::string& text, const Rules& under);
    PlayerSpec computerSpec(const std::string& text) const;
    EngineOptions engineOptions() const;

    ReadingOptions reading() const;
    Notation notation() const { return Notation(rules(), zeroBased); }
    int threadCount() const;
    SearchLimits limits(std::chrono::milliseconds defaultTime = DEFAULT_MOVE_TIME) const;
};

}  // namespace connect4
