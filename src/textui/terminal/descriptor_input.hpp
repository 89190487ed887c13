// Stream buffers for open file descriptors. They wait even if the descriptor is non-blocking, as
// it often is when another program started this one.
#pragma once

#include <array>
#include <streambuf>
#include <string>

namespace connect4 {

/// Unlike std::cin in some standard libraries, it knows whether more input is waiting, and throws
/// std::ios_base::failure instead of taking an error for the end.
class DescriptorInput : public std::streambuf {
public:
    explicit DescriptorInput(int descriptor) : descriptor_(descriptor) {}

protected:
    int_type underflow() override;
    std::streamsize showmanyc() override;

private:
    int descriptor_;
    std::array<char, 8192> buffer_{};
};

/// On a terminal each line is written as soon as it ends. One thread at a time may use it.
class DescriptorOutput : public std::streambuf {
public:
    explicit DescriptorOutput(int descriptor);
    DescriptorOutput(const DescriptorOutput&) = delete;
    DescriptorOutput& operator=(const DescriptorOutput&) = delete;
    ~DescriptorOutput() override { writePending(); }

protected:
    int_type overflow(int_type character) override;
    std::streamsize xsputn(const char* text, std::streamsize count) override;
    int sync() override { return writePending() ? 0 : -1; }

private:
    bool writePending();

    int descriptor_;
    bool isTerminal_;
    std::string pending_;
};

}  // namespace connect4
