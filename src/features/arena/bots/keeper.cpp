#include "features/arena/bots/keeper.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <optional>

#ifdef __linux__
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

namespace connect4 {
namespace {

/// The keeper's descriptor for its line, right after the three streams.
constexpr int LINE = 3;
constexpr int MILLISECONDS_PER_LOOK = 20;

std::vector<char*> pointersTo(const std::vector<std::string>& texts) {
    std::vector<char*> pointers(texts.size() + 1);
    std::ranges::transform(texts, pointers.begin(),
                           [](const std::string& text) { return const_cast<char*>(text.c_str()); });
    return pointers;
}

/// Makes these the descriptors from 0 up, and closes all others.
void keepOnly(std::array<int, LINE + 1> descriptors) {
    for (int& descriptor : descriptors) descriptor = fcntl(descriptor, F_DUPFD, LINE + 1);
    for (int place = 0; place <= LINE; ++place) dup2(descriptors.at(place), place);
    fcntl(LINE, F_SETFD, FD_CLOEXEC);
#ifdef SYS_close_range
    if (syscall(SYS_close_range, LINE + 1, ~0U, 0) == 0) return;
#endif
    const long end = std::min(sysconf(_SC_OPEN_MAX), 1L << 16);
    for (int descriptor = LINE + 1; descriptor < end; ++descriptor) close(descriptor);
}

[[noreturn]] void report(Ending ending) {
    [[maybe_unused]] const ssize_t written = write(LINE, &ending, sizeof ending);
    _exit(0);
}

[[noreturn]] void becomeProgram(char** arguments, char** environment) {
    setpgid(0, 0);
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    const rlimit noCoreFiles{};
    setrlimit(RLIMIT_CORE, &noCoreFiles);
    for (int signal = 1; signal < NSIG; ++signal) std::signal(signal, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    execve(arguments[0], arguments, environment);
    report({Ending::Cause::NOT_STARTED, errno});
}

/// Empty where the system has no such lists.
std::vector<pid_t> descendants() {
    std::vector<pid_t> found{getpid()};
    for (std::size_t i = 0; i < found.size(); ++i) {
        std::error_code gone;
        std::filesystem::directory_iterator thread("/proc/" + std::to_string(found[i]) + "/task",
                                                   gone);
        for (; thread != end(thread); thread.increment(gone)) {
            std::ifstream children(thread->path() / "children");
            for (pid_t child = 0; children >> child;) found.push_back(child);
        }
    }
    found.erase(found.begin());
    return found;
}

/// Files that are merely mapped, such as libraries, do not count.
long megabytesHeldBy(const std::vector<pid_t>& processes) {
    long kilobytes = 0;
    for (const pid_t process : processes) {
        std::ifstream status("/proc/" + std::to_string(process) + "/status");
        for (std::string line; std::getline(status, line);) {
            if (line.starts_with("RssAnon:") || line.starts_with("RssShmem:"))
                kilobytes += std::atol(&line[line.find(':') + 1]);
        }
    }
    return kilobytes >> 10;
}

std::optional<Ending> look(pid_t program, int megabytes) {
    int status = 0;
    for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
        if (ended != program) continue;
        if (WIFSIGNALED(status)) return Ending{Ending::Cause::SIGNALLED, WTERMSIG(status)};
        return Ending{Ending::Cause::EXITED, WEXITSTATUS(status)};
    }
    const std::vector<pid_t> processes = descendants();
    if (processes.size() > Ending::MAX_PROCESSES) return Ending{Ending::Cause::PROCESSES};
    if (megabytesHeldBy(processes) > megabytes) return Ending{Ending::Cause::MEMORY};
    return std::nullopt;
}

void killAll(pid_t program) {
    kill(-program, SIGKILL);
    // A process that has left the group may have more by the time that it dies, and one that is
    // changing parents is in no list for a moment. So this looks again, and never blocks.
    for (pid_t ended = 0; ended >= 0;) {
        for (const pid_t process : descendants()) kill(process, SIGKILL);
        do {
            ended = waitpid(-1, nullptr, WNOHANG);
        } while (ended > 0);
        if (ended == 0) poll(nullptr, 0, 1);
    }
}

[[noreturn]] void keep(char** arguments, char** environment, int megabytes) {
    setsid();
    std::signal(SIGCHLD, SIG_DFL);
#ifdef __linux__
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_NAME, "bot-keeper");  // so that killing the game by its name spares us
#endif
    const pid_t program = fork();
    if (program < 0) report({Ending::Cause::NOT_STARTED, errno});
    if (program == 0) becomeProgram(arguments, environment);
    setpgid(program, program);
    for (int stream = 0; stream < LINE; ++stream) close(stream);

    std::optional<Ending> ending;
    pollfd line{LINE, POLLIN, 0};
    while (!ending && poll(&line, 1, MILLISECONDS_PER_LOOK) <= 0) ending = look(program, megabytes);
    killAll(program);
    report(ending.value_or(Ending{}));
}

}  // namespace

pid_t startKeeper(const Launch& launch, std::array<int, 3> streams, int line) {
    std::vector<char*> arguments = pointersTo(launch.arguments);
    std::vector<char*> environment = pointersTo(launch.environment);
    // The keeper hears no signal, from its first moment on.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const pid_t keeper = fork();
    if (keeper == 0) {
        keepOnly({streams[0], streams[1], streams[2], line});
        keep(arguments.data(), environment.data(), launch.megabytes);
    }
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    return keeper;
}

}  // namespace connect4
