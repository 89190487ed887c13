#include "features/online/network.hpp"

#include <algorithm>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "relay.hpp"
#include "support/catch.hpp"
#include "textui/text.hpp"

using namespace connect4;
using namespace connect4::online;
using namespace std::chrono_literals;

namespace {

using Reported = Network::Report::Kind;

/// A host and perhaps a guest, whose time passes only when the test says so.
struct TwoEnds {
    void call(int port, const Key& key) { guest = Network::connect({"127.0.0.1", port}, key); }
    int port() const { return host->endpoint.port; }

    void serve() {
        if (const auto report = host->serve(now)) atHost.push_back(*report);
        if (const auto report = guest ? guest->serve(now) : std::nullopt)
            atGuest.push_back(*report);
    }

    void serveUntil(const std::function<bool()>& holds) {
        for (int tries = 0; !holds(); ++tries) {
            if (tries == 30000) FAIL("it never happened");
            serve();
            poll(nullptr, 0, 1);
        }
    }

    Time now = Time{} + 1h;
    std::unique_ptr<Network> host = Network::listen({"127.0.0.1", 0}, Key{1});
    std::unique_ptr<Network> guest;
    std::vector<Network::Report> atHost;
    std::vector<Network::Report> atGuest;
};

}  // namespace

TEST_CASE("Only the right key opens a connection, and the host hears nothing of a wrong one") {
    TwoEnds two;
    two.call(two.port(), Key{2});
    two.serveUntil([&] { return !two.atGuest.empty(); });
    CHECK(two.atGuest[0].kind == Reported::REJECTED);
    CHECK(two.atGuest[0].text == "the code is wrong");

    two.call(two.port(), Key{1});
    two.serveUntil([&] { return two.guest->isOpen() && two.host->isOpen(); });
    two.guest->send("one\ntwo\n" + std::string(Network::LONGEST_LINE + 1, 'x') + "\nthree\n");
    two.serveUntil([&] { return !two.host->isOpen(); });
    REQUIRE(two.atHost.size() == 4);
    CHECK(two.atHost[0].kind == Reported::OPENED);
    CHECK(two.atHost[1].text + two.atHost[2].text == "onetwo");
    CHECK(two.atHost[3].kind == Reported::CLOSED);
}

TEST_CASE("The handshake is TLS 1.3 with a pre-shared key and a fresh key share") {
    TwoEnds two;
    Relay relay(two.port());
    two.call(relay.port(), Key{1});
    two.serveUntil([&] {
        relay.pump();
        return two.guest->isOpen();
    });
    // The extensions of the ServerHello, as RFC 8446 lays it out.
    const std::string& hello = relay.recorded[Relay::FROM_HOST];
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(hello.at(at)); };
    const auto pair = [&](std::size_t at) { return byte(at) * std::size_t{256} + byte(at + 1); };
    std::set<std::size_t> types;
    for (std::size_t at = 44 + byte(43) + 5; at < 5 + pair(3); at += 4 + pair(at + 2)) {
        types.insert(pair(at));
        if (pair(at) == 43) CHECK(pair(at + 4) == 0x0304);
    }
    CHECK(types == std::set<std::size_t>{41, 43, 51});  // pre_shared_key, version, key_share
}

TEST_CASE("Strangers are taken at a limited rate, few are kept, and the friend still gets in") {
    TwoEnds two;
    std::vector<FileHandle> crowd;
    const auto hungUpOn = [&] {
        return std::ranges::count_if(crowd, [](const auto& one) { return !receiveFrom(one); });
    };
    const auto expectHungUpOn = [&](int count) {
        two.serveUntil([&] { return hungUpOn() >= count; });
        for (int more = 0; more < 50; ++more) two.serve();
        CHECK(hungUpOn() == count);
    };
    for (int i = 0; i < 12; ++i) {
        sendTo(crowd.emplace_back(connectTo(two.port())), "GET / HTTP/1.1\r\n\r\n");
    }
    expectHungUpOn(5);
    two.now += 1s;
    expectHungUpOn(9);
    two.now += 10s;
    expectHungUpOn(12);

    crowd.clear();
    for (std::size_t i = 0; i < Network::MAX_STRANGERS + 3; ++i) {
        crowd.push_back(connectTo(two.port()));
        two.now += 1s;
        for (int more = 0; more < 5; ++more) two.serve();
    }
    two.now += 10s;
    expectHungUpOn(3);
    CHECK(two.atHost.empty());
    two.call(two.port(), Key{1});
    two.serveUntil([&] { return two.host->isOpen(); });
}

TEST_CASE("A host of release 1 is named as the cause") {
    TwoEnds two;
    const PlainListener old;
    FileHandle caller;
    two.call(old.port, Key{1});
    two.serveUntil([&] {
        if (!caller.isOpen()) caller = old.answer();
        if (!receiveFrom(caller).value_or("").empty()) sendTo(caller, "refused stranger\n");
        return !two.atGuest.empty();
    });
    CHECK_THAT(two.atGuest[0].text, has("connect4 1, they must upgrade"));
}

TEST_CASE("A generated code has twenty characters, each any of thirty-two") {
    std::vector<std::set<char>> seen(23);
    for (int i = 0; i < 2000; ++i) {
        const std::string code = generateCode();
        REQUIRE(code.size() == seen.size());
        REQUIRE(readCode(code) == code);
        REQUIRE(Invitation{{"192.0.2.1", 4404}, code}.isSafe());
        for (std::size_t at = 0; at < code.size(); ++at) seen[at].insert(code[at]);
    }
    CHECK(std::ranges::count(seen, 32, [](const auto& set) { return std::ssize(set); }) == 20);
}

TEST_CASE("The key is the scrypt of the code") {
    // hashlib.scrypt(b"k7mq2x", salt=b"connect4 protocol 2", n=32768, r=8, p=1, dklen=32)
    std::string hex;
    for (const unsigned char byte : keyFromCode("k7mq2x")) hex += fmt::format("{:02x}", byte);
    CHECK(hex == "14c9f17bbf74274acb316788d5c2deec299d4b8656fa544cee5a3898c1dd748b");
}

TEST_CASE("A weak code is safe only on this computer") {
    for (const std::string code : {"k7mq2x", "passwordpasswordpassword", "1-2-3-4-5-6-7-8-9-0-1-2",
                                   "abcdefghijklmnopqrstuvwxyz", "aaaaaaaaaaaaaaaaaaaaaaaa"}) {
        for (const std::string host : {"127.0.0.1", "127.8.8.8", "::1", "localhost", "0.0.0.0",
                                       "::", "192.0.2.1", "127.0.0.1.example"}) {
            CAPTURE(code, host);
            const std::set<std::string> here{"127.0.0.1", "127.8.8.8", "::1", "localhost"};
            CHECK(Invitation{{host, 4404}, code}.isSafe() == here.contains(host));
        }
    }
}

TEST_CASE("An invitation is read back from the line that is sent") {
    const Invitation sent{{"::1", 4404}, "ab-cd"};
    CHECK(sent.command() == "connect4 join \"[::1]:4404\" ab-cd");
    const Invitation read = Invitation::parse("try `" + sent.command() + '`');
    CHECK(read.where.toString() + read.code == "[::1]:4404ab-cd");
    CHECK_THROWS_AS(Invitation::parse("connect4 join $(x):4404 code"), BadInput);
}
