#include "features/online/party.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "player/support/dice.hpp"
#include "support/catch.hpp"

using namespace connect4;
using namespace connect4::friends;
using namespace std::chrono_literals;

namespace {

using Act = Entry::Kind;

/// Two parties, and the bytes on their way to each.
struct TwoFriends {
    explicit TwoFriends(TimeControl clock = {}, Rules rules = {})
        : parties{Party({Role::HOST, "Ann", "", Ledger({7, rules, Side::RED, clock})}),
                  Party({Role::GUEST, "Bob"})} {
        reconnect();
        settle();
    }

    Party& of(Role role) { return parties.at(seatOf(role)); }
    Party& host() { return of(Role::HOST); }
    Party& guest() { return of(Role::GUEST); }
    const Ledger& ledger() { return host().standing().ledger; }

    void reconnect() {
        inFlight = {};
        cutters = {};
        guest().knock("code", now);
        Refusal refusal{};
        host().admit(readHello(trimmed(guest().takeOutput(), "\n"), refusal).value(), now);
    }

    bool deliver(Role to, std::size_t most = SIZE_MAX) {
        std::string& bytes = inFlight.at(seatOf(to));
        bytes += of(otherThan(to)).takeOutput();
        const std::string piece = bytes.substr(0, most);
        bytes.erase(0, most);
        for (const std::string& line : cutters.at(seatOf(to)).feed(piece))
            of(to).receive(line, now);
        return !piece.empty();
    }

    void settle() {
        while (deliver(Role::GUEST) || deliver(Role::HOST)) continue;
    }

    void act(Role role, const Entry& entry) {
        REQUIRE(of(role).wish(entry, now));
        settle();
    }

    void move(int column) { act(ledger().toMove(), {Act::MOVE, ledger().toMove(), column}); }

    /// With both sides answering.
    void pass(Millis time) {
        const Time end = now + time;
        while (host().due() <= end) {
            now = host().due();
            host().tick(now);
            settle();
        }
        now = end;
    }

    Time now = Time{} + 1h;
    std::array<Party, 2> parties;
    std::array<std::string, 2> inFlight;
    std::array<LineCutter, 2> cutters;
};

void doSomething(TwoFriends& two, Dice& dice) {
    const Role role = dice.below(2) == 0 ? Role::HOST : Role::GUEST;
    Party& party = two.of(role);
    const int roll = dice.below(100);
    if (roll < 45) {
        two.deliver(role, 1 + dice.below(60));
    } else if (roll < 70) {
        party.wish({Act::MOVE, role, dice.below(4)}, two.now);
    } else if (roll < 78) {
        const std::vector<Entry> offers{
            {Act::UNDO, role}, {Act::DRAW}, {Act::HINTS}, {Act::REMATCH}};
        party.wish(dice.pick(offers), two.now);
    } else if (roll < 92 && !party.offers().empty()) {
        const Entry offer = party.offers().front();
        roll < 86 ? void(party.wish(offer, two.now)) : party.decline(offer);
    } else if (roll == 92) {
        party.wish({Act::RESIGN, role}, two.now);
    } else if (roll == 93 || roll == 94) {
        if (roll == 93) party = Party(party.standing());  // killed, and started again
        two.reconnect();
    } else if (roll > 94) {
        two.now += 700ms;
        two.host().tick(two.now);
    }
}

}  // namespace

TEST_CASE("Friends agree on one ledger however their wishes cross, and through cuts and kills") {
    std::array<int, 7> seen{};
    for (int seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        Dice dice(seed, 0);
        TwoFriends two({seed % 2 * 2s, seed % 2 * 100ms}, Rules(4, 4, 3));
        for (int step = 0; step < 800; ++step) doSomething(two, dice);
        two.settle();
        REQUIRE(two.guest().standing().ledger.entries() == two.ledger().entries());
        REQUIRE(two.guest().standing().expected().size() == two.ledger().size());
        REQUIRE(two.host().standing().concluded == two.ledger().isOver());
        for (const Entry& entry : two.ledger().entries())
            ++seen.at(static_cast<std::size_t>(entry.kind));
    }
    CHECK(std::ranges::min(seen) > 0);
}

TEST_CASE("A move that was stored and never sent arrives after a kill") {
    TwoFriends two;
    two.move(3);
    REQUIRE(two.guest().wish({Act::MOVE, Role::GUEST, 2}, two.now));
    for (Party& party : two.parties) party = Party(party.standing());
    two.reconnect();
    two.settle();
    CHECK(two.ledger().board().moves() == std::vector{3, 2});
}

TEST_CASE("An offer needs both, outlasts one's own move, and is answered by the friend's") {
    TwoFriends two;
    two.act(Role::HOST, {Act::DRAW});
    two.move(0);
    CHECK(two.guest().offers() == std::vector<Entry>{{Act::DRAW}});
    two.move(1);
    CHECK(two.guest().offers().empty());

    two.act(Role::HOST, {Act::UNDO, Role::HOST});
    CHECK(two.ledger().board().discCount() == 2);
    two.act(Role::GUEST, {Act::UNDO, Role::HOST});
    CHECK(two.ledger().board().discCount() == 0);

    two.act(Role::GUEST, {Act::RESIGN, Role::GUEST});
    CHECK(two.guest().standing().record().result() == "Red wins");
    for (const Role role : {Role::GUEST, Role::HOST}) two.act(role, {Act::REMATCH});
    CHECK(two.ledger().toMove() == Role::GUEST);
    CHECK(two.ledger().winsOf(Role::HOST) == 1);
}

