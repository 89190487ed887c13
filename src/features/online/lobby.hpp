// Beginning a game with a friend, or going on with one.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "features/online/invitation.hpp"
#include "features/online/meeting_store.hpp"
#include "textui/activity.hpp"

namespace connect4::online {

inline constexpr int USUAL_PORT = 4404;
inline constexpr const char* THIS_COMPUTER = "127.0.0.1";

/// What the host asks for. The rest is as in the game that goes on, or else the default.
struct Hosting {
    std::optional<std::string> address{};
    std::optional<int> port{};
    std::optional<std::string> code{};
    std::optional<Rules> rules{};
    std::optional<Side> side{};
    std::optional<TimeControl> clock{};
};

/// Each way into a game waits until it can begin, and throws std::runtime_error if it cannot.
class Lobby {
public:
    Lobby(View& view, const Context& context);

    /// The one given, or else the one used last, or else the login name.
    std::string name() const;
    void setName(const std::string& name);

    /// Those that no other copy of the program has open, the latest first.
    std::vector<Meeting> unfinishedMeetings() const;

    /// Goes on with the latest unfinished game that agrees with `hosting`, or else hostNew().
    Next host(const Hosting& hosting);
    Next hostNew(const Hosting& hosting);
    Next join(const Invitation& invitation);
    Next resume(const Meeting& meeting);
    /// A game whose meeting is not stored here is only opened to look through.
    Next resume(const GameStart& stored);

private:
    Next hostAgain(const Meeting& stored, const Hosting& hosting);

    View& view_;
    const Context& context_;
    std::shared_ptr<MeetingStore> store_;
    std::optional<std::string> name_;
};

/// Gives a meeting a new code if its own is not safe at this address. Returns whether it did.
bool renewUnsafeCode(Meeting& meeting, const Endpoint& where);

}  // namespace connect4::online
