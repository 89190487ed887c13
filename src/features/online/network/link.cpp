#include "features/online/network/link.hpp"

#include <array>
#include <stdexcept>
#include <utility>

namespace connect4::network {

using friends::Refusal;

Link::Link(const Meeting& meeting, const Endpoint& where, MeetingStore store)
    : party_(meeting.standing),
      endpoint_(where),
      code_(meeting.code),
      store_(std::move(store)),
      storedId_(meeting.standing.ledger.terms().id) {
    if (meeting.standing.role == friends::Role::HOST) {
        endpoint_ = porch_.emplace(where, code_, storedId_).endpoint();
    } else {
        dialler_.emplace(where);
    }
    flush();
}

PollSet Link::wakers(Time now) const {
    PollSet wakers;
    if (porch_) porch_->addTo(wakers, now);
    if (wire_.isOpen()) {
        wakers.descriptors.push_back(wire_.waker());
        wakeBy(wakers, party_.due(), now);
    } else if (dialler_) {
        dialler_->addTo(wakers, now);
        if (callUntil_ && !dialler_->isCalling()) wakeBy(wakers, *callUntil_, now);
    }
    if (gameStored_ != party_.revision() || (party_.isConnected() && !wire_.isOpen()))
        wakers.within({});
    return wakers;
}

/// What the friend has done is stored by the next call, so that the disk does not delay the screen.
void Link::serve(Time now) {
    flush();
    if (gameStored_ != party_.revision()) saveGame();
    if (wire_.isOpen() && party_.hasFallenSilent(now)) wire_.close();
    read(now);
    if (!wire_.isOpen()) party_.disconnect(now);
    if (party_.friendHasLeft() && party_.standing().concluded) dialler_.reset();
    party_.tick(now);
    answerOrCall(now);
    if (stored_ == party_.revision()) flush();
}

void Link::answerOrCall(Time now) {
    if (porch_) {
        std::optional<Porch::Guest> guest = porch_->serve(now);
        if (!guest) return;
        // The old connection may be dead without our knowing.
        wire_.close(lineOf(Refusal::REPLACED));
        wire_ = std::move(guest->wire);
        party_.admit(guest->hello, now);
    } else if (dialler_ && party_.isConnected()) {
        dialler_->reset();
        callUntil_.reset();
    } else if (dialler_ && !wire_.isOpen() && !dialler_->isCalling() && callUntil_ &&
               now >= *callUntil_) {
        troubles_.push_back(foundBusy_ ? "the host is busy with other callers"
                                       : dialler_->failure());
        dialler_.reset();
    } else if (dialler_ && !wire_.isOpen()) {
        std::optional<Wire> wire = dialler_->serve(now);
        if (!wire) return;
        wire_ = std::move(*wire);
        party_.knock(code_, now);
    }
}

void Link::read(Time now) {
    try {
        for (const std::string& line : wire_.receive()) party_.receive(line, now);
    } catch (const friends::Refused& refused) {
        takeRefusal(refused.reason);
    } catch (const BadInput& breach) {
        takeBreach(breach.what());
    }
}

void Link::takeRefusal(Refusal reason) {
    static constexpr std::array CAUSES{
        "the host did not understand this program",
        "the host has another version of connect4, which this one cannot play with",
        "the host says that the code is wrong",
        "the host is busy",
        "someone has joined with the same code from another terminal",
        "the host has refused a move or an offer as against the rules"};
    wire_.close();
    if (reason == Refusal::BUSY) {
        // The host is there, and a crowd at its door must not keep the friend out.
        if (callUntil_ && !std::exchange(foundBusy_, true)) *callUntil_ += TIME_FOR_BUSY_HOST;
        return;
    }
    dialler_.reset();
    troubles_.emplace_back(CAUSES.at(static_cast<std::size_t>(reason)));
}

void Link::takeBreach(const std::string& what) {
    flush();
    saveGame();
    wire_.close(porch_ ? lineOf(Refusal::BREACH) : "");
    troubles_.push_back("the other side broke the protocol: " + what);
    if (porch_) return;
    dialler_.reset();
    // Otherwise two honest sides whose files differ could never play on.
    if (party_.standing().hasMet())
        troubles_.back() += "; joining again takes the host's account of the game";
    store_.forget();
    forgotten_ = true;
}

void Link::storing(const std::function<void()>& save) {
    try {
        save();
    } catch (const std::runtime_error& error) {
        if (!std::exchange(warned_, true))
            troubles_.push_back(std::string("this game is not being saved: ") + error.what());
    }
}

void Link::flush() {
    const friends::Standing& standing = party_.standing();
    const std::uint64_t id = standing.ledger.terms().id;
    if (std::exchange(stored_, party_.revision()) != party_.revision() && id != 0 && !forgotten_) {
        if (std::exchange(storedId_, id) != id) store_.startAfresh();
        storing([&] { store_.save({endpoint_.toString(), code_, standing}); });
    }
    wire_.send(party_.takeOutput());
}

void Link::saveGame() {
    gameStored_ = party_.revision();
    if (party_.standing().hasMet()) storing([&] { store_.saveGame(party_.standing()); });
}

void Link::close() {
    const auto now = [] { return std::chrono::steady_clock::now(); };
    party_.sayGoodbye();
    flush();
    wire_.finishSending();
    for (const Time limit = now() + std::chrono::seconds(1);
         party_.isConnected() && wire_.isOpen() && now() < limit;) {
        PollSet wakers{{wire_.waker()}};
        wakeBy(wakers, limit, now());
        wakers.sleep();
        read(now());
    }
    flush();
    saveGame();
    wire_.close();
    porch_.reset();
    party_.standing().hasMet() ? store_.startAfresh() : store_.forget();
}

}  // namespace connect4::network
