#include "features/arena/bots/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/statvfs.h>
#include <sys/wait.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fstream>
#include <system_error>
#include <utility>

#ifdef __linux__
#include <linux/keyctl.h>
#include <sys/syscall.h>
#endif

#include "textui/text.hpp"

namespace connect4::arena {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t MAX_PROCESSES = 200;
constexpr std::size_t MAX_BYTES_PER_TURN = std::size_t{4} << 20;
constexpr std::size_t MAX_LINE_BYTES = 4096;
constexpr auto CHECK_INTERVAL = 20ms;
/// A tick is 10 ms. A process that is told to stop may be charged one now and then.
constexpr long MAX_TICKS_WHILE_PAUSED = 5;

/// Running out of descriptors or processes is not the bot's fault.
[[noreturn]] void cannotStart(int error) {
    throw MachineFault("cannot start a bot: " + std::generic_category().message(error));
}

/// The end to read from, then the end to write to.
std::array<FileHandle, 2> makePipe() {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) cannotStart(errno);
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    return {FileHandle(ends[0]), FileHandle(ends[1])};
}

std::vector<char*> pointersTo(const std::vector<std::string>& texts) {
    std::vector<char*> pointers(texts.size() + 1);
    std::ranges::transform(texts, pointers.begin(),
                           [](const std::string& text) { return const_cast<char*>(text.c_str()); });
    return pointers;
}

/// The child has a session of its own, default signals, and only these descriptors, as 0 to 3.
pid_t spawnProgram(const Launch& launch, const std::array<int, 4>& descriptors) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int place = 0; place < 4; ++place)
        posix_spawn_file_actions_adddup2(&actions, descriptors.at(place), place);
    short flags = POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK;
#ifdef __APPLE__
    flags |= POSIX_SPAWN_CLOEXEC_DEFAULT;
#else
    posix_spawn_file_actions_addclosefrom_np(&actions, 4);
#endif
#ifdef __linux__
    // This thread leaves the session's keyring, which the bot would otherwise inherit.
    if (!botOptions().noSandbox) syscall(SYS_keyctl, KEYCTL_JOIN_SESSION_KEYRING, nullptr);
#endif
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, flags);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    pid_t child = 0;
    const int error =
        posix_spawn(&child, launch.arguments[0].c_str(), &actions, &attributes,
                    pointersTo(launch.arguments).data(), pointersTo(launch.environment).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) cannotStart(error);
    return child;
}

/// The process and then its descendants, parents first. In a sandbox the second is its init
/// process, which adopts every orphan, so none can slip out of this list.
std::vector<pid_t> processTree(pid_t root) {
    std::vector<pid_t> found{root};
    for (std::size_t i = 0; i < found.size(); ++i) {
        std::error_code gone;
        std::filesystem::directory_iterator thread(fmt::format("/proc/{}/task", found[i]), gone);
        for (; thread != end(thread); thread.increment(gone)) {
            std::ifstream children(thread->path() / "children");
            for (pid_t child = 0; children >> child;) found.push_back(child);
        }
    }
    return found;
}

/// Files that are merely mapped, such as libraries, do not count.
std::uint64_t bytesOfMemory(pid_t process) {
    std::uint64_t kilobytes = 0;
    std::ifstream status(fmt::format("/proc/{}/status", process));
    for (std::string line; std::getline(status, line);) {
        if (line.starts_with("RssAnon:") || line.starts_with("RssShmem:"))
            kilobytes += std::stoull(line.substr(line.find(':') + 1));
    }
    return kilobytes << 10;
}

/// A sandbox has two writable file systems, and both are in memory.
std::uint64_t bytesOfFiles(pid_t init) {
    std::uint64_t bytes = 0;
    for (const char* folder : {"/", "/dev"}) {
        struct statvfs usage{};
        if (statvfs(fmt::format("/proc/{}/root{}", init, folder).c_str(), &usage) == 0)
            bytes += (usage.f_blocks - usage.f_bfree) * usage.f_frsize;
    }
    return bytes;
}

