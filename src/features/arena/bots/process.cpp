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

#ifdef __linux__
#include <linux/keyctl.h>
#include <sys/syscall.h>
#endif

#include "features/arena/bots/bots.hpp"
#include "textui/text.hpp"

namespace connect4 {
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

/// The end to read from, then the end to write to. Both are above the four that a bot gets.
std::array<FileHandle, 2> makePipe() {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) cannotStart(errno);
    const std::array<FileHandle, 2> low{FileHandle(ends[0]), FileHandle(ends[1])};
    for (int& end : ends) end = fcntl(end, F_DUPFD_CLOEXEC, 4);
    std::array<FileHandle, 2> high{FileHandle(ends[0]), FileHandle(ends[1])};
    if (!high[0].isOpen() || !high[1].isOpen()) cannotStart(errno);
    return high;
}

std::vector<char*> pointersTo(const std::vector<std::string>& texts) {
    std::vector<char*> pointers(texts.size() + 1);
    std::ranges::transform(texts, pointers.begin(),
                           [](const std::string& text) { return const_cast<char*>(text.c_str()); });
    return pointers;
}

/// The child has a session of its own and default signals. Returns 0 or an errno.
int spawnProgram(pid_t& child, const Launch& launch, const std::array<int, 4>& descriptors) {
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
    if (launch.confined) syscall(SYS_keyctl, KEYCTL_JOIN_SESSION_KEYRING, nullptr);
#endif
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, flags);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    const int error =
        posix_spawn(&child, launch.arguments[0].c_str(), &actions, &attributes,
                    pointersTo(launch.arguments).data(), pointersTo(launch.environment).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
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

std::string describeStatus(int status) {
    // A shell exits with 126 or 127 if it cannot run a command, and with 128 + N after signal N.
    const int code = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    if (code == 126 || code == 127) return "it could not be started";
    if (code > 128 && code < 160) return fmt::format("it crashed ({})", strsignal(code - 128));
    return code == 0 ? "it ended without an answer" : fmt::format("it exited with status {}", code);
}

}  // namespace

Supervisor::Supervisor(const Launch& launch, const std::array<int, 4>& descriptors)
    : confined_(launch.confined), megabytes_(botOptions().megabytes) {
    std::optional<int> error;
    std::unique_lock lock(mutex_);
    // A sandbox dies with the thread that started it, so it is started by one that outlives it.
    try {
        thread_ = std::thread([&] {
            sigset_t signals;
            sigfillset(&signals);
            pthread_sigmask(SIG_SETMASK, &signals, nullptr);
            std::unique_lock starting(mutex_);
            error = spawnProgram(child_, launch, descriptors);
            const bool running = error == 0;
            changed_.notify_all();
            starting.unlock();
            if (running) supervise();
        });
    } catch (const std::system_error& refusal) {
        cannotStart(refusal.code().value());
    }
    changed_.wait(lock, [&] { return error.has_value(); });
    if (error == 0) return;
    thread_.join();
    cannotStart(*error);
}

Supervisor::~Supervisor() {
    std::unique_lock lock(mutex_);
    quitting_ = true;
    changed_.notify_all();
    lock.unlock();
    thread_.join();
}

void Supervisor::setPaused(bool paused) {
    const std::lock_guard lock(mutex_);
    if (!confined_ || ending_ || paused == paused_) return;
    paused_ = paused;
    signalAll(paused ? SIGSTOP : SIGCONT);
    if (!paused) return;
    lastTicks_.reset();
    interval_ = 1ms;
    changed_.notify_all();
}

std::optional<Supervisor::Ending> Supervisor::ending() {
    const std::lock_guard lock(mutex_);
    return ending_;
}

void Supervisor::signalAll(int signal) const {
    kill(-child_, signal);
    for (const pid_t process : processTree(child_)) kill(process, signal);
}

void Supervisor::supervise() {
    std::unique_lock lock(mutex_);
    while (!quitting_ && !ending_) {
        if (changed_.wait_for(lock, interval_) == std::cv_status::timeout) ending_ = check();
    }
    if (reaped_) return;
    const std::vector<pid_t> processes = processTree(child_);
    if (confined_ && processes.size() > 2) {
        // All in a sandbox dies with its init, and bubblewrap exits once that is done.
        kill(processes[1], SIGKILL);
        kill(child_, SIGCONT);
    } else {
        for (const pid_t process : processes) kill(process, SIGKILL);
        kill(-child_, SIGKILL);
    }
    waitpid(child_, nullptr, 0);
}

std::optional<Supervisor::Ending> Supervisor::check() {
    interval_ = std::min(2 * interval_, CHECK_INTERVAL);
    int status = 0;
    reaped_ = waitpid(child_, &status, WNOHANG) != 0;
    if (reaped_) return Ending{describeStatus(status), true};

    const std::vector<pid_t> processes = processTree(child_);
    if (processes.size() > MAX_PROCESSES)
        return Ending{fmt::format("it ran more than {} processes", MAX_PROCESSES)};
    std::uint64_t bytes = confined_ && processes.size() > 2 ? bytesOfFiles(processes[1]) : 0;
    for (const pid_t process : processes) bytes += bytesOfMemory(process);
    if (bytes >> 20 > static_cast<std::uint64_t>(megabytes_))
        return Ending{fmt::format("it used more than {} MB of memory", megabytes_)};
    return paused_ ? checkPaused(processes) : std::nullopt;
}

