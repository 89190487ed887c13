#include "textui/storage/files.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/file.h>

#include <array>
#include <cerrno>
#include <future>
#include <iterator>

#include "support/catch.hpp"
#include "support/program.hpp"
#include "textui/terminal/console.hpp"

using namespace connect4;

namespace {

/// While it lives, flock() behaves as on another kind of file system.
struct MountedAs {
    enum Kind : std::uint8_t { LOCAL, NFS, WITHOUT_LOCKS };
    static inline Kind current = LOCAL;

    explicit MountedAs(Kind kind) { current = kind; }
    ~MountedAs() { current = LOCAL; }
};

}  // namespace

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" int flock(int descriptor, int operation) {
    const bool readOnly = (fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY;
    if (MountedAs::current == MountedAs::WITHOUT_LOCKS ||
        (MountedAs::current == MountedAs::NFS && readOnly)) {
        errno = MountedAs::current == MountedAs::NFS ? EBADF : ENOLCK;
        return -1;
    }
    return reinterpret_cast<int (*)(int, int)>(dlsym(RTLD_NEXT, "flock"))(descriptor, operation);
}

TEST_CASE("Locks keep others out, on NFS too") {
    const Sandbox sandbox;
    const MountedAs mounted(GENERATE(MountedAs::LOCAL, MountedAs::NFS));
    {
        const FileHandle file = replaceFile("game", "text");
        CHECK_FALSE(tryToLock("game").isOpen());
    }
    CHECK(tryToLock("game").isOpen());
}

TEST_CASE("Without locks nothing counts as busy") {
    const Sandbox sandbox;
    const MountedAs mounted(MountedAs::WITHOUT_LOCKS);
    const FileHandle file = replaceFile("game", "text");
    CHECK(tryToLock("game").isOpen());
}

TEST_CASE("Writers in one folder do not spoil each other's saves") {
    const Sandbox sandbox;
    const auto saveOften = [](const char* name) {
        for (int i = 0; i < 100; ++i) replaceFile(name, "text");
    };
    std::future<void> other = std::async(std::launch::async, saveOften, "one");
    CHECK_NOTHROW(saveOften("two"));
    CHECK_NOTHROW(other.get());
}

TEST_CASE("A pipe gets all of a text that is longer than it holds") {
    std::array<int, 2> ends{};
    REQUIRE(pipe(ends.data()) == 0);
    const FileHandle reading(ends[0]);
    const std::string text(1 << 20, 'x');
    std::future<void> writer = std::async(std::launch::async, [&] {
        const FileHandle writing(ends[1]);
        replaceFile("/dev/fd/" + std::to_string(ends[1]), text);
    });
    DescriptorBuffer input(ends[0]);
    CHECK(std::string(std::istreambuf_iterator<char>(&input), {}).size() == text.size());
    CHECK_NOTHROW(writer.get());
}

TEST_CASE("New state folders are private, and old ones keep their mode") {
    const Sandbox sandbox;
    fs::create_directory("home");
    fs::permissions("home", fs::perms::all);
    createFolder(sandbox.path / "home/state/connect4");
    CHECK(fs::status("home").permissions() == fs::perms::all);
    CHECK(fs::status("home/state").permissions() == fs::perms::owner_all);
    CHECK(fs::status("home/state/connect4").permissions() == fs::perms::owner_all);
}
