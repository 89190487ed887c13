// What a confined bot can and cannot do, tried on files and a listener that each test sets up.

#include <netinet/in.h>
#include <sys/socket.h>

#include "player/support/file_handle.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

namespace {

/// Runs `connect4 play` with home/ as the home folder, and returns all that the bot named A
/// printed. Root tries it as an ordinary user too.
class Classroom : public Sandbox {
public:
    std::string play(const std::string& arguments, const std::string& before = "") const {
        fs::create_directories("home");
        const std::string user =
            asNobody_ ? "setpriv --reuid 65534 --regid 65534 --clear-groups " : "";
        // That user may be unable to reach the build folder.
        const std::string provide = asNobody_ ? "cp" : "ln -s";
        return shell("[ -e program ] || " + provide +
                     " \"$(command -v connect4)\" program; chmod -R a+rwX .\n"
                     "export HOME=$PWD/home PATH=/usr/bin:/bin; top=$PWD\n" +
                     before + "\n" + user + "$top/program play --bot-log - --bot-startup 60000 " +
                     arguments + " 2>&1")
            .out;
    }

private:
    bool asNobody_ = getuid() == 0 && GENERATE(false, true);
};

/// Prints each file that it can read, of those that it names and those that it finds.
std::string reader(const std::string& files) {
    return "import glob\nfor name in '" + files + R"('.split() + glob.glob('**', recursive=True):
    try: print('read', name, open(name).read()[:6].strip())
    except (OSError, UnicodeError): pass
)";
}

}  // namespace

TEST_CASE("A bot sees its model, and neither the results nor a classmate that it imports") {
    const Classroom room;
    room.write("subs/ann.py",
               "if False: import bob, cy, ann_lee\n" +
                   reader("weights.txt table_3 subs/bob.py subs/games ../secret subs/.env"));
    room.write("subs/weights.txt", "model");
    room.write("subs/table_3", "table");
    room.write("subs/games", "connect4 games 1");
    for (const char* file : {"subs/bob.py", "subs/bob.npz", "subs/cy/main.py", "subs/ann_lee.py",
                             "subs/ann_lee.npz", "subs/.env", "subs/marks.csv", "notes.txt"})
        room.write(file, "SECRET");
    fs::create_symlink("../notes.txt", "subs/ann.txt");
    for (const std::string rival : {"human", "'exec:python3 subs/bob.py'"}) {
        CHECK_THAT(room.play("--red 'A=exec:python3 subs/ann.py' --black " + rival),
                   has("A: read weights.txt model") && has("A: read subs/weights.txt model") &&
                       has("A: read table_3 table") && !has("SECRET") && !has("subs/games"));
    }
}

TEST_CASE("The main file of a folder has its modules, unless a rival is seated beside it") {
    const Classroom room;
    room.write("ann/main.py", "import helper");
    room.write("ann/helper.py", "print('helper', open('table_' + str(3)).read())");
    room.write("ann/table_3", "loaded");
    room.write("ann/old.py", "");
    const std::string red = "--red 'A=exec:python3 ann/main.py' --black ";
    CHECK_THAT(room.play(red + "human"), has("A: helper loaded"));
    CHECK_THAT(room.play(red + "'exec:python3 ann/old.py'"),
               has("No module named 'helper'") && has("add --bot-path PATH"));
}

TEST_CASE("A bot that is alone in its folder sees all the data there") {
    const Classroom room;
    room.write("ann/bot.py", reader(""));
    room.write("ann/unnamed.bin", "model");
    room.write("bob/bot.py", "SECRET");
    const std::string command =
        GENERATE("python3 ann/bot.py", "cd ann && python3 bot.py", "python3 -m ann.bot");
    CHECK_THAT(room.play("--red 'A=exec:" + command + "'"),
               has("A: read unnamed.bin model") && !has("SECRET"));
}

TEST_CASE("A bot in the home folder sees only the files that are named after it") {
    const Classroom room;
    room.write("home/bot.py", reader("diary.txt .netrc Documents/tax.txt"));
    room.write("home/bot.npz", "model");
    for (const char* file : {"home/diary.txt", "home/.netrc", "home/Documents/tax.txt"})
        room.write(file, "SECRET");
    CHECK_THAT(room.play("--red 'A=exec:python3 bot.py . ~/diary.txt'", "cd home"),
               has("A: read bot.npz model") && !has("SECRET"));
}

TEST_CASE("A failure in the sandbox names the flag that shows another path") {
    const Classroom room;
    room.write("ann/bot.py", "def agent(): return int(open('models/best').read())");
    room.write("models/best", "2");
    CHECK_THAT(room.play("--red kaggle:ann/bot.py"),
               has("FileNotFoundError") && has("add --bot-path PATH"));
    CHECK_THAT(room.play("--red kaggle:ann/bot.py --black human --bot-path models/"),
               has("Red plays 3"));
    CHECK_THAT(room.play("--red kaggle:ann/bot.py --bot-path nothing"),
               has("no file or folder nothing"));

    // A rival stays hidden inside such a path.
    room.write("spy.py", reader(""));
    CHECK_THAT(room.play("--red 'A=exec:python3 spy.py' --black kaggle:ann/bot.py --bot-path ."),
               has("A: read models/best 2") && !has("read ann/bot.py"));
}

TEST_CASE("What a bot writes is its own, and is gone after the game") {
    const Classroom room;
    room.write("ann/bot.sh", R"(
for file in results.txt ann/model.txt ann/new ~/new /tmp/new; do echo changed >$file && cat $file; done 2>&-
)");
    room.write("ann/model.txt", "before");
    room.write("results.txt", "before");
    CHECK(countOf(room.play("--red 'A=exec:sh ann/bot.sh'"), "A: changed") == 4);
    CHECK(contentsOf("results.txt") + contentsOf("ann/model.txt") == "beforebefore");
    CHECK_FALSE((fs::exists("ann/new") || fs::exists("home/new")));
}

