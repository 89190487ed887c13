#include <poll.h>

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "features/online/connection.hpp"
#include "player/support/parallel.hpp"
#include "relay.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/pseudo_terminal.hpp"
#include "textui/game_session.hpp"
#include "textui/storage/fields.hpp"
#include "textui/storage/game_store.hpp"
#include "textui/terminal/view.hpp"

using namespace connect4;
using namespace connect4::online;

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
    fs::path state() const { return home / "connect4"; }
    std::vector<fs::path> games() const { return storedGames(state()); }

    std::vector<Meeting> meetings() const {
        return MeetingStore(std::make_shared<Database>(state()), state()).find("1");
    }
};

/// Ann hosts, and Bob joins through the relay.
class Evening : public Sandbox {
public:
    void waitUntil(const std::string& what, const std::function<bool()>& holds) {
        const auto giveUp = std::chrono::steady_clock::now() + std::chrono::seconds(60);
        while (!holds()) {
            if (std::chrono::steady_clock::now() > giveUp)
                FAIL("never saw " << what << "\nAnn:\n" << ann.unread << "\nBob:\n" << bob.unread);
            if (relay) relay->pump();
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

    void bothSee(const std::string& text) {
        for (Person* person : {&ann, &bob}) see(*person, text);
    }

    void readInvitation() {
        see(ann, "connect4 join 127.0.0.1:");
        port = std::stoi(see(ann, " "));
        code = see(ann, "\r\n");
        relay.emplace(port);
    }

    void host(std::vector<std::string> flags = {}) {
        flags.insert(flags.begin(), {"host", "--plain", "--port", "0", "--name", "Ann"});
        ann.start(flags);
        readInvitation();
    }

    std::string address() const { return "127.0.0.1:" + std::to_string(relay.value().port()); }

    void join() {
        bob.start({"join", address(), code, "--plain", "--name", "Bob"});
        see(bob, "You have joined Ann.");
        see(ann, "Bob has joined.");
    }

    void move(Person& mover, const std::string& column) {
        mover.type(column);
        bothSee(" plays " + column);
    }

    void quit(Person& person) {
        person.type("quit");
        waitUntil("the end", [&] { return !person.program->receive(0); });
    }

    /// Gives both a meeting as release 1 stored it, in which Bob's first move is yet to be sent.
    void storeOldMeeting(const std::string& hostAddress) {
        port = PlainListener().port;
        const auto text = [&](const std::string& role, const std::string& address,
                              const std::string& rest) {
            return fmt::format(
                "connect4 meeting 1\nrole: {}\naddress: {}:{}\ncode: k7mq2x\n"
                "terms: 77 7 6 4 yes red 0 0\n{}concluded: no\n",
                role, address, port, rest);
        };
        write("ann/connect4/friends/old.meeting",
              text("host", hostAddress, "name: Ann\nfriend: Bob\nentry: move host 4 0\n"));
        write("bob/connect4/friends/old.meeting",
              text("guest", "127.0.0.1",
                   "name: Bob\nfriend: Ann\nentry: move host 4 0\nwish: move guest 3 0\n"));
    }

    Person ann{path / "ann"};
    Person bob{path / "bob"};
    std::optional<Relay> relay;
    int port = 0;
    std::string code;
};

std::string movesOf(const fs::path& game) {
    return Notation().moves(loadGame(game).moves);
}

}  // namespace

TEST_CASE("Friends chat, undo, resign, draw a rematch, and each keeps the games") {
    Evening evening;
    Person& ann = evening.ann;
    Person& bob = evening.bob;
    const auto agree = [&](Person& asker, const std::string& word, Person& other,
                           const std::string& answer) {
        asker.type(word);
        evening.see(other, "Do you accept?");
        other.type(answer);
        evening.see(asker, answer == "n"    ? "declines"
                           : word == "draw" ? "Draw: both agreed."
                                            : "Agreed");
    };
    evening.host({"--columns", "5", "--rows", "4", "--colour", "black", "--clock", "30+1"});
    evening.join();
    evening.see(bob, "Red to move (Red 30:00, Black 30:00)");
    evening.see(ann, "Red to move; waiting for Bob");
    ann.type("1");
    evening.see(ann, "not your turn");
    for (const std::string refused : {"6", "swap", "new", "redo", "back", "explore", "pause"}) {
        bob.type(refused);
        evening.see(bob, "Sorry");
    }
    evening.move(bob, "3");
    for (const std::string words : {"good luck #1", "I said \"hi\";"}) {
        bob.type("say " + words);
        evening.see(ann, "Bob: " + words);
    }
    agree(bob, "undo", ann, "accept");
    evening.move(bob, "2");
    agree(ann, "draw", bob, "n");
    bob.type("resign\ny");
    evening.bothSee("Black wins! Red resigned.");
    agree(ann, "again", bob, "n");
    agree(bob, "again", ann, "yes");
    evening.move(ann, "5");
    agree(ann, "draw", bob, "y");
    CHECK_THAT(evening.see(bob, "Draw: both agreed."),
               has("You: 0, Ann: 1, drawn: 1") && !has("a draw") && !has("A draw"));
    evening.quit(ann);
    evening.see(bob, "Ann has left.");

    for (const Person* person : {&ann, &bob}) {
        std::string results;
        for (const fs::path& game : person->games()) results += loadGame(game).result() + ';';
        CHECK((results == "Draw;Black wins;" || results == "Black wins;Draw;"));
        for (const auto& file : fs::recursive_directory_iterator(person->home)) {
            CAPTURE(file.path());
            if (!file.is_regular_file() || countOf(contentsOf(file), evening.code) == 0) continue;
            CHECK(file.path().extension() != ".c4");
            CHECK(file.status().permissions() == (fs::perms::owner_read | fs::perms::owner_write));
        }
    }
}

TEST_CASE("A relay can read neither the code nor the chat, and a changed byte harms no game") {
    Evening evening;
    Person& ann = evening.ann;
    Person& bob = evening.bob;
    evening.host();
    evening.join();
    bob.type("say the treasure is buried");
    evening.see(ann, "Bob: the treasure is buried");
    ann.type("say under the third oak");
    evening.see(bob, "Ann: under the third oak");

    for (const int from : {Relay::FROM_HOST, Relay::FROM_GUEST}) {
        Person& mover = from == Relay::FROM_HOST ? ann : bob;
        Person& other = from == Relay::FROM_HOST ? bob : ann;
        evening.relay->damageFrom = from;
        mover.type(from == Relay::FROM_HOST ? "4" : "5");
        evening.bothSee(" is lost.");
        evening.bothSee(" joined");
        evening.see(other, from == Relay::FROM_HOST ? "Red plays 4" : "Black plays 5");
    }
    evening.move(ann, "1");
    for (Person* person : {&ann, &bob}) {
        evening.quit(*person);
        CHECK(movesOf(person->games().at(0)) == "451");
    }
    for (const std::string& bytes : evening.relay->recorded) {
        CHECK(bytes.size() > 500);
        for (const std::string& secret : {evening.code.substr(0, 5), std::string("treasure"),
                                          std::string("third"), std::string("move ")}) {
            CHECK(countOf(bytes, secret) == 0);
        }
    }
}

TEST_CASE("No move is lost to a cut, or to kill -9 of either friend") {
    Evening evening;
    Person& ann = evening.ann;
    Person& bob = evening.bob;
    const auto moveUnheard = [&](Person& mover, const std::string& column) {
        evening.relay->stalled = true;
        mover.type(column);
        evening.see(mover, " plays " + column);
    };
    evening.host();
    evening.join();
    moveUnheard(ann, "1");
    evening.relay->cut();
    evening.see(ann, "The connection to Bob is lost.");
    evening.see(bob, "Red plays 1");

    moveUnheard(bob, "2");
    evening.join();
    evening.see(ann, "Black plays 2");

    moveUnheard(ann, "1");
    ann.start({"host", "--plain"});
    evening.see(ann, "Go on with the game with Bob, after 3 moves?");
    ann.type("");
    evening.see(ann, ':' + std::to_string(evening.port) + ' ' + evening.code);
    evening.relay->cut();
    evening.see(bob, "The connection to Ann is lost.");
    evening.see(bob, "Red plays 1");
    evening.see(ann, "Bob has joined.");
    evening.move(bob, "3");
    evening.move(ann, "1");
    evening.move(bob, "4");

    moveUnheard(ann, "1");
    bob.program.reset();
    ann.start({"host", "--plain", "--code", evening.code});
    evening.see(ann, "Red wins!");
    evening.join();
    evening.see(bob, "Moves: 1213141");
    for (Person* person : {&ann, &bob}) {
        evening.quit(*person);
        REQUIRE(person->games().size() == 1);
        CHECK(movesOf(person->games()[0]) == "1213141");
    }
}

TEST_CASE("Enter in the menu and play --resume go on with the friend's game, not an older one") {
    Evening evening;
    for (const std::string home : {"ann", "bob"}) {
        evening.write(home + "/connect4/older.c4", textOfGame({.moves = {0}}));
        fs::last_write_time(home + "/connect4/older.c4",
                            fs::file_time_type::clock::now() - std::chrono::hours(1));
    }
    evening.host();
    evening.join();
    evening.move(evening.ann, "4");
    for (Person* person : {&evening.ann, &evening.bob}) {
        person->type("menu");
        evening.see(*person, "Continue your game");
    }
    for (Person* person : {&evening.bob, &evening.ann}) person->type("");
    evening.bothSee(" joined");
    evening.move(evening.bob, "5");
    evening.quit(evening.ann);
    evening.ann.start({"play", "--resume", "--plain"});
    evening.bothSee(" joined");
    evening.move(evening.ann, "6");
    CHECK(movesOf(evening.ann.games().at(0)) == "456");
}

TEST_CASE("Two copies cannot have one meeting open, and a guest elsewhere replaces the first") {
    Evening evening;
    evening.host();
    evening.join();
    const std::string direct = "127.0.0.1:" + std::to_string(evening.port);
    setenv("XDG_STATE_HOME", evening.bob.home.c_str(), 1);
    CHECK_THAT(run({"join", direct, evening.code}).err, has("open in another window"));
    setenv("XDG_STATE_HOME", evening.ann.home.c_str(), 1);
    CHECK_THAT(run({"host", "--port", "0", "--code", evening.code}).err,
               has("open in another window"));

    setenv("XDG_STATE_HOME", evening.path.c_str(), 1);
    const Output wrong = run({"join", direct, "wrong"});
    CHECK(wrong.status == 1);
    CHECK_THAT(wrong.err, has("the code is wrong"));
    CHECK(run({"join", direct, evening.code, "--name", "\x1b[2JCy"}, "say hi\nquit\n").status == 0);
    run({"join", direct, evening.code}, "resign\nquit\n");
    evening.see(evening.bob, "from another terminal");
    evening.see(evening.bob, "join again to go on");
    CHECK_THAT(evening.see(evening.ann, "resigned"), has("Cy: hi") && !has("\x1b[2J"));
}

TEST_CASE("A script waits for the end to ask for a rematch, and for the rematch to move") {
    Evening evening;
    evening.host();
    std::ofstream("moves.txt") << "resign\nagain\n5\nquit\n";
    const JoiningThread guest([&] {
        shell("timeout 60 connect4 join 127.0.0.1:" + std::to_string(evening.port) + ' ' +
              evening.code + " <moves.txt");
    });
    evening.see(evening.ann, "offers a rematch");
    evening.ann.type("accept");
    evening.see(evening.ann, "Red plays 5");
}

TEST_CASE("A guest whose log differs from the host's says so, and then takes the host's") {
    Evening evening;
    evening.storeOldMeeting("127.0.0.1");
    const fs::path file = "bob/connect4/friends/old.meeting";
    std::string text = contentsOf(file);
    evening.write(file, text.replace(text.find("host 4"), 6, "host 7"));
    evening.host({"--code", "k7mq2x"});
    setenv("XDG_STATE_HOME", evening.bob.home.c_str(), 1);
    CHECK_THAT(run({"join", "127.0.0.1:" + std::to_string(evening.port), "k7mq2x"}).err,
               has("is not what was played"));
    evening.join();
    evening.move(evening.bob, "1");
    CHECK(movesOf(evening.bob.games().at(0)) == "41");
}

TEST_CASE("A meeting of release 1 goes on, with a new code if the old one crossed a network") {
    for (const bool crossed : {false, true}) {
        Evening evening;
        evening.storeOldMeeting(crossed ? "192.0.2.1" : "127.0.0.1");
        const std::string before = contentsOf("ann/connect4/friends/old.meeting");
        evening.host({"--code", "k7mq2x", "--listen", "127.0.0.1"});
        CHECK(evening.code.size() == (crossed ? 23 : 6));
        if (crossed) evening.see(evening.ann, "old code is not safe");
        evening.join();
        evening.waitUntil("Bob's stored move",
                          [&] { return movesOf(evening.ann.state() / "old-1.c4") == "43"; });
        for (Person* person : {&evening.ann, &evening.bob}) {
            evening.quit(*person);
            CHECK(person->games() == std::vector{person->state() / "old-1.c4"});
            const std::vector<Meeting> stored = person->meetings();
            REQUIRE(stored.size() == 1);
            CHECK(stored[0].log.events.size() == 2);
            CHECK(stored[0].invitation.code == evening.code);
        }
        CHECK(contentsOf("ann/connect4/friends/old.meeting") == before);
    }
}

TEST_CASE("The sample meeting of release 1 is imported whole") {
    const Sandbox sandbox;
    sandbox.write("connect4/friends/a.meeting", contentsOf(DATA / "formats/meeting-1"));
    sandbox.write("connect4/friends/b.meeting", "connect4 meeting 1\nrole: guest\n");
    const auto database = std::make_shared<Database>(sandbox.state());
    std::string warnings;
    database->warn = [&](const std::string& warning) { warnings += warning; };
    const Meeting meeting = MeetingStore(database, sandbox.state()).find("1").at(0);
    CHECK_THAT(warnings, has("b.meeting"));
    CHECK(fmt::format("{} {} {} {}", meeting.invitation.where.toString(), meeting.invitation.code,
                      meeting.name, meeting.friendName) == "127.0.0.1:4404 k7mq2x Bob Ann");
    CHECK(textOf(meeting.log.terms) == "526524105209080817 7 6 4 yes red 300000 3000");
    CHECK(meeting.log.events ==
          std::vector<Event>{{Event::Kind::MOVE, HOST, 3}, {Event::Kind::HINTS}});
    CHECK(meeting.proposals == std::vector<Event>{{Event::Kind::MOVE, GUEST, 2}});
    CHECK((meeting.isUnfinished() && !meeting.isHost()));
}

TEST_CASE("The sample meeting of release 2 opens whole") {
    const Sandbox sandbox;
    sandbox.write("connect4/connect4.sqlite", contentsOf(DATA / "formats/meetings-2.sqlite"));
    const Meeting meeting = Person{sandbox.path}.meetings().at(0);
    CHECK(Notation().moves(meeting.record().moves) == "435");
    CHECK(meeting.name + meeting.friendName + meeting.invitation.code ==
          "AnnBobwdg3z-zmhyp-gtgkt-np624");
    CHECK(meeting.turnTime == Millis(13197));
}

TEST_CASE("A guest of release 1 is told why, and the code that it gave away is replaced") {
    Evening evening;
    evening.host();
    const std::string exposed = evening.code;
    for (const std::string& code : {std::string("guess"), exposed}) {
        const FileHandle old = connectTo(evening.port);
        sendTo(old, "connect4 1 join " + code + " 0 Bob\n");
        std::string answer;
        evening.waitUntil("the refusal", [&] {
            answer += receiveFrom(old).value_or("");
            return answer == "refused version\n";
        });
    }
    evening.readInvitation();
    evening.see(evening.ann, "Ask them to upgrade");
    CHECK_THAT(run({"join", "127.0.0.1:" + std::to_string(evening.port), exposed}).err,
               has("the code is wrong"));
    evening.join();
}

#ifdef __GLIBC__
TEST_CASE("The code is not left in the list of processes") {
    Evening evening;
    evening.host({"--code", "Tulip"});
    evening.join();
    int guests = 0;
    for (const auto& process : fs::directory_iterator("/proc/self/task")) {
        std::ifstream children(process.path() / "children");
        for (std::string child; children >> child;) {
            const std::string arguments = contentsOf("/proc/" + child + "/cmdline");
            guests += countOf(arguments, evening.address());
            CHECK(countOf(arguments, "ulip") == 0);
        }
    }
    CHECK(guests == 1);
}
#endif

namespace {

/// Offers hints, as the coach does, and has its analysis switched on from an earlier game.
struct HintGiver : GameExtension {
    explicit HintGiver(int& count) : given(count) {}

