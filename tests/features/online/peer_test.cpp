#include "features/online/connection.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "player/support/dice.hpp"
#include "support/catch.hpp"
#include "textui/text.hpp"

using namespace connect4;
using namespace connect4::online;
using namespace std::chrono_literals;

namespace {

using Act = Event::Kind;

/// Two peers, and the lines on their way to each.
struct TwoFriends {
    explicit TwoFriends(TimeControl clock = {}, Rules rules = {})
        : peers{Peer({HOST, "Ann", "", EventLog{{7, rules, Side::RED, clock}}}),
                Peer({GUEST, "Bob"})} {
        reconnect();
        settle();
    }

    Peer& of(Role role) { return peers.at(role); }
    Peer& host() { return of(HOST); }
    Peer& guest() { return of(GUEST); }
    const EventLog& log() { return host().meeting.log; }

    void reconnect() {
        inFlight = {};
        for (Peer& peer : peers) peer.open(now);
    }

    /// Returns false if no line was on its way.
    bool deliver(Role to) {
        std::string& bytes = inFlight.at(to);
        bytes += std::exchange(of(otherThan(to)).output, "");
        if (bytes.empty()) return false;
        const std::string line = bytes.substr(0, bytes.find('\n'));
        bytes.erase(0, line.size() + 1);
        of(to).receive(line, now);
        return true;
    }

    void settle() {
        while (deliver(GUEST) || deliver(HOST)) continue;
    }

    void act(Role role, const Event& event) {
        REQUIRE(of(role).propose(event, now));
        settle();
    }

    void move(int column) { act(log().toMove(), {Act::MOVE, log().toMove(), column}); }

    /// With both sides answering.
    void pass(Millis time) {
        const Time end = now + time;
        while (host().heartbeatDue() <= end) {
            now = host().heartbeatDue();
            host().tick(now);
            settle();
        }
        now = end;
    }

    Time now = Time{} + 1h;
    std::array<Peer, 2> peers;
    std::array<std::string, 2> inFlight;
};

void doSomething(TwoFriends& two, Dice& dice) {
    const Role role = dice.below(2) == 0 ? HOST : GUEST;
    Peer& peer = two.of(role);
    const int roll = dice.below(100);
    if (roll < 45) {
        for (int lines = 1 + dice.below(20); lines > 0; --lines) two.deliver(role);
    } else if (roll < 70) {
        peer.propose({Act::MOVE, role, dice.below(4)}, two.now);
    } else if (roll < 78) {
        const std::vector<Event> offers{
            {Act::UNDO, role}, {Act::DRAW}, {Act::HINTS}, {Act::REMATCH}};
        peer.propose(dice.pick(offers), two.now);
    } else if (roll < 92 && !peer.offers.empty()) {
        const Event offer = peer.offers.front();
        roll < 86 ? void(peer.propose(offer, two.now)) : peer.decline(offer);
    } else if (roll == 92) {
        peer.propose({Act::RESIGN, role}, two.now);
    } else if (roll == 93 || roll == 94) {
        if (roll == 93) peer = Peer(peer.meeting);  // killed, and started again
        two.reconnect();
    } else if (roll > 94) {
        two.now += 900ms;
        two.host().tick(two.now);
    }
}

}  // namespace

TEST_CASE("Friends agree on one log however their proposals cross, and through cuts and kills") {
    std::array<int, 7> seen{};
    for (int seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        Dice dice(seed, 0);
        TwoFriends two({seed % 2 * 2s, seed % 2 * 100ms}, Rules(4, 4, 3));
        for (int step = 0; step < 800; ++step) doSomething(two, dice);
        two.settle();
        REQUIRE(two.guest().meeting.log.events == two.log().events);
        REQUIRE(two.guest().meeting.expected().events.size() == two.log().events.size());
        REQUIRE(two.host().meeting.concluded == two.log().game.isOver());
        for (const Event& event : two.log().events) ++seen.at(static_cast<std::size_t>(event.kind));
    }
    CHECK(std::ranges::min(seen) > 0);
}

