#include "features/online/network/dialler.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

namespace connect4::network {

void Dialler::addTo(PollSet& wakers, Time now) const {
    wakers.descriptors.push_back({call_.descriptor(), POLLOUT, 0});
    wakeBy(wakers, due_, now);
}

std::optional<Wire> Dialler::serve(Time now) {
    if (!call_.isOpen()) {
        if (now < due_) return std::nullopt;
        const Address& address = addresses_.at(next_);
        call_ = prepared(socket(address.storage.ss_family, SOCK_STREAM, 0));
        due_ = now + TIME_TO_ANSWER;
        if (!call_.isOpen() || (connect(call_.descriptor(), address.raw(), address.length) != 0 &&
                                errno != EINPROGRESS)) {
            fail(errno, now);
            return std::nullopt;
        }
    }
    pollfd call{call_.descriptor(), POLLOUT, 0};
    int cause = ETIMEDOUT;
    socklen_t size = sizeof cause;
    if (poll(&call, 1, 0) > 0) {
        getsockopt(call.fd, SOL_SOCKET, SO_ERROR, &cause, &size);
    } else if (now < due_) {
        return std::nullopt;
    }
    if (cause != 0) {
        fail(cause, now);
        return std::nullopt;
    }
    failure_ = "no game answers there";
    pause(now);  // a tunnel answers even when the host behind it is down
    return Wire(std::exchange(call_, FileHandle{}));
}

void Dialler::fail(int cause, Time now) {
    failure_ = std::generic_category().message(cause);
    call_ = FileHandle{};
    next_ = (next_ + 1) % addresses_.size();
    next_ == 0 ? pause(now) : void(due_ = {});
}

void Dialler::pause(Time now) {
    due_ = now + pause_;
    pause_ = std::min(2 * pause_, LONGEST_PAUSE);
}

}  // namespace connect4::network
