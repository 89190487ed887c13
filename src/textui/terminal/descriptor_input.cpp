#include "textui/terminal/descriptor_input.hpp"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <ios>
#include <system_error>

namespace connect4 {

DescriptorInput::int_type DescriptorInput::underflow() {
    ssize_t size = 0;
    while ((size = read(descriptor_, buffer_.data(), buffer_.size())) < 0) {
        if (errno != EINTR) throw std::ios_base::failure("read", {errno, std::generic_category()});
    }
    setg(buffer_.data(), buffer_.data(), buffer_.data() + size);
    return size == 0 ? traits_type::eof() : traits_type::to_int_type(buffer_[0]);
}

std::streamsize DescriptorInput::showmanyc() {
    pollfd input{descriptor_, POLLIN, 0};
    return poll(&input, 1, 0) > 0 && (input.revents & (POLLIN | POLLHUP)) != 0 ? 1 : 0;
}

}  // namespace connect4
