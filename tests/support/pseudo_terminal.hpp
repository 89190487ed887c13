#pragma once

#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <optional>
#include <string>
#include <vector>

/// The real binary on a terminal of its own, with its standard error in the file stderr.txt.
class PseudoTerminal {
public:
    explicit PseudoTerminal(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), CONNECT4_BINARY);
        std::vector<char*> argv(arguments.size() + 1);
        for (std::size_t i = 0; i < arguments.size(); ++i) argv[i] = arguments[i].data();
        winsize size{24, 80, 0, 0};
        pid_ = forkpty(&master_, nullptr, nullptr, &size);
        if (pid_ < 0) throw std::runtime_error("cannot open a pseudo-terminal");
        if (pid_ == 0) {
            dup2(open("stderr.txt", O_WRONLY | O_CREAT | O_TRUNC, 0644), STDERR_FILENO);
            setenv("TERM", "xterm-256color", 1);
            setenv("LC_ALL", "C.UTF-8", 1);
            execv(argv[0], argv.data());
            _exit(127);
        }
    }
    PseudoTerminal(const PseudoTerminal&) = delete;
    PseudoTerminal& operator=(const PseudoTerminal&) = delete;
    ~PseudoTerminal() {
        if (pid_ > 0) {
            kill();
            wait();
        }
        close(master_);
    }

    bool send(const std::string& bytes) const {
        return write(master_, bytes.data(), bytes.size()) >= 0;
    }

    void resize(int width, int height) const {
        const winsize size{static_cast<unsigned short>(height), static_cast<unsigned short>(width),
                           0, 0};
        ioctl(master_, TIOCSWINSZ, &size);
    }

    /// What the program has written, which may be nothing yet. No value once it has ended.
    std::optional<std::string> receive(int milliseconds) const {
        pollfd source{master_, POLLIN, 0};
        if (poll(&source, 1, milliseconds) == 0) return "";
        std::array<char, 4096> bytes{};
        const ssize_t count = read(master_, bytes.data(), bytes.size());
        if (count <= 0) return std::nullopt;
        return std::string(bytes.data(), count);
    }

    void kill() const { ::kill(pid_, SIGKILL); }

    /// The status as waitpid() gives it.
    int wait() {
        int status = 0;
        waitpid(pid_, &status, 0);
        pid_ = 0;
        return status;
    }

private:
    pid_t pid_ = 0;
    int master_ = -1;
};
