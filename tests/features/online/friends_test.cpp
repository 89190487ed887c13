#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "player/support/joining_thread.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/proxy.hpp"
#include "support/pseudo_terminal.hpp"
#include "features/online/network/link.hpp"
#include "textui/storage/fields.hpp"
#include "features/online/friend_file.hpp"
#include "textui/storage/game_store.hpp"

using namespace connect4;

namespace {

/// A real binary with a state folder of its own.
struct Person {
    fs::path home;
    std::unique_ptr<PseudoTerminal> program{};
    /// What it has shown since the last text that was waited for.
    std::string unread{};

    void start(std::vector<std::string> arguments) {
        program.reset();  // kill -9
        unread.clear();
        setenv("XDG_STATE_HOME", home.c_str(), 1);
        arguments.insert(arguments.end(), {"--hash", "1", "--movetime", "20"});
        program = std::make_unique<PseudoTerminal>(arguments);
    }

    void type(const std::string& line) const { program->send(line + '\n'); }
    std::vector<fs::path> games() const { return storedGames(home / "connect4"); }
};

/// Ann hosts, and Bob joins through the proxy.
class Evening : public Sandbox {
public:
    void waitUntil(const std::string& what, const std::function<bool()>& holds) {
        const auto giveUp = std::chrono::steady_clock::now() + std::chrono::seconds(60);
        while (!holds()) {
            if (std::chrono::steady_clock::now() > giveUp)
                FAIL("never saw " << what << "\nAnn:\n" << ann.unread << "\nBob:\n" << bob.unread);
            if (proxy) proxy->pump();
            for (Person* person : {&ann, &bob}) {
                if (person->program) person->unread += person->program->receive(0).value_or("");
            }
            poll(nullptr, 0, 1);
        }
        SUCCEED();
    }

    /// Returns what came before it.
    std::string see(Person& person, const std::string& text) {
        waitUntil(text, [&] { return countOf(person.unread, text) > 0; });
        std::string before = person.unread.substr(0, person.unread.find(text));
        person.unread.erase(0, before.size() + text.size());
        return before;
    }

    void readInvitation() {
        see(ann, "connect4 join 127.0.0.1:");
        port = std::stoi(see(ann, " "));
        waitUntil("the code", [&] { return ann.unread.size() >= 6; });
        code = ann.unread.substr(0, 6);
        proxy.emplace(port);
    }

    void host(std::vector<std::string> flags = {}) {
        flags.insert(flags.begin(), {"host", "--plain", "--port", "0", "--name", "Ann"});
        ann.start(flags);
        readInvitation();
    }

    std::string address() const { return "127.0.0.1:" + std::to_string(proxy.value().port); }

    void join() {
        bob.start({"join", address(), code, "--plain", "--name", "Bob"});
        see(bob, "You have joined Ann.");
        see(ann, "Bob has joined.");
    }

    void move(Person& mover, const std::string& column) {
        mover.type(column);
        for (Person* person : {&ann, &bob}) see(*person, " plays " + column);
    }

    /// What the host answers to these bytes before it hangs up.
    std::string answerTo(const std::string& bytes, std::string afterWelcome = "") {
        network::Wire wire(connectTo(port));
        wire.send(bytes);
        std::string answer;
        waitUntil("the host hang up", [&] {
            for (const std::string& line : wire.receive()) answer += line + '\n';
            if (!answer.empty()) wire.send(std::exchange(afterWelcome, ""));
            return !wire.isOpen();
        });
        return answer;
    }

    Person ann{path / "ann"};
    Person bob{path / "bob"};
    std::optional<Proxy> proxy;
    int port = 0;
    std::string code;
};

}  // namespace

