#include "textui/terminal/console.hpp"

#include <sys/select.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace connect4 {
namespace {

/// After a failed read or write: whether to try again, once the descriptor is ready.
bool awaitRetry(int descriptor, short event) {
    if (errno != EAGAIN) return errno == EINTR;
    PollSet{{{descriptor, event, 0}}}.sleep();
    return true;
}

}  // namespace

// It uses select(), because on macOS poll() cannot wait for /dev/tty.
bool PollSet::sleep() {
    using namespace std::chrono_literals;
    fd_set reading{};
    fd_set writing{};
    for (const pollfd& entry : descriptors) {
        if (entry.fd >= FD_SETSIZE) within(20ms);  // it cannot be watched, so it is tried often
        if (entry.fd < 0 || entry.fd >= FD_SETSIZE) continue;
        if ((entry.events & POLLIN) != 0) FD_SET(entry.fd, &reading);
        if ((entry.events & POLLOUT) != 0) FD_SET(entry.fd, &writing);
    }
    const auto time = std::max(timeout.value_or(0ms), 0ms).count();
    timeval limit{static_cast<time_t>(time / 1000), static_cast<suseconds_t>(time % 1000 * 1000)};
    const int ready = select(FD_SETSIZE, &reading, &writing, nullptr, timeout ? &limit : nullptr);
    return ready > 0 || (ready < 0 && errno == EBADF);
}

bool writeAll(int descriptor, std::string_view text) {
    while (!text.empty()) {
        const ssize_t written = write(descriptor, text.data(), text.size());
        if (written < 0 && !awaitRetry(descriptor, POLLOUT)) return false;
        text.remove_prefix(std::max<ssize_t>(written, 0));
    }
    return true;
}

DescriptorBuffer::int_type DescriptorBuffer::underflow() {
    ssize_t size = 0;
    while ((size = read(descriptor_, input_.data(), input_.size())) < 0) {
        if (!awaitRetry(descriptor_, POLLIN))
            throw std::ios_base::failure("read", {errno, std::generic_category()});
    }
    setg(input_.data(), input_.data(), input_.data() + size);
    return size == 0 ? traits_type::eof() : traits_type::to_int_type(input_[0]);
}

DescriptorBuffer::int_type DescriptorBuffer::overflow(int_type character) {
    if (sync() != 0) return traits_type::eof();
    if (character != traits_type::eof()) sputc(traits_type::to_char_type(character));
    return traits_type::not_eof(character);
}

int DescriptorBuffer::sync() {
    const std::string_view pending(pbase(), pptr());
    setp(output_.data(), output_.data() + output_.size());
    return writeAll(descriptor_, pending) ? 0 : -1;
}

}  // namespace connect4
