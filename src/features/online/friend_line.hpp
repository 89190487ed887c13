#pragma once

#include <functional>
#include <string>
#include <utility>

#include "features/online/network/link.hpp"
#include "textui/terminal/view.hpp"

namespace connect4 {

/// A Link, served whenever the view waits, with what has happened on it put into words.
class FriendLine final : public Background {
public:
    /// Throws std::runtime_error.
    FriendLine(const Meeting& meeting, const network::Endpoint& where, MeetingStore store,
               View& view);
    FriendLine(const FriendLine&) = delete;
    FriendLine& operator=(const FriendLine&) = delete;
    ~FriendLine() override { close(); }

    PollSet wakers() const override;
    void serve() override;
    bool takeNews() override { return std::exchange(hasNews_, false); }

    const network::Link& link() const { return link_; }
    const friends::Party& party() const { return link_.party(); }
    const friends::Standing& standing() const { return party().standing(); }

    /// The command that the friend runs.
    std::string invitation() const;

    /// The clocks as they stand, and the talk.
    Company company() const;

    // Each is stored and sent at once. They return false if the party refuses.
    bool wish(const friends::Entry& entry);
    void decline(const friends::Entry& offer);
    bool say(const std::string& text);

    void addToTalk(const std::string& line);
    void close();

    /// How long a guest goes on calling a host that it has not yet reached.
    void callFor(friends::Millis patience);
    const std::string& lastTrouble() const { return lastTrouble_; }

    /// Called after news, and as the clock ticks.
    std::function<void()> redraw;

private:
    void collectTalk();

    network::Link link_;
    View& view_;
    bool isOpen_ = true;
    bool hasNews_ = false;
    Company talk_;
    std::string lastTrouble_;
};

}  // namespace connect4