TEST_CASE("Friends chat, undo, take a hint, resign, draw a rematch, and each keeps the games") {
    Evening evening;
    Person& ann = evening.ann;
    Person& bob = evening.bob;
    const auto agree = [&](Person& asker, const std::string& word, Person& other,
                           const std::string& answer) {
        asker.type(word);
        evening.see(other, "accept or decline");
        other.type(answer);
        evening.see(asker, answer == "accept" ? "Agreed" : "declines");
    };
    evening.host({"--columns", "5", "--rows", "4", "--colour", "black", "--clock", "30+1"});
    evening.join();
    evening.see(bob, "Red to move (Red 30:00, Black 30:00)");
    ann.type("1");
    evening.see(ann, "not your turn");
    bob.type("6");
    evening.see(bob, "Sorry");
    evening.move(bob, "3");
    for (const std::string words : {"good luck #1", "# 1 fan", "I said \"hi\";"}) {
        bob.type("say " + words);
        evening.see(ann, "Bob: " + words);
    }
    bob.type("say");
    evening.see(bob, "Put your words after it");
    agree(bob, "undo", ann, "accept");
    evening.move(bob, "2");
    agree(ann, "hint", bob, "decline");
    agree(ann, "hint", bob, "accept");
    ann.type("hint");
    evening.see(ann, "Hint: ");
    bob.type("resign");
    for (Person* person : {&ann, &bob}) evening.see(*person, "Black wins! Red resigned.");
    agree(bob, "again", ann, "accept");
    evening.move(ann, "5");
    agree(ann, "draw", bob, "accept");
    evening.see(bob, "You: 0, Ann: 1, drawn: 1");
    bob.type("review");
    ann.type("quit");
    evening.see(bob, "Review (");
    bob.type("done");
    evening.see(bob, "Ann has left.");

    for (const Person* person : {&ann, &bob}) {
        std::string results;
        for (const fs::path& game : person->games()) results += loadGame(game).result() + ';';
        CHECK_THAT(results, has("Draw;") && has("Black wins;"));
    }
    CHECK_THAT(run({"stats", "--json"}).out, has("\"games\":0"));
    CHECK_THAT(run({}, "4\n").out, has("Ann vs Bob") && has("Lost"));
}

TEST_CASE("No move is lost to a cut, or to kill -9 of either friend") {
    Evening evening;
    Person& ann = evening.ann;
    Person& bob = evening.bob;
    const auto moveIntoTheVoid = [&](Person& mover, const std::string& column) {
        evening.proxy->stalled = true;
        mover.type(column);
        evening.see(mover, " plays " + column);
    };
    evening.host();
    evening.join();
    moveIntoTheVoid(ann, "1");
    evening.proxy->cut();
    evening.see(ann, "The connection to Bob is lost.");
    evening.see(bob, "Red plays 1");

    moveIntoTheVoid(bob, "2");
    evening.join();
    evening.see(ann, "Black plays 2");

    moveIntoTheVoid(ann, "1");
    ann.start({"host", "--plain"});
    evening.see(ann, "Go on with the game with Bob, after 3 moves?");
    ann.type("");
    evening.see(ann, ':' + std::to_string(evening.port) + ' ' + evening.code);
    evening.proxy->cut();
    evening.see(bob, "The connection to Ann is lost.");
    evening.see(bob, "Red plays 1");
    evening.see(ann, "Bob has joined.");
    evening.move(bob, "3");
    evening.move(ann, "1");
    evening.move(bob, "4");

    moveIntoTheVoid(ann, "1");
    bob.program.reset();
    ann.start({"host", "--plain", "--code", evening.code});
    evening.see(ann, "Red wins!");
    evening.join();
    evening.see(bob, "Moves: 1213141");
    for (Person* person : {&ann, &bob}) {
        person->type("quit");
        evening.waitUntil("the end", [&] { return !person->program->receive(0); });
        REQUIRE(person->games().size() == 1);
        CHECK(Notation().moves(loadGame(person->games()[0]).moves) == "1213141");
    }
}

