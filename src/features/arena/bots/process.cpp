#include "features/arena/bots/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <system_error>

#include "textui/text.hpp"
#include "player/support/errors.hpp"

extern "C" char** environ;  // NOLINT: not every system's headers declare it

namespace connect4 {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t LONGEST_LINE = 4096;
constexpr std::size_t LONGEST_TAIL = 240;
/// A shell's exit statuses for a command that it cannot run, and for one that a signal ended.
constexpr int CANNOT_RUN = 126;
constexpr int NOT_FOUND = 127;
constexpr int SIGNAL_BASE = 128;

/// Running out of descriptors or processes is not the bot's fault.
[[noreturn]] void cannotStart() {
    throw MachineFault("cannot start an outside program: " +
                       std::generic_category().message(errno));
}

/// The end to read from, then the end to write to.
std::array<FileHandle, 2> makePipe() {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) cannotStart();
    return {FileHandle(ends[0]), FileHandle(ends[1])};
}

void inheritEnvironment(std::vector<std::string>& environment) {
    for (char** entry = environ; *entry != nullptr; ++entry) {
        std::string variable = *entry;
        const std::string name = variable.substr(0, variable.find('=') + 1);
        if (name == "PATH=") variable += ":/usr/games";  // where Debian keeps Fairy-Stockfish
        if (std::ranges::none_of(environment,
                                 [&](const std::string& ours) { return ours.starts_with(name); })) {
            environment.push_back(variable);
        }
    }
}

std::string describeCrash(int signal) {
    return "it crashed (" + std::string(strsignal(signal)) + ")";
}

}  // namespace

Process::Process(Launch launch) : megabytes_(launch.megabytes) {
    inheritEnvironment(launch.environment);
    auto [inputReader, input] = makePipe();
    auto [output, outputWriter] = makePipe();
    auto [errors, errorsWriter] = makePipe();
    std::array<int, 2> line{};
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, line.data()) != 0) cannotStart();
    sources_ = {std::move(output), std::move(errors), FileHandle(line[0])};
    const FileHandle keepersEnd(line[1]);
    fcntl(input.descriptor(), F_SETFL, O_NONBLOCK);

    keeper_ = startKeeper(
        launch, {inputReader.descriptor(), outputWriter.descriptor(), errorsWriter.descriptor()},
        line[1]);
    if (keeper_ < 0) cannotStart();
    input_ = std::move(input);
    inputReader_ = std::move(inputReader);
}

Process::~Process() {
    shutdown(sources_[KEEPER].descriptor(), SHUT_WR);
    kill(keeper_, SIGCONT);  // in case the program has stopped it
    while (waitpid(keeper_, nullptr, 0) < 0 && errno == EINTR) {
    }
}

void Process::send(std::string_view text) {
    while (receive(0ms)) lines_.clear();
    lines_.clear();
    partLine_.clear();
    bytesThisTurn_ = 0;
    if (write(input_.descriptor(), text.data(), text.size()) != std::ssize(text)) {
        throw Forfeit("it does not read its input");
    }
}

std::optional<std::string> Process::nextLine(std::chrono::milliseconds wait) {
    if (lines_.empty() && !ending_) receive(wait);
    while (lines_.empty() && receive(0ms)) {
    }
    if (lines_.empty() && ending_) throw Forfeit(describeEnding());
    if (lines_.empty()) return std::nullopt;
    std::string line = std::move(lines_.front());
    lines_.pop_front();
    return line;
}

bool Process::receive(std::chrono::milliseconds wait) {
    std::array<pollfd, 3> ready{};
    for (const Source source : {OUTPUT, ERRORS, KEEPER})
        ready.at(source) = {sources_.at(source).descriptor(), POLLIN, 0};
    if (poll(ready.data(), ready.size(), static_cast<int>(wait.count())) <= 0) return false;
    for (const Source source : {OUTPUT, ERRORS, KEEPER}) {
        if (ready.at(source).revents != 0) readFrom(source);
    }
    return true;
}

void Process::readFrom(Source source) {
    std::array<char, 16384> buffer;
    const ssize_t count = read(sources_.at(source).descriptor(), buffer.data(), buffer.size());
    if (source == KEEPER) {
        ending_ = Ending{Ending::Cause::SIGNALLED, SIGKILL};
        if (count >= std::int64_t{sizeof(Ending)})
            std::memcpy(&*ending_, buffer.data(), sizeof(Ending));
    }
    if (count <= 0 || source == KEEPER) {
        if (source == OUTPUT && !partLine_.empty()) takeOutput("\n");
        sources_.at(source) = FileHandle{};
        return;
    }
    const std::string_view bytes(buffer.data(), count);
    if (source == OUTPUT) takeOutput(bytes);
    tail_ += bytes;
    if (tail_.size() > LONGEST_TAIL) tail_.replace(0, tail_.size() - LONGEST_TAIL, "...");
    bytesThisTurn_ += bytes.size();
    if (bytesThisTurn_ > MAX_BYTES_PER_TURN) {
        throw Forfeit("it flooded its output, with over " +
                      std::to_string(MAX_BYTES_PER_TURN >> 20) + " MB in one turn");
    }
}

void Process::takeOutput(std::string_view bytes) {
    for (const char byte : bytes) {
        if (byte == '\n') {
            lines_.emplace_back(trimmed(partLine_, " \t\r"));
            partLine_.clear();
        } else if (partLine_.size() < LONGEST_LINE) {
            partLine_ += byte;
        }
    }
}

std::string Process::lastWords() const {
    std::string words;
    for (const std::string_view line : split(tail_, "\r\n")) {
        if (!trimmed(line, " \t^~").empty())
            words += (words.empty() ? "" : " | ") + printable(trimmed(line), line.size());
    }
    return words;
}

std::string Process::describeEnding() const {
    const auto [cause, number] = *ending_;
    switch (cause) {
        case Ending::Cause::SIGNALLED: return describeCrash(number);
        case Ending::Cause::MEMORY:
            return "it used more than " + std::to_string(megabytes_) + " MB of memory";
        case Ending::Cause::PROCESSES:
            return "it ran more than " + std::to_string(Ending::MAX_PROCESSES) + " processes";
        case Ending::Cause::NOT_STARTED:
            return "it could not be started (" + std::generic_category().message(number) + ")";
        default: break;
    }
    if (number == NOT_FOUND || number == CANNOT_RUN) return "it could not be started";
    if (number > SIGNAL_BASE && number < SIGNAL_BASE + 32)
        return describeCrash(number - SIGNAL_BASE);
    return number == 0 ? "it ended without an answer"
                       : "it exited with status " + std::to_string(number);
}

}  // namespace connect4