/// With those of the children that it has waited for. Time in the kernel is left out, since a
/// long system call cannot be stopped halfway.
long userTicks(pid_t process) {
    std::string line;
    std::getline(std::ifstream(fmt::format("/proc/{}/stat", process)), line, '\0');
    const auto fields = split(std::string_view(line).substr(line.rfind(')') + 1), " ");
    const auto field = [&](std::size_t i) { return parseInteger<long>(fields[i]).value_or(0); };
    return fields.size() > 13 ? field(11) + field(13) : 0;  // utime and cutime
}

void signalAll(pid_t root, int signal) {
    const std::vector<pid_t> processes = processTree(root);
    kill(-root, signal);
    for (const pid_t process : processes) kill(process, signal);
}

/// Returns once all are gone.
void killAll(pid_t root) {
    const std::vector<pid_t> processes = processTree(root);
    if (!botOptions().noSandbox && processes.size() > 2) {
        // All in a sandbox dies with its init, and bubblewrap exits once that is done.
        kill(processes[1], SIGKILL);
        kill(root, SIGCONT);
    } else {
        signalAll(root, SIGKILL);
    }
    waitpid(root, nullptr, 0);
}

std::string describeStatus(int status) {
    // A shell exits with 126 or 127 if it cannot run a command, and with 128 + N after signal N.
    const int code = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    if (code == 126 || code == 127) return "it could not be started";
    if (code > 128 && code < 160) return fmt::format("it crashed ({})", strsignal(code - 128));
    return code == 0 ? "it ended without an answer" : fmt::format("it exited with status {}", code);
}

}  // namespace

Process::Process(const Launch& launch, std::function<void(std::string_view)> onNote) try
    : onNote_(std::move(onNote)), input_(makePipe()) {
    fcntl(input_[1].descriptor(), F_SETFL, O_NONBLOCK);
    std::array output = makePipe();
    std::array errors = makePipe();
    std::array lifeline = makePipe();
    output_.pipe = std::move(output[0]);
    errors_.pipe = std::move(errors[0]);
    lifeline_ = std::move(lifeline[1]);
    // A sandbox dies with the thread that started it, so it has a thread of its own.
    ending_ =
        std::async(std::launch::async, &Process::supervise, this, launch,
                   std::array{std::move(output[1]), std::move(errors[1]), std::move(lifeline[0])});
} catch (const std::system_error& refusal) {
    cannotStart(refusal.code().value());
}

Process::~Process() {
    std::unique_lock lock(mutex_);
    quitting_ = true;
    changed_.notify_all();
    lock.unlock();
    ending_.wait();
}

void Process::supervise(const Launch& launch, std::array<FileHandle, 3> itsEnds) {
    sigset_t signals;
    sigfillset(&signals);
    pthread_sigmask(SIG_SETMASK, &signals, nullptr);
    std::unique_lock lock(mutex_);
    child_ = spawnProgram(launch, {input_[0].descriptor(), itsEnds[0].descriptor(),
                                   itsEnds[1].descriptor(), itsEnds[2].descriptor()});
    itsEnds = {FileHandle(), FileHandle(), FileHandle()};
    std::string cause;
    while (cause.empty()) {
        // A pause is checked at once, since a process that was stopped late may have woken another.
        changed_.wait_for(lock, CHECK_INTERVAL,
                          [&] { return quitting_ || (paused_ && !lastTicks_); });
        if (quitting_) break;
        if (int status = 0; waitpid(child_, &status, WNOHANG) != 0) {
            child_ = 0;
            throw BotEnded(describeStatus(status));
        }
        cause = limitPassed();
    }
    killAll(std::exchange(child_, 0));
    throw Forfeit(cause);
}

