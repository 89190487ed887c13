// Running the program: inside the test on injected streams, or the real binary through a shell.
#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "textui/command_line.hpp"

namespace connect4 {
void addFeatures(Registry& registry);  // in main.cpp
}

namespace fs = std::filesystem;

inline const fs::path DATA = CONNECT4_TEST_DATA;

inline std::string contentsOf(const fs::path& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

inline int countOf(const std::string& text, const std::string& part) {
    int count = 0;
    for (std::size_t at = text.find(part); at != std::string::npos;
         at = text.find(part, at + part.size())) {
        ++count;
    }
    return count;
}

/// Lets a test name the features' kinds of player without running a command first.
inline void addAllPlayerKinds() {
    connect4::Registry registry;
    connect4::addFeatures(registry);
    connect4::setExtraPlayerKinds(registry.playerKinds);
}

/// A fresh working folder, which also holds the program's state, for as long as it lives.
class Sandbox {
public:
    Sandbox() {
        std::string name = fs::temp_directory_path() / "connect4-test-XXXXXX";
        if (mkdtemp(name.data()) == nullptr) {
            throw std::runtime_error("cannot make a temporary folder");
        }
        path = name;
        fs::current_path(path);
        setenv("XDG_STATE_HOME", path.c_str(), 1);
    }
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;
    ~Sandbox() {
        std::error_code ignored;
        fs::current_path(before_, ignored);
        fs::remove_all(path, ignored);
    }

    fs::path state() const { return path / "connect4"; }

    void write(const fs::path& file, const std::string& text) const {
        fs::create_directories((path / file).parent_path());
        std::ofstream(path / file, std::ios::binary) << text;
    }

    fs::path path;

private:
    fs::path before_ = fs::current_path();
};

struct Output {
    int status = 0;
    std::string out;
    std::string err;
};

/// Like a pipe whose writer has closed it, it says when nothing more will come.
class WholeInput : public std::stringbuf {
public:
    explicit WholeInput(const std::string& text) : std::stringbuf(text, std::ios::in) {}

protected:
    std::streamsize showmanyc() override { return -1; }
};

inline Output run(const std::vector<std::string>& arguments, const std::string& input = "",
                  bool atTerminal = false) {
    WholeInput text(input);
    std::istream in(&text);
    std::ostringstream out;
    std::ostringstream err;
    const int status = connect4::runCommandLine(arguments, {in, out, err, atTerminal, atTerminal},
                                                connect4::addFeatures);
    return {status, out.str(), err.str()};
}

/// In the plain view, as if a person were typing.
inline Output atTerminal(std::vector<std::string> arguments, const std::string& input) {
    arguments.emplace_back("--plain");
    return run(arguments, input, true);
}

/// In the command, `connect4` is the real binary. It needs a Sandbox.
inline Output shell(const std::string& command) {
    const std::string folder = fs::path(CONNECT4_BINARY).parent_path();
    std::ofstream("command.sh") << "PATH='" << folder << "':$PATH\n" << command << '\n';
    const int status = std::system("bash command.sh </dev/null >stdout.txt 2>stderr.txt");
    return {WEXITSTATUS(status), contentsOf("stdout.txt"), contentsOf("stderr.txt")};
}