TEST_CASE("Neither side can move for the other, break the rules or agree alone") {
    for (const std::string line :
         {"entry 2 move guest 4 0", "entry 2 move host 4 0", "entry 2 draw", "entry 2 resign guest",
          "entry 2 undo host", "entry 2 hints", "entry 2 time guest", "entry 3 resign host",
          "wish 1 move guest 4 0", "clock -1"}) {
        CAPTURE(line);
        TwoFriends two;
        two.move(3);
        CHECK_THROWS_AS(two.guest().receive(line, two.now), BadInput);
        CHECK(two.guest().standing().ledger.size() == 1);
    }
    for (const std::string line :
         {"wish 1 move guest 8 0", "wish 1 move host 4 0", "wish 1 resign host", "wish 1 rematch",
          "wish 2 move guest 4 0", "wish 1 undo guest"}) {
        CAPTURE(line);
        TwoFriends two;
        two.move(3);
        CHECK_THROWS_AS(two.host().receive(line, two.now), BadInput);
        CHECK(two.ledger().size() == 1);
    }
    TwoFriends two;
    two.move(3);
    two.guest().knock("code", two.now);
    two.guest().receive("welcome 1 7 7 6 4 yes red 0 0 1 Ann", two.now);
    CHECK_THROWS_WITH(two.guest().receive("entry 1 move host 1 0", two.now),
                      has("not what was played"));
}

TEST_CASE("A guest who returns takes no shorter ledger, and nothing new in its own name") {
    const auto faultAfter = [](const std::vector<std::string>& lines) -> std::string {
        TwoFriends two;
        two.move(3);
        two.guest().knock("code", two.now);
        try {
            for (const std::string& line : lines) two.guest().receive(line, two.now);
        } catch (const BadInput& fault) {
            CHECK(two.guest().standing().ledger.size() == 1);
            return fault.what();
        }
        return "";
    };
    const std::string twoEntries = "welcome 1 7 7 6 4 yes red 0 0 2 Ann";
    const std::string played = "entry 1 move host 4 0";
    CHECK_THAT(faultAfter({"welcome 1 7 7 6 4 yes red 0 0 0 Ann"}),
               has("not the one that was played"));
    CHECK_THAT(faultAfter({twoEntries, played, "entry 2 move guest 1 0"}), has("never agreed"));
    CHECK_THAT(faultAfter({twoEntries, played, "entry 3 resign host"}), has("out of order"));
    CHECK_THAT(faultAfter({twoEntries, played, "say hello"}), has("not how a game begins"));
    CHECK(faultAfter({twoEntries, played, "entry 2 resign host"}).empty());
}

TEST_CASE("A guest is told when another game takes the place of an unfinished one") {
    TwoFriends two;
    two.move(3);
    two.host() = Party({Role::HOST, "Ann", "", Ledger({8})});
    two.reconnect();
    two.settle();
    CHECK(std::ranges::count(two.guest().takeNotices(), Notice::Kind::BEGAN_ANEW, &Notice::kind) ==
          1);
    CHECK(two.guest().standing().ledger.size() == 0);
}

TEST_CASE("The clock runs from the first disc, stands while a friend is away, and ends the game") {
    TwoFriends two({60s, 2s});
    two.pass(100s);
    two.move(3);
    CHECK(two.guest().timeLeft(Role::HOST, two.now) == 62s);
    two.pass(10s);
    CHECK(two.guest().timeLeft(Role::GUEST, two.now) == 50s);

    // The guest's laptop is closed.
    two.now += Party::LONGEST_SILENCE;
    REQUIRE(two.host().hasFallenSilent(two.now));
    two.host().disconnect(two.now);
    two.now += 1h;
    two.reconnect();
    two.settle();
    CHECK(two.guest().timeLeft(Role::GUEST, two.now) == 50s);

    two.pass(49999ms);
    CHECK_FALSE(two.ledger().isOver());
    two.pass(1ms);
    CHECK(two.guest().standing().record().settled == Settlement::OUT_OF_TIME);
    CHECK(two.guest().standing().record().result() == "Red wins");
}

TEST_CASE("A host whose time runs out just as the line drops can still move") {
    TwoFriends two({1s});
    two.move(3);
    two.move(3);
    two.now += 2s;
    two.host().disconnect(two.now);
    CHECK(two.host().wish({Act::MOVE, Role::HOST, 0}, two.now));
    CHECK(two.ledger().timeLeft(Role::HOST) == 0s);
}

TEST_CASE("Chat is short, safe and paced") {
    TwoFriends two;
    two.host().takeNotices();
    for (int i = 0; i < 100; ++i)
        two.host().receive("say \x1b[2J" + std::string(900, 'a'), two.now);
    const std::vector<Notice> heard = two.host().takeNotices();
    REQUIRE(heard.size() == 10);
    CHECK(heard[0].text == "?[2J" + std::string(196, 'a') + "...");
    CHECK(nameFrom(" x=exec:rm \a") == "x exec rm ?");
    CHECK(nameFrom("a\u200Fb\u061C") == "a?b?");
    CHECK(nameFrom("you") == "Friend");
}