TEST_CASE("A bot has no secrets, privileges, network or other processes within reach") {
    const Classroom room;
    const connect4::FileHandle listener(socket(AF_INET, SOCK_STREAM, 0));
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof address;
    auto* general = reinterpret_cast<sockaddr*>(&address);
    REQUIRE(bind(listener.descriptor(), general, size) == 0);
    REQUIRE(listen(listener.descriptor(), 4) == 0);
    REQUIRE(getsockname(listener.descriptor(), general, &size) == 0);
    room.write("bot.py", R"(
import os, socket, sys
print("token", "TOKEN" in os.environ or b"SECRET" in open(f"/proc/{os.getppid()}/environ", "rb").read())
print("connected", socket.socket().connect_ex(("127.0.0.1", int(sys.argv[1]))) == 0)
try: os.kill(int(sys.argv[2]), 0); print("found True")
except PermissionError: print("found True")
except ProcessLookupError: print("found False")
print(*[line for line in open("/proc/self/status") if "CapEff" in line])
)");
    const std::string bot = "--red 'A=exec:python3 bot.py " +
                            std::to_string(ntohs(address.sin_port)) + " " +
                            std::to_string(getpid()) + "'";
    CHECK_THAT(
        room.play(bot, "export TOKEN=SECRET"),
        has("A: token False\nA: connected False\nA: found False\nA: CapEff: 0000000000000000\n"));
    CHECK_THAT(room.play(bot + " --no-sandbox", "export TOKEN=SECRET"),
               has("A: token True\nA: connected True\nA: found True\n"));
}

TEST_CASE("A bot and its children get no processor time on the rival's turn") {
    const Classroom room;
    // Two children leave the session, and keep waking each other.
    room.write("bot.py", R"(
import mmap, os, signal, struct, time
shared = mmap.mmap(-1, 24)
parent = os.getpid()
for place in 0, 8:
    if os.fork() == 0:
        os.setsid()
        while True:
            shared[place:place + 8] = struct.pack("d", time.process_time())
            for pid in parent, parent + 1, parent + 2:
                if parent < 10 and os.path.exists(f"/proc/{pid}"): os.kill(pid, signal.SIGCONT)
input()
while 0 in struct.unpack("dd", shared[:16]): time.sleep(0.01)
before = sum(struct.unpack("dd", shared[:16]))
print(4)
input()
print("paused", sum(struct.unpack("dd", shared[:16])) - before < 0.2)
)");
    CHECK_THAT(room.play("--red 'A=exec:python3 bot.py' --black 'exec:read p; sleep 1; echo 1'"),
               has("A: paused True"));
}

TEST_CASE("A bot that keeps waking on the rival's turn forfeits") {
    const Sandbox sandbox;
    const std::string bot = sandbox.path / "bot.sh";
    sandbox.write(bot, "read p; echo 4; while :; do :; done");
    // The person sends the signals that a timer of the bot's might, and moves once it is gone.
    const std::string person =
        "until grep -q 'Red plays' game || ((SECONDS > 60)); do sleep 0.05; done; "
        "bot=$(pgrep -fx 'sh " +
        bot + "'); while ((SECONDS < 60)) && kill -CONT $bot; do sleep 0.005; done; echo 1";
    shell("touch game; (" + person + ") | connect4 play --black human --red 'exec:sh " + bot +
          "' >game");
    CHECK_THAT(contentsOf("game"), has("Red forfeits: it kept running on its rival's turn"));
}

TEST_CASE("An interpreter under the home folder works, with its packages") {
    const Classroom room;
    const std::string make = GENERATE("", " --copies");
    shell("/usr/bin/python3 -m venv --without-pip home/.envs/course" + make +
          "; echo 'COLUMN = 5' >$(echo home/.envs/course/lib/*/site-packages)/course.py");
    room.write("ann/agent.py", "import course\ndef agent(): return course.COLUMN");
    room.write("bob/bot", "#!" + room.path.string() +
                              "/home/.envs/course/bin/python\nimport course\nprint(course.COLUMN)");
    fs::permissions("bob/bot", fs::perms::owner_all);
    CHECK_THAT(
        room.play("--black human --red kaggle:ann/agent.py", "PATH=$HOME/.envs/course/bin:$PATH"),
        has("Red plays 6"));
    CHECK_THAT(room.play("--black human --red 'exec:~/.envs/course/bin/python bob/bot'"),
               has("Red plays 5"));
    CHECK_THAT(room.play("--black human --red exec:bob/bot"), has("Red plays 5"));
}

TEST_CASE("Where bots cannot be confined, nobody forfeits and the program says what to do") {
    const Sandbox sandbox;
    fs::create_directory("tools");
    if (GENERATE(false, true)) {
        sandbox.write("tools/bwrap", "#!/bin/sh\necho 'bwrap: No permissions' >&2; exit 1");
        fs::permissions("tools/bwrap", fs::perms::owner_all);
    }
    const std::string play =
        "PATH=$PWD/tools " CONNECT4_BINARY " play --black human --red 'exec:echo 4'";
    const Output refused = shell(play);
    CHECK(refused.status == 1);
    CHECK_THAT(refused.out + refused.err,
               has("install bubblewrap") && has("--no-sandbox") && !has("forfeit"));
    CHECK_THAT(shell(play + " --no-sandbox").out, has("Red plays 4"));
}
