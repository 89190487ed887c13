#include <unistd.h>

#include <csignal>
#include <iostream>

#include "textui/commands/commands.hpp"
#include "textui/terminal/descriptor_input.hpp"
#include "textui/terminal/screen/terminal.hpp"

int main(int argc, char** argv) {
    // A closed pipe or a file at its size limit is then a failed write, which gets a message.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    std::ios::sync_with_stdio(false);

    connect4::DescriptorInput input(STDIN_FILENO);
    std::istream in(&input);
    in.tie(&std::cout);
    connect4::Console console{in,
                              std::cout,
                              std::cerr,
                              isatty(STDIN_FILENO) != 0,
                              isatty(STDOUT_FILENO) != 0,
                              isatty(STDERR_FILENO) != 0};
    console.colour = console.outIsTerminal && connect4::screen::colourIsWelcome();
    return connect4::runCommandLine({argv + 1, argv + argc}, console);
}
