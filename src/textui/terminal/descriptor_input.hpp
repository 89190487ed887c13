#pragma once

#include <array>
#include <streambuf>

namespace connect4 {

/// Reads an open file descriptor. Unlike std::cin in some standard libraries, it knows whether more
/// input is waiting, and throws std::ios_base::failure instead of taking an error for the end.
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

}  // namespace connect4