TEST_CASE("A move that was stored and never sent arrives after a kill") {
    TwoFriends two;
    two.move(3);
    REQUIRE(two.guest().propose({Act::MOVE, GUEST, 2}, two.now));
    for (Peer& peer : two.peers) peer = Peer(peer.meeting);
    two.reconnect();
    two.settle();
    CHECK(two.log().game.board().moves() == std::vector{3, 2});
}

TEST_CASE("An offer needs both, outlasts one's own move, and is answered by the friend's") {
    TwoFriends two;
    two.act(HOST, {Act::DRAW});
    two.move(0);
    CHECK(two.guest().offers == std::vector<Event>{{Act::DRAW}});
    two.move(1);
    CHECK(two.guest().offers.empty());

    two.act(HOST, {Act::UNDO, HOST});
    CHECK(two.log().game.board().discCount() == 2);
    two.act(GUEST, {Act::UNDO, HOST});
    CHECK(two.log().game.board().discCount() == 0);

    two.act(GUEST, {Act::RESIGN, GUEST});
    CHECK(two.guest().meeting.record().result() == "Red wins");
    for (const Role role : {GUEST, HOST}) two.act(role, {Act::REMATCH});
    CHECK(two.log().toMove() == GUEST);
    CHECK(two.log().wins.at(HOST) == 1);
}

TEST_CASE("An undo that is asked for while one's move is on its way takes back that move") {
    TwoFriends two;
    for (const int column : {0, 1, 2}) two.move(column);
    REQUIRE(two.guest().propose({Act::MOVE, GUEST, 3}, two.now));
    two.act(GUEST, {Act::UNDO, GUEST});
    REQUIRE(two.host().offers == std::vector<Event>{{Act::UNDO, GUEST}});
    two.act(HOST, {Act::UNDO, GUEST});
    CHECK(two.guest().meeting.record().moves == std::vector{0, 1, 2});
}

TEST_CASE("Neither side can move for the other, break the rules or agree alone") {
    for (const std::string line :
         {"event 2 move guest 4 0", "event 2 move host 4 0", "event 2 draw", "event 2 resign guest",
          "event 2 undo host", "event 2 hints", "event 2 time guest", "event 3 resign host",
          "propose 1 move guest 4 0", "clock -1"}) {
        CAPTURE(line);
        TwoFriends two;
        two.move(3);
        CHECK_THROWS_AS(two.guest().receive(line, two.now), BadInput);
        CHECK(two.guest().meeting.log.events.size() == 1);
    }
    for (const std::string line :
         {"propose 1 move guest 8 0", "propose 1 move host 4 0", "propose 1 resign host",
          "propose 1 rematch", "propose 2 move guest 4 0", "propose 1 undo guest"}) {
        CAPTURE(line);
        TwoFriends two;
        two.move(3);
        CHECK_THROWS_AS(two.host().receive(line, two.now), BadInput);
        CHECK(two.log().events.size() == 1);
    }
    TwoFriends two;
    two.move(3);
    two.guest().open(two.now);
    two.guest().receive("welcome 7 7 6 4 yes red 0 0 1 Ann", two.now);
    CHECK_THROWS_WITH(two.guest().receive("event 1 move host 1 0", two.now),
                      has("not what was played"));
}

TEST_CASE("A guest who returns takes no shorter log, and nothing new in its own name") {
    const auto faultAfter = [](const std::vector<std::string>& lines) -> std::string {
        TwoFriends two;
        two.move(3);
        two.guest().open(two.now);
        try {
            for (const std::string& line : lines) two.guest().receive(line, two.now);
        } catch (const BadInput& fault) {
            CHECK(two.guest().meeting.log.events.size() == 1);
            return fault.what();
        }
        return "";
    };
    const std::string twoEvents = "welcome 7 7 6 4 yes red 0 0 2 Ann";
    const std::string played = "event 1 move host 4 0";
    CHECK_THAT(faultAfter({"welcome 7 7 6 4 yes red 0 0 0 Ann"}), has("not what was played"));
    CHECK_THAT(faultAfter({twoEvents, played, "event 2 move guest 1 0"}), has("never agreed"));
    CHECK_THAT(faultAfter({twoEvents, played, "event 3 resign host"}), has("out of order"));
    CHECK_THAT(faultAfter({twoEvents, played, "say hello"}), has("not how a game begins"));
    CHECK(faultAfter({twoEvents, played, "event 2 resign host"}).empty());
}

