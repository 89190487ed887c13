#include "features/arena/bots/archive.hpp"

#include "board/text/bad_input.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

using namespace connect4::arena;

namespace {

/// Has Python write a.tar.gz, by calls of add(name, data, type, link, mode).
void makeTar(const std::string& entries) {
    std::ofstream("make.py") << R"(
import io
from tarfile import FIFOTYPE, LNKTYPE, REGTYPE, SYMTYPE, TarInfo, open
def add(name, data=b"", type=REGTYPE, link="", mode=0o644):
    entry = TarInfo(name)
    entry.size, entry.type, entry.linkname, entry.mode = len(data), type, link, mode
    tar.addfile(entry, io.BytesIO(data))
with open("a.tar.gz", "w:gz") as tar: )"
                             << entries;
    REQUIRE(shell("python3 make.py").err.empty());
}

}  // namespace

TEST_CASE("An archive unpacks with its folders, and names in any script") {
    const Sandbox sandbox;
    makeTar("add('./d/李雷.txt', b'one', mode=0); add('run', b'two' * 50000, mode=0o4777)");
    unpackArchive("a.tar.gz", "out");
    CHECK(contentsOf("out/d/李雷.txt") == "one");
    CHECK(countOf(contentsOf("out/run"), "two") == 50000);
    CHECK((fs::status("out/run").permissions() & (fs::perms::set_uid | fs::perms::owner_exec)) ==
          fs::perms::owner_exec);

    shell("cd out; python3 -m zipfile -c ../b.ZIP d");
    CHECK(isArchive("b.ZIP"));
    unpackArchive("b.ZIP", "zip");
    CHECK(contentsOf("zip/d/李雷.txt") == "one");
}

TEST_CASE("An archive that leaves its folder or passes a limit is refused") {
    const auto [entries, cause] = GENERATE(table<std::string, std::string>(
        {{"add('../escaped')", "leads out"},
         {"add(__import__('os').getcwd() + '/escaped')", "leads out"},
         {"add('d/l', type=SYMTYPE, link='..'); add('up', type=LNKTYPE, link='d/l')", "neither"},
         {"add('l', type=LNKTYPE, link='../make.py')", "neither a plain file nor a folder"},
         {"add('pipe', type=FIFOTYPE)", "neither a plain file nor a folder"},
         {"add('a'); add('a/b')", "\"a/b\" cannot be written"},
         {"add('a', bytes(700000)); add('b', bytes(700000))", "more than 1 MB"},
         {"[add(str(i)) for i in range(6)]", "more than 5 files"}}));
    const Sandbox sandbox;
    makeTar(entries);
    CHECK_THROWS_WITH(unpackArchive("a.tar.gz", "out", {1, 5}),
                      has("cannot unpack a.tar.gz") && has(cause));
    CHECK_FALSE(fs::exists("escaped"));
}

TEST_CASE("An archive's symbolic links are left out, so nothing can be reached through them") {
    const Sandbox sandbox;
    makeTar(
        GENERATE("add('l', type=SYMTYPE, link='..'); add('l/escaped')",
                 "add('l', type=SYMTYPE, link=__import__('os').getcwd()); add('l/escaped')",
                 "add('l', type=SYMTYPE, link='../escaped'); add('l')",
                 "add('here', type=SYMTYPE, link='.'); add('l', type=SYMTYPE, link='here/..')",
                 "add('here', type=SYMTYPE, link='.'); add('here/l', type=SYMTYPE, link='..')"));
    unpackArchive("a.tar.gz", "out");
    CHECK_FALSE(fs::exists("escaped"));
    for (const auto& entry : fs::recursive_directory_iterator("out"))
        CHECK_FALSE(entry.is_symlink());
}

TEST_CASE("What a killed run had unpacked is removed by the next, and a running one's is not") {
    const Sandbox sandbox;
    const TemporaryFolder running;
    std::ofstream(running.path() / "file") << "in use";
    const fs::path abandoned = running.path().string() + "-abandoned";
    fs::create_directories(abandoned / "file");
    const TemporaryFolder next;
    CHECK_FALSE(fs::exists(abandoned));
    CHECK(contentsOf(running.path() / "file") == "in use");
}
