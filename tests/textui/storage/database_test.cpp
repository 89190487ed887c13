#include "textui/storage/database.hpp"

#include <unistd.h>

#include <csignal>
#include <thread>

#include "support/catch.hpp"
#include "support/program.hpp"

using namespace connect4;

namespace {

void createCounter(Database& database) {
    database.once("create counter", [] {
        return Database::Statements{{"CREATE TABLE counter (n INTEGER)"},
                                    {"INSERT INTO counter VALUES (0)"}};
    });
}

void addOne(Database& database) {
    database.write({{"UPDATE counter SET n = n + 1"}});
}

int countIn(Database& database) {
    return database.query("SELECT n FROM counter").at(0).number(0);
}

Context settingsIn(const Sandbox& sandbox) {
    return {.atTerminal = true, .stateFolder = sandbox.state()};
}

}  // namespace

TEST_CASE("Two running copies add up") {
    const Sandbox sandbox;
    const auto countOften = [&] {
        Database database(sandbox.state());
        createCounter(database);
        for (int i = 0; i < 25; ++i) addOne(database);
    };
    std::thread other(countOften);
    countOften();
    other.join();
    Database database(sandbox.state());
    CHECK(countIn(database) == 50);
    CHECK(fs::status(sandbox.state() / "connect4.sqlite").permissions() ==
          (fs::perms::owner_read | fs::perms::owner_write));
}

TEST_CASE("Changes that cannot be written are reported, kept, and written later") {
    const Sandbox sandbox;
    sandbox.write("connect4", "a file is in the way");
    std::string warnings;
    Database database(sandbox.state());
    database.warn = [&](const std::string& warning) { warnings += warning; };
    createCounter(database);
    addOne(database);
    CHECK(countIn(database) == 1);
    addOne(database);
    CHECK(countIn(database) == 2);
    CHECK_THAT(warnings, has("not being saved"));

    fs::remove("connect4");
    addOne(database);
    Database other(sandbox.state());
    CHECK(countIn(other) == 3);
}

TEST_CASE("A database that is damaged or newer is left as it is") {
    const Sandbox sandbox;
    if (GENERATE(true, false)) {
        Database(sandbox.state()).write({{"PRAGMA user_version = 2"}});
    } else {
        sandbox.write("connect4/connect4.sqlite", std::string(4096, 'x'));
    }
    const std::string before = contentsOf("connect4/connect4.sqlite");
    CHECK_THAT(atTerminal({}, "2\n1\n5\n1\n4\n").out, has("not being saved") && has("Moves: 4"));
    CHECK((contentsOf("connect4/connect4.sqlite") == before));
}

TEST_CASE("An import that is killed halfway is done once, and whole") {
    const Sandbox sandbox;
    const auto import = [&] {
        Database database(sandbox.state());
        createCounter(database);
        database.once("import",
                      [] { return Database::Statements(20000, {"UPDATE counter SET n = n + 1"}); });
        return countIn(database);
    };
    const pid_t child = fork();
    if (child == 0) _exit(import());
    // The journal exists only during a transaction, and the file is empty until the first is done.
    std::error_code absent;
    while (waitpid(child, nullptr, WNOHANG) == 0) {
        if (fs::exists("connect4/connect4.sqlite-journal") &&
            fs::file_size("connect4/connect4.sqlite", absent) > 0) {
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
            kill(child, SIGKILL);
        }
    }
    CHECK(import() == 20000);
    CHECK(import() == 20000);
}

TEST_CASE("A full disk does not stop a game") {
    const Sandbox sandbox;
    const Output game = shell(R"(printf '2\n2\n2\n1\n4\n' |
        script -qec 'ulimit -f 0; connect4 --plain' /dev/null)");
    CHECK(game.status == 0);
    CHECK_THAT(game.out, has("this game is not being saved") && has("Moves: 44"));
}

TEST_CASE("The settings of release 1 are imported once, and left in place") {
    const Sandbox sandbox;
    sandbox.write("connect4/settings", contentsOf(DATA / "formats/settings-1"));
    CHECK(settingsIn(sandbox).setting("level", 1, 1, 10) == 5);
    settingsIn(sandbox).remember("level", 7);
    CHECK(settingsIn(sandbox).setting("level", 1, 1, 10) == 7);
    CHECK(contentsOf("connect4/settings") == contentsOf(DATA / "formats/settings-1"));
}

TEST_CASE("Damaged settings are reported, and imported once they are mended") {
    const Sandbox sandbox;
    sandbox.write("connect4/settings", "connect4 settings 1\ndepth: deep\n");
    CHECK_THAT(atTerminal({}, "1\n4\n").out, has("settings: line 2") && has("Moves: 4"));
    sandbox.write("connect4/settings", "connect4 settings 1\ndepth: 9\n");
    CHECK(settingsIn(sandbox).setting("depth", 1, 1, 10) == 9);
}

TEST_CASE("Two copies of the program each change only their own settings") {
    const Sandbox sandbox;
    const Context first = settingsIn(sandbox);
    const Context second = settingsIn(sandbox);
    first.remember("level", 7);
    second.remember("first", 2);
    CHECK(settingsIn(sandbox).setting("level", 1, 1, 10) == 7);
    CHECK(settingsIn(sandbox).setting("first", 1, 1, 2) == 2);
}
