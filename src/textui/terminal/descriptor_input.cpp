#include "textui/terminal/descriptor_input.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <ios>
#include <string_view>
#include <system_error>

#include "textui/terminal/background_task.hpp"

namespace connect4 {
namespace {

/// After a failed read or write: whether to try again, once the descriptor is ready.
bool awaitRetry(int descriptor, short event) {
    if (errno != EAGAIN) return errno == EINTR;
    PollSet{{{descriptor, event, 0}}}.sleep();
    return true;
}

}  // namespace

DescriptorInput::int_type DescriptorInput::underflow() {
    ssize_t size = 0;
    while ((size = read(descriptor_, buffer_.data(), buffer_.size())) < 0) {
        if (!awaitRetry(descriptor_, POLLIN))
            throw std::ios_base::failure("read", {errno, std::generic_category()});
    }
    setg(buffer_.data(), buffer_.data(), buffer_.data() + size);
    return size == 0 ? traits_type::eof() : traits_type::to_int_type(buffer_[0]);
}

std::streamsize DescriptorInput::showmanyc() {
    return isReadable(descriptor_) ? 1 : 0;
}

DescriptorOutput::DescriptorOutput(int descriptor)
    : descriptor_(descriptor), isTerminal_(isatty(descriptor) != 0) {}

DescriptorOutput::int_type DescriptorOutput::overflow(int_type character) {
    if (character == traits_type::eof()) return traits_type::not_eof(character);
    const char byte = traits_type::to_char_type(character);
    return xsputn(&byte, 1) == 1 ? character : traits_type::eof();
}

std::streamsize DescriptorOutput::xsputn(const char* text, std::streamsize count) {
    const std::string_view added(text, static_cast<std::size_t>(count));
    pending_ += added;
    const bool endsLine = isTerminal_ && added.find('\n') != std::string_view::npos;
    const bool isDue = endsLine || pending_.size() >= BUFSIZ;
    return !isDue || writePending() ? count : 0;
}

bool DescriptorOutput::writePending() {
    std::string_view rest = pending_;
    while (!rest.empty()) {
        const ssize_t written = write(descriptor_, rest.data(), rest.size());
        if (written < 0 && !awaitRetry(descriptor_, POLLOUT)) break;
        if (written > 0) rest.remove_prefix(static_cast<std::size_t>(written));
    }
    const bool wroteAll = rest.empty();
    pending_.clear();
    return wroteAll;
}

}  // namespace connect4
