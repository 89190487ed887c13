// The words of the protocol (docs/friends.md). Whatever reads throws BadInput, safe to show.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "textui/text.hpp"
#include "features/online/ledger.hpp"

namespace connect4::friends {

inline constexpr int PROTOCOL_VERSION = 1;
/// In characters.
inline constexpr std::size_t LONGEST_CHAT = 200;

/// Cuts a stream into lines, however it arrives.
class LineCutter {
public:
    static constexpr std::size_t LONGEST_LINE = 1024;

    /// The lines that these bytes complete. After one that is too long there are no more.
    std::vector<std::string> feed(std::string_view bytes);
    bool hasOverflowed() const { return partial_.size() > LONGEST_LINE; }

private:
    std::string partial_;
};

/// A line, taken a word at a time.
class Words {
public:
    explicit Words(std::string_view line) : rest_(line) {}

    /// Empty at the end.
    std::string_view next();
    std::string_view rest() const { return trimmed(rest_); }

    template <class Integer>
    Integer number(Integer least, Integer most, const std::string& what) {
        return readInteger(next(), least, most, what);
    }

    /// True for `first`, and false for `second`.
    bool either(std::string_view first, std::string_view second);

    Millis time();
    /// Of entries in a ledger.
    std::size_t count();
    Role role();
    Entry entry();
    Terms terms();

private:
    std::string_view rest_;
};

std::string textOf(Role role);
std::string textOf(const Entry& entry);
std::string textOf(const Terms& terms);

/// The guest's first line.
struct Hello {
    std::string code;
    /// Of the terms that it knows, or 0.
    std::uint64_t id = 0;
    std::string name;
};

/// Why the host ends a connection.
enum class Refusal : std::uint8_t { STRANGER, VERSION, CODE, BUSY, REPLACED, BREACH };

/// The host has ended the connection on purpose.
struct Refused {
    Refusal reason;
};

std::string lineOf(const Hello& hello);
std::string lineOf(Refusal refusal);

/// Nothing, with the reason in `refusal`, for any other line.
std::optional<Hello> readHello(std::string_view line, Refusal& refusal);

/// A reason that is not known counts as STRANGER.
Refusal refusalNamed(std::string_view word);

/// Any text as a name that is short, safe to show and fit for a saved game.
std::string nameFrom(std::string_view text);

/// In lower case.
std::string readCode(std::string_view text);

/// `5`, `5+3` or `0:30+2`: minutes, perhaps with seconds, and the seconds that each move adds.
TimeControl readTimeControl(std::string_view text);

}  // namespace connect4::friends