    void addActions(GameSession& /*session*/, Bindings& bindings) override {
        bindings.add({"hint"}, [&] { ++given; });
    }
    void addToScene(const GameSession& /*session*/, Scene& scene) override {
        scene.annotation.words = "Column 4 wins.";
    }

    int& given;
};

}  // namespace

TEST_CASE("Hints need both, and an answer is to the offer that was shown") {
    Evening evening;
    evening.host();
    std::istringstream in;
    std::ostringstream out;
    const Console console{in, out, out};
    const std::unique_ptr<View> opened = openPlainView(console);
    View& view = *opened;
    int hints = 0;
    Registry registry;
    registry.gameExtensions.emplace_back([&] { return std::make_unique<HintGiver>(hints); });
    const Context context{.engineOptions = {.hashMegabytes = 1},
                          .stateFolder = evening.state(),
                          .registry = &registry};
    auto owned = std::make_shared<Connection>(
        Meeting{.role = GUEST,
                .name = "Bob",
                .invitation = {{"127.0.0.1", evening.port}, evening.code}},
        view, context);
    Connection& bob = *owned;
    const auto serveUntil = [&](const std::function<bool()>& holds) {
        evening.waitUntil("news", [&] {
            bob.serve();
            return holds();
        });
    };
    const auto isOffered = [&](Event::Kind kind) {
        return bob.offers == std::vector<Event>{{kind}};
    };
    serveUntil([&] { return bob.hasJoined(); });
    Game game;
    GameSession session(game, view, context);
    session.start(gameWithFriend(std::move(owned)));

    // One offer takes the place of another before Bob's screen is drawn again.
    evening.ann.type("4\nundo");
    serveUntil([&] { return isOffered(Event::Kind::UNDO); });
    session.obey({actions::NEWS});
    session.show();
    REQUIRE(bob.propose({Event::Kind::MOVE, GUEST, 0}));
    bob.flush();
    evening.see(evening.ann, "Black plays 1");
    evening.ann.type("draw");
    serveUntil([&] { return isOffered(Event::Kind::DRAW); });
    session.obey({{"accept"}});
    CHECK(bob.meeting.proposals.empty());
    CHECK_THAT(out.str(), has("The offer changed"));
    session.show();
    session.obey({{"decline"}});

    session.obey({{"hint"}});
    session.show();
    CHECK(hints == 0);
    CHECK_THAT(out.str(), !has("Column 4 wins."));
    evening.see(evening.ann, "Bob asks for hints");
    evening.ann.type("y");
    serveUntil([&] { return bob.meeting.log.hintsAgreed; });
    session.obey({{"hint"}});
    session.show();
    CHECK(hints == 1);
    CHECK_THAT(out.str(), has("Column 4 wins."));
}

TEST_CASE("The full screen joins, shows a move while one types, and takes y for a draw") {
    Evening evening;
    Person& ann = evening.ann;
    Person& bob = evening.bob;
    evening.host();
    bob.start({"join", evening.address(), evening.code, "--name", "Bob", "--no-animation"});
    evening.see(bob, "joined");
    bob.program->send("chel");
    evening.see(bob, "Say to Ann");
    ann.type("4");
    evening.see(bob, "1. ");
    bob.type("lo");
    evening.see(ann, "Bob: hello");
    bob.program->send("5");
    evening.see(ann, "Black plays 5.");
    ann.type("draw");
    evening.see(bob, "accept?");
    bob.program->send("y");
    evening.see(ann, "Draw: both agreed.");
}

TEST_CASE("A stored game with a friend opens, and plays on only with the friend") {
    const Sandbox sandbox;
    GameRecord unfinished = loadGame(DATA / "formats/game-4.c4");
    CHECK(unfinished.result() == "Black wins");
    CHECK(run({"play", "--black", "friend"}).status == 2);

    unfinished.settled.reset();
    sandbox.write("connect4/a.c4", textOfGame(unfinished));
    CHECK_THAT(atTerminal({}, "\n4\n").out, has("friend is not connected"));
    CHECK(storedGames(sandbox.state()).size() == 1);
    CHECK(loadGame(sandbox.state() / "a.c4") == unfinished);
}