TEST_CASE("A script waits for the end to ask for a rematch, and for the rematch to move") {
    Evening evening;
    evening.host();
    std::ofstream("moves.txt") << "resign\nagain\n5\nquit\n";
    const JoiningThread guest([&] {
        shell("timeout 60 connect4 join 127.0.0.1:" + std::to_string(evening.port) + ' ' +
              evening.code + " <moves.txt");
    });
    evening.see(evening.ann, "asks for a rematch");
    evening.ann.type("accept");
    evening.see(evening.ann, "Red plays 5");
}

TEST_CASE("A guest whose ledger differs forgets it, even if it then moves") {
    const Sandbox sandbox;
    network::Porch porch({"127.0.0.1", 0}, "code", 77);
    friends::Ledger ledger({77});
    ledger.add({friends::Entry::Kind::MOVE, friends::Role::HOST, 3});
    network::Link guest({.code = "code", .standing = {friends::Role::GUEST, "Bob", "Ann", ledger}},
                        porch.endpoint(), MeetingStore(sandbox.state()));
    const auto isStored = [&] { return !fs::is_empty(sandbox.state() / "friends"); };
    REQUIRE(isStored());
    const friends::Time now = std::chrono::steady_clock::now();
    for (int tries = 0; tries < 10000 && !guest.hasGivenUp(); ++tries) {
        guest.serve(now);
        if (auto caller = porch.serve(now))
            caller->wire.close("welcome 1 77 7 6 4 yes red 0 0 0 Ann\n");
        poll(nullptr, 0, 1);
    }
    REQUIRE(guest.party().wish({friends::Entry::Kind::MOVE, friends::Role::GUEST, 0}, now));
    guest.close();
    CHECK_FALSE(isStored());
}

TEST_CASE("Strangers are turned away unseen, and keep no friend out") {
    Evening evening;
    evening.host();
    CHECK(evening.answerTo("GET / HTTP/1.1\r\nHost: x\r\n\r\n") == "refused stranger\n");
    CHECK(evening.answerTo("connect4 2 join " + evening.code + " 0 Eve\n") == "refused version\n");
    CHECK(evening.answerTo(std::string(5000, 'x')).empty());
    const Output wrong = run({"join", "127.0.0.1:" + std::to_string(evening.port), "wrong"});
    CHECK(wrong.status == 1);
    CHECK_THAT(wrong.err, has("the code is wrong"));

    std::vector<network::Wire> crowd;
    for (int i = 0; i < 100; ++i) {
        crowd.emplace_back(connectTo(evening.port));
        if (i < 6) crowd.back().send("connect4 1 join guess 0 Eve\n");
    }
    evening.bob.start({"join", evening.address(), evening.code, "--plain", "--name", "Bob"});
    CHECK(countOf(evening.see(evening.ann, "Bob has joined."), "Waiting") == 1);

    const std::string rogue = "connect4 1 join " + evening.code + " 0 \x1b]0;x\a=exec:y\n";
    CHECK_THAT(evening.answerTo(rogue, "say \x1b[2J\nwish 0 move guest 1 0\n"),
               has("welcome 1 ") && has("refused breach"));
    CHECK_THAT(evening.see(evening.bob, "from another terminal"), !has("goes on when"));
    evening.see(evening.bob, "join again to go on");
    CHECK_THAT(evening.see(evening.ann, "broke the protocol"), !has("\x1b"));
}

TEST_CASE("Codes are checked at a limited pace, which a friend who returns does not wait for") {
    using namespace std::chrono_literals;
    network::Porch porch({"127.0.0.1", 0}, "code", 77);
    const friends::Time start = friends::Time{} + 1h;
    const auto call = [&](const std::string& bytes) {
        network::Wire wire(connectTo(porch.endpoint().port));
        wire.send(bytes);
        return wire;
    };
    std::vector<network::Wire> callers;
    callers.reserve(20);
    for (int i = 0; i < 20; ++i) callers.push_back(call("connect4 1 join guess 0 Eve\n"));
    const auto refusedBy = [&](friends::Time time, int expected) {
        int refused = 0;
        for (int tries = 0; tries < 10 || (refused < expected && tries < 10000); ++tries) {
            REQUIRE_FALSE(porch.serve(time));
            for (network::Wire& wire : callers) refused += static_cast<int>(wire.receive().size());
            poll(nullptr, 0, 1);
        }
        return refused;
    };
    CHECK(refusedBy(start, 5) == 5);
    CHECK(refusedBy(start + 1s, 4) == 4);

    const network::Wire returning = call("connect4 1 join code 77 Bob\n");
    bool admitted = false;
    for (int tries = 0; tries < 10000 && !admitted; ++tries) {
        admitted = porch.serve(start + 1s).has_value();
        poll(nullptr, 0, 1);
    }
    CHECK(admitted);
}

