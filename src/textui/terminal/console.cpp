#include "textui/terminal/console.hpp"

#include <sys/select.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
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

DescriptorBuffer::int_type DescriptorBuffer::underflow() {
    ssize_t size = 0;
    while ((size = read(descriptor_, input_.data(), input_.size())) < 0) {
        if (!awaitRetry(descriptor_, POLLIN))
            throw std::ios_base::failure("read", {errno, std::generic_category()});
    }
    setg(input_.data(), input_.data(), input_.data() + size);
    return size == 0 ? traits_type::eof() : traits_type::to_int_type(input_[0]);
}

DescriptorBuffer::DescriptorBuffer(int descriptor)
    : descriptor_(descriptor), isTerminal_(isatty(descriptor) != 0) {}

DescriptorBuffer::int_type DescriptorBuffer::overflow(int_type character) {
    if (character == traits_type::eof()) return traits_type::not_eof(character);
    const char byte = traits_type::to_char_type(character);
    return xsputn(&byte, 1) == 1 ? character : traits_type::eof();
}

std::streamsize DescriptorBuffer::xsputn(const char* text, std::streamsize count) {
    const std::string_view added(text, static_cast<std::size_t>(count));
    pending_ += added;
    const bool endsLine = isTerminal_ && added.find('\n') != std::string_view::npos;
    const bool isDue = endsLine || pending_.size() >= BUFSIZ;
    return !isDue || sync() == 0 ? count : 0;
}

int DescriptorBuffer::sync() {
    std::string_view rest = pending_;
    while (!rest.empty()) {
        const ssize_t written = write(descriptor_, rest.data(), rest.size());
        if (written < 0 && !awaitRetry(descriptor_, POLLOUT)) break;
        if (written > 0) rest.remove_prefix(static_cast<std::size_t>(written));
    }
    const bool wroteAll = rest.empty();
    pending_.clear();
    return wroteAll ? 0 : -1;
}

}  // namespace connect4