/// Empty if it is within its limits.
std::string Process::limitPassed() {
    const BotOptions& options = botOptions();
    const std::vector<pid_t> processes = processTree(child_);
    if (processes.size() > MAX_PROCESSES)
        return fmt::format("it ran more than {} processes", MAX_PROCESSES);

    const bool inSandbox = !options.noSandbox && processes.size() > 2;
    std::uint64_t bytes = inSandbox ? bytesOfFiles(processes[1]) : 0;
    for (const pid_t process : processes) bytes += bytesOfMemory(process);
    if (std::cmp_greater(bytes >> 20, options.megabytes))
        return fmt::format("it used more than {} MB of memory", options.megabytes);
    if (!paused_) return "";

    // All are stopped again. One that keeps waking itself, as a timer can, forfeits.
    long ticks = 0;
    for (const pid_t process : processes) {
        kill(process, SIGSTOP);
        ticks += userTicks(process);
    }
    ticksWhilePaused_ += std::max(0L, ticks - lastTicks_.value_or(ticks));
    lastTicks_ = ticks;
    return ticksWhilePaused_ > MAX_TICKS_WHILE_PAUSED ? "it kept running on its rival's turn" : "";
}

void Process::setPaused(bool paused) {
    const std::lock_guard lock(mutex_);
    if (botOptions().noSandbox || child_ == 0 || paused == paused_) return;
    paused_ = paused;
    signalAll(child_, paused ? SIGSTOP : SIGCONT);
    lastTicks_.reset();
    changed_.notify_all();
}

void Process::send(std::string_view text) {
    flushNotes();
    bytesThisTurn_ = 0;
    if (write(input_[1].descriptor(), text.data(), text.size()) != std::ssize(text))
        throw Forfeit("it does not read its input");
    setPaused(false);
}

bool Process::hasRead() const {
    int unread = 0;
    ioctl(input_[0].descriptor(), FIONREAD, &unread);
    return unread == 0;
}

std::optional<std::string> Process::nextLine(std::chrono::milliseconds wait) {
    // This is asked first, so that all it printed before it ended is read.
    const bool ended = ending_.wait_for(0ms) == std::future_status::ready;
    std::optional<std::string> line = output_.takeLine();
    for (; !line && receive(ended ? 0ms : wait); wait = 0ms) line = output_.takeLine();
    if (bytesThisTurn_ > MAX_BYTES_PER_TURN) {
        throw Forfeit(fmt::format("it flooded its output, with over {} MB in one turn",
                                  MAX_BYTES_PER_TURN >> 20));
    }
    if (line) return std::string(trimmed(*line, " \t\r"));
    try {
        if (ended) ending_.get();
    } catch (const BotEnded&) {
        if (!started_) refuseToRunBots(lastError_);
        throw;
    }
    return std::nullopt;
}

void Process::flushNotes() {
    do {
        while (const auto line = output_.takeLine()) onNote_(*line);
    } while (receive(0ms));
    for (Stream* stream : {&errors_, &output_}) {
        if (const auto line = stream->takeLine(true)) onNote_(*line);
    }
}

bool Process::receive(std::chrono::milliseconds wait) {
    if (bytesThisTurn_ > MAX_BYTES_PER_TURN) return false;
    std::array<pollfd, 2> ready{
        {{output_.pipe.descriptor(), POLLIN, 0}, {errors_.pipe.descriptor(), POLLIN, 0}}};
    if (poll(ready.data(), ready.size(), static_cast<int>(wait.count())) <= 0) return false;

    for (Stream* stream : {&output_, &errors_}) {
        if (ready[stream == &errors_ ? 1 : 0].revents == 0) continue;
        std::array<char, 16384> buffer;
        const ssize_t count =
            std::max<ssize_t>(0, read(stream->pipe.descriptor(), buffer.data(), buffer.size()));
        if (count == 0) stream->pipe = FileHandle{};
        stream->text.append(buffer.data(), count);
        bytesThisTurn_ += count;
    }
    if (!started_) started_ = output_.takeLine().has_value();  // the empty line of confine()
    while (const auto line = errors_.takeLine()) onNote_(lastError_ = *line);
    return true;
}

std::optional<std::string> Process::Stream::takeLine(bool evenUnfinished) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    if (text.empty() || (end == text.size() && pipe.isOpen() && !evenUnfinished))
        return std::nullopt;
    std::string line = text.substr(0, std::min(end, MAX_LINE_BYTES));
    text.erase(0, end + 1);
    return line;
}

}  // namespace connect4::arena