TEST_CASE("A guest is told when another game takes the place of an unfinished one") {
    TwoFriends two;
    two.move(3);
    two.host() = Peer({HOST, "Ann", "", EventLog{{8}}});
    two.reconnect();
    two.settle();
    CHECK(std::ranges::count(two.guest().messages,
                             "This is another game. The unfinished one is stored.") == 1);
    CHECK(two.guest().meeting.log.events.empty());
}

TEST_CASE("The clock runs from the first disc, stands while a friend is away, and ends the game") {
    TwoFriends two({60s, 2s});
    two.pass(100s);
    two.move(3);
    CHECK(two.guest().timeLeft(HOST, two.now) == 62s);
    two.pass(10s);
    CHECK(two.guest().timeLeft(GUEST, two.now) == 50s);

    // The guest's laptop is closed.
    two.now += Peer::LONGEST_SILENCE;
    two.host().disconnect();
    two.now += 1h;
    two.reconnect();
    two.settle();
    CHECK(two.guest().timeLeft(GUEST, two.now) == 50s);

    two.pass(49999ms);
    CHECK_FALSE(two.log().game.isOver());
    two.pass(250ms);
    CHECK(two.guest().meeting.record().settled == Settlement::OUT_OF_TIME);
    CHECK(two.guest().meeting.record().result() == "Red wins");
}

TEST_CASE("An outage is charged to nobody's clock, however short of a broken connection") {
    for (const Role thinker : {GUEST, HOST}) {
        for (const Millis outage : {1100ms, 5000ms, 19000ms}) {
            CAPTURE(thinker, outage.count());
            TwoFriends two({4s});
            two.move(3);
            if (thinker == HOST) two.move(3);
            two.pass(2s);
            for (const Time end = two.now + outage; two.now < end;) {
                two.now += 100ms;
                two.host().tick(two.now);
            }
            two.settle();
            two.pass(1s);
            two.move(0);
            CHECK(two.log().timeLeft.at(thinker) == 1s);
            CHECK(two.log().timeLeft.at(otherThan(thinker)) == 4s);
        }
    }
}

TEST_CASE("Neither quitting nor a kill gives the turn's time back") {
    for (const auto& [thinker, quits] :
         {std::pair(GUEST, false), std::pair(HOST, false), std::pair(HOST, true)}) {
        TwoFriends two({60s});
        two.move(3);
        if (thinker == HOST) two.move(3);
        // A kill loses all that the peer has not asked to have stored.
        Meeting stored;
        for (int step = 0; step < 42; ++step) {
            two.pass(250ms);
            if (std::exchange(two.host().changed, false)) stored = two.host().meeting;
        }
        two.host().disconnect();
        REQUIRE(two.host().changed);
        two.host() = Peer(quits ? two.host().meeting : stored);
        two.now += 1h;
        two.reconnect();
        two.settle();
        CHECK(two.guest().timeLeft(thinker, two.now) == (quits ? 49500ms : 50000ms));
    }
}

TEST_CASE("A move that comes after the time has run out loses, for the host as for the guest") {
    for (const Role thinker : {GUEST, HOST}) {
        TwoFriends two({1s});
        two.move(3);
        if (thinker == HOST) two.move(3);
        two.pass(900ms);
        two.now += 100ms;
        two.of(thinker).propose({Act::MOVE, thinker, 0}, two.now);
        two.settle();
        CHECK(two.log().events.back() == Event{Act::TIME, thinker});
    }
}

TEST_CASE("Chat is short, safe and paced") {
    TwoFriends two;
    two.host().messages.clear();
    for (int i = 0; i < 100; ++i)
        two.host().receive("say \x1b[2J" + std::string(900, 'a'), two.now);
    const std::vector<std::string>& heard = two.host().messages;
    REQUIRE(heard.size() == 10);
    CHECK(heard[0] == "Bob: ?[2J" + std::string(196, 'a') + "...");
    CHECK(nameFrom(" x=exec:rm \a") == "x exec rm ?");
    CHECK(nameFrom("a\u200Fb\u061C") == "a?b?");
    CHECK(nameFrom("you") == "Friend");
}
