#include "features/online/network/porch.hpp"

#include <algorithm>
#include <cerrno>
#include <stdexcept>
#include <system_error>
#include <tuple>
#include <utility>

namespace connect4::network {

using friends::Refusal;

Porch::Porch(const Endpoint& where, std::string code, std::uint64_t id)
    : code_(std::move(code)), id_(id) {
    Address address = resolve(where).front();
    listener_ = prepared(socket(address.storage.ss_family, SOCK_STREAM, 0));
    const int descriptor = listener_.descriptor();
    const int on = 1;
    // So that a host that was killed gets its port back at once.
    if (!listener_.isOpen() ||
        setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) != 0 ||
        bind(descriptor, address.raw(), address.length) != 0 ||
        listen(descriptor, SOMAXCONN) != 0 ||
        getsockname(descriptor, address.raw(), &address.length) != 0) {
        const int cause = errno;
        throw std::system_error(cause, std::generic_category(),
                                "cannot listen on " + printable(where.toString(), 100));
    }
    endpoint_ = address.inNumbers();
}

void Porch::addTo(PollSet& wakers, Time now) const {
    if (now < restUntil_) {
        wakeBy(wakers, restUntil_, now);
    } else {
        wakers.descriptors.push_back({listener_.descriptor(), POLLIN, 0});
    }
    for (const Caller& caller : callers_) {
        wakers.descriptors.push_back(caller.wire.waker());
        wakeBy(wakers, caller.hello ? guesses_.due() : caller.deadline, now);
    }
}

std::optional<Porch::Guest> Porch::serve(Time now) {
    accept(now);
    for (Caller& caller : callers_) listenTo(caller, now);
    std::optional<Guest> guest;
    while (!guest) {
        std::erase_if(callers_, [](const Caller& caller) { return !caller.wire.isOpen(); });
        Caller* caller = nextToCheck(now);
        if (caller == nullptr) break;
        if (caller->hello && caller->hello->code == code_) {
            guest = Guest{std::exchange(caller->wire, Wire{}), *caller->hello};
        } else {
            caller->wire.close(lineOf(Refusal::CODE));
        }
    }
    std::erase_if(callers_, [](const Caller& caller) { return !caller.wire.isOpen(); });
    return guest;
}

/// A few at a time, so that each is listened to before a crowd can push it out.
void Porch::accept(Time now) {
    for (std::size_t count = 0; count < MAX_CALLERS / 8; ++count) {
        Address from;
        FileHandle socket = prepared(::accept(listener_.descriptor(), from.raw(), &from.length));
        if (!socket.isOpen()) {
            if (errno == EAGAIN || errno == EINTR || errno == ECONNABORTED) return;
            callers_.empty() ? void(restUntil_ = now + std::chrono::seconds(1)) : makeRoom();
            return;
        }
        if (callers_.size() == MAX_CALLERS) makeRoom();
        callers_.push_back({Wire(std::move(socket)), from.inNumbers().host, now + TIME_TO_SPEAK});
    }
}

std::ptrdiff_t Porch::crowdOf(const Caller& caller) const {
    return std::ranges::count(callers_, caller.address, &Caller::address);
}

/// From the address with the most callers: the one that has been silent longest, or else the last
/// in the queue, so that whoever has a place in it gets to the front.
void Porch::makeRoom() {
    const auto rank = [&](const Caller& caller) {
        const std::ptrdiff_t place = &caller - callers_.data();
        return std::tuple(crowdOf(caller), !caller.hello, caller.hello ? place : -place);
    };
    const auto leaver = std::ranges::max_element(callers_, {}, rank);
    leaver->wire.close(lineOf(Refusal::BUSY));
    callers_.erase(leaver);
}

void Porch::listenTo(Caller& caller, Time now) {
    const std::vector<std::string> lines = caller.wire.receive();
    if (caller.hello) return;
    Refusal refusal = Refusal::BUSY;
    if (!lines.empty()) caller.hello = friends::readHello(lines.front(), refusal);
    if (!caller.hello && (!lines.empty() || now >= caller.deadline))
        caller.wire.close(lineOf(refusal));
}

/// One who knows the id has been here before, and does not queue. Addresses with few callers go
/// first.
Porch::Caller* Porch::nextToCheck(Time now) {
    Caller* next = nullptr;
    for (Caller& caller : callers_) {
        if (!caller.hello) continue;
        if (caller.hello->id == id_) return &caller;
        if (now >= guesses_.due() && (next == nullptr || crowdOf(caller) < crowdOf(*next)))
            next = &caller;
    }
    return next != nullptr && guesses_.admits(now) ? next : nullptr;
}

}  // namespace connect4::network
