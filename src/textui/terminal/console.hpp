// The program's streams, and how it waits for them.
#pragma once

#include <poll.h>

#include <array>
#include <chrono>
#include <istream>
#include <optional>
#include <ostream>
#include <string_view>
#include <vector>

namespace connect4 {

/// The program's three streams, and whether a person is at the other end of each.
struct Console {
    std::istream& in;
    std::ostream& out;
    std::ostream& err;
    bool inIsTerminal = false;
    bool outIsTerminal = false;
    bool errIsTerminal = false;
    /// Whether `out` may carry colour codes.
    bool colour = false;

    bool atTerminal() const { return inIsTerminal && outIsTerminal; }
};

/// What ends a sleep: any of these descriptors, or this much time.
struct PollSet {
    std::vector<pollfd> descriptors{};
    std::optional<std::chrono::milliseconds> timeout{};

    void within(std::chrono::milliseconds time) {
        if (!timeout || time < *timeout) timeout = time;
    }

    /// Returns whether a descriptor is ready, or closed. It may also return early for no reason.
    bool sleep();
};

/// Whether reading would return at once, with input or with its end.
inline bool isReadable(int descriptor) {
    return PollSet{{{descriptor, POLLIN, 0}}, std::chrono::milliseconds{0}}.sleep();
}

/// Waits even if the descriptor is non-blocking. If it returns false, errno has the cause.
bool writeAll(int descriptor, std::string_view text);

/// A stream's buffer for an open file descriptor. It waits even if the descriptor is non-blocking,
/// as it often is when another program started this one. One thread at a time may use it.
///
/// Unlike std::cin in some standard libraries, it knows whether more input is waiting, and throws
/// std::ios_base::failure instead of taking an error for the end.
class DescriptorBuffer final : public std::streambuf {
public:
    explicit DescriptorBuffer(int descriptor) : descriptor_(descriptor) {}
    DescriptorBuffer(const DescriptorBuffer&) = delete;
    DescriptorBuffer& operator=(const DescriptorBuffer&) = delete;
    ~DescriptorBuffer() override { sync(); }

private:
    int_type underflow() override;
    std::streamsize showmanyc() override { return isReadable(descriptor_) ? 1 : 0; }
    int_type overflow(int_type character) override;
    int sync() override;

    int descriptor_;
    std::array<char, 8192> input_{};
    std::array<char, 8192> output_{};
};

}  // namespace connect4