TEST_CASE("A friend whom a busy host turns away goes on calling") {
    using namespace std::chrono_literals;
    const friends::Time start = friends::Time{} + 1h;
    network::Porch porch({"127.0.0.1", 0}, "code", 77);
    const Sandbox sandbox;
    network::Link guest({.code = "code", .standing = {friends::Role::GUEST, "Bob"}},
                        porch.endpoint(), MeetingStore(sandbox.state()));
    guest.callUntil(start + 2s);
    const auto serveAt = [&](friends::Time time, const std::string& answer) {
        for (int tries = 0; tries < 10000 && !guest.hasGivenUp(); ++tries) {
            guest.serve(time);
            if (auto caller = porch.serve(time)) {
                caller->wire.close(answer);
                poll(guest.wakers(time).descriptors.data(), 1, 10000);
                guest.serve(time);
                return true;
            }
            poll(nullptr, 0, 1);
        }
        return false;
    };
    CHECK(serveAt(start, "refused busy\n"));
    CHECK(serveAt(start + 30s, "refused busy\n"));
    CHECK_FALSE(serveAt(start + 100s, ""));
    CHECK_THAT(guest.takeTroubles().at(0), has("busy"));
}

TEST_CASE("From the menu, the full screen plays a friend, and hears a move while one types") {
    Evening evening;
    Person& ann = evening.ann;
    Person& bob = evening.bob;
    ann.start({"host", "--plain", "--port", "0", "--name", "Ann"});
    evening.readInvitation();
    bob.start({"--no-animation"});
    evening.see(bob, "Join a friend");
    bob.type("jconnect4 join " + evening.address() + ' ' + evening.code + "\nBob");
    evening.see(bob, "joined");
    bob.program->send(":hel");
    evening.see(bob, "Say to Ann");
    ann.type("4");
    evening.see(bob, "plays");
    bob.type("lo");
    evening.see(ann, "Bob: hello");
    bob.program->send("5");
    evening.see(ann, "Black plays 5.");
    bob.type("_y");
    evening.see(ann, "Black resigned.");
}

TEST_CASE("A stored game with a friend opens and reviews, and plays on only with the friend") {
    const Sandbox sandbox;
    const fs::path sample = DATA / "formats/game-4.c4";
    CHECK(textOfGame(loadGame(sample)) == contentsOf(sample));
    CHECK(textOfMeeting(readFile(DATA / "formats/meeting-1", parseMeeting)) ==
          contentsOf(DATA / "formats/meeting-1"));
    CHECK(countOf(run({"review", sample, "--json"}).out, "\"grade\"") == 2);
    CHECK_THAT(run({"play", "--load", sample}).out, has("Black wins! Red resigned."));
    CHECK(run({"play", "--black", "friend"}).status == 2);

    GameRecord unfinished = loadGame(sample);
    unfinished.settled.reset();
    sandbox.write("connect4/a.c4", textOfGame(unfinished));
    CHECK_THAT(atTerminal({"play", "--resume"}, "").err, has("no unfinished game"));
    CHECK_THAT(atTerminal({}, "4\n1\n4\n").out, has("Bob is not here"));
    CHECK(storedGames(sandbox.state()).size() == 1);
    CHECK(loadGame(sandbox.state() / "a.c4") == unfinished);
}