/// A process that was stopped late may have woken another, so all are stopped again. One that
/// keeps waking itself, as a timer can, forfeits.
std::optional<Supervisor::Ending> Supervisor::checkPaused(const std::vector<pid_t>& processes) {
    long ticks = 0;
    for (const pid_t process : processes) {
        kill(process, SIGSTOP);
        ticks += userTicks(process);
    }
    ticksWhilePaused_ += std::max(0L, ticks - lastTicks_.value_or(ticks));
    lastTicks_ = ticks;
    if (ticksWhilePaused_ <= MAX_TICKS_WHILE_PAUSED) return std::nullopt;
    return Ending{"it kept running on its rival's turn"};
}

Process::Process(const Launch& launch, std::function<void(std::string_view)> onNote)
    : onNote_(std::move(onNote)), input_(makePipe()) {
    std::array output = makePipe();
    std::array errors = makePipe();
    std::array lifeline = makePipe();
    fcntl(input_[1].descriptor(), F_SETFL, O_NONBLOCK);
    supervisor_.emplace(launch, std::array{input_[0].descriptor(), output[1].descriptor(),
                                           errors[1].descriptor(), lifeline[0].descriptor()});
    streams_ = {std::move(output[0]), std::move(errors[0])};
    lifeline_ = std::move(lifeline[1]);
}

void Process::send(std::string_view text) {
    flushNotes();
    bytesThisTurn_ = 0;
    if (write(input_[1].descriptor(), text.data(), text.size()) != std::ssize(text))
        throw Forfeit("it does not read its input");
    supervisor_->setPaused(false);
}

bool Process::hasRead() const {
    int unread = 0;
    ioctl(input_[0].descriptor(), FIONREAD, &unread);
    return unread == 0;
}

std::optional<std::string> Process::nextLine(std::chrono::milliseconds wait) {
    // The ending is taken first, so that all it printed before that is read.
    const std::optional<Supervisor::Ending> ending = supervisor_->ending();
    if (lines_.empty() && !ending) receive(wait);
    while (lines_.empty() && receive(0ms)) {
    }
    if (bytesThisTurn_ > MAX_BYTES_PER_TURN) {
        throw Forfeit(fmt::format("it flooded its output, with over {} MB in one turn",
                                  MAX_BYTES_PER_TURN >> 20));
    }
    if (!lines_.empty()) {
        std::string line = std::move(lines_.front());
        lines_.pop_front();
        return line;
    }
    if (!ending) return std::nullopt;
    if (!ending->byItself) throw Forfeit(ending->cause);
    if (!started_) refuseToRunBots(sandboxError_);
    throw BotEnded(ending->cause);
}

void Process::flushNotes() {
    while (receive(0ms)) {
    }
    for (const Stream stream : {OUTPUT, ERRORS}) {
        if (!partLines_.at(stream).empty()) endLine(stream);
    }
    for (const std::string& line : std::exchange(lines_, {})) onNote_(line);
}

bool Process::receive(std::chrono::milliseconds wait) {
    if (bytesThisTurn_ > MAX_BYTES_PER_TURN) return false;
    std::array<pollfd, 2> ready{
        {{streams_[OUTPUT].descriptor(), POLLIN, 0}, {streams_[ERRORS].descriptor(), POLLIN, 0}}};
    if (poll(ready.data(), ready.size(), static_cast<int>(wait.count())) <= 0) return false;
    for (const Stream stream : {OUTPUT, ERRORS}) {
        if (ready.at(stream).revents != 0) readFrom(stream);
    }
    return true;
}

void Process::readFrom(Stream stream) {
    std::string& line = partLines_.at(stream);
    std::array<char, 16384> buffer;
    const ssize_t count = read(streams_.at(stream).descriptor(), buffer.data(), buffer.size());
    if (count <= 0) {
        if (!line.empty()) endLine(stream);
        streams_.at(stream) = FileHandle{};
        return;
    }
    bytesThisTurn_ += count;
    for (const char byte : std::string_view(buffer.data(), count)) {
        if (byte == '\n') {
            endLine(stream);
        } else if (line.size() < MAX_LINE_BYTES) {
            line += byte;
        }
    }
}

void Process::endLine(Stream stream) {
    const std::string line = std::exchange(partLines_.at(stream), "");
    if (stream == ERRORS) {
        if (!started_) sandboxError_ = line;
        onNote_(line);
    } else if (std::exchange(started_, true)) {
        lines_.emplace_back(trimmed(line, " \t\r"));
    }
}

}  // namespace connect4
