// The man page and the shell's completion. Both are made from the flags that the commands declare,
// so they always agree with --help.
#pragma once

#include <string>
#include <vector>

namespace connect4 {

struct CommandHelp {
    struct FlagHelp {
        /// "--depth", or a name without dashes for an argument.
        std::string name;
        /// "N" or "FILE". Empty if it takes no value.
        std::string type;
        std::string help;
        /// Whether many commands share it, as they do the rules.
        bool isShared = false;
        /// The values to offer in completion.
        std::vector<std::string> suggestions{};
    };

    std::string name;
    std::string help;
    std::vector<FlagHelp> flags{};
    std::vector<CommandHelp> commands{};
};

/// The sections COMMANDS and SHARED FLAGS of the man page, in troff.
std::string manPageSections(const CommandHelp& program);

/// What may follow the words typed so far, one on each line. FILE stands for any file's name.
std::string completionsAfter(const std::vector<std::string>& typed, const CommandHelp& program);

}  // namespace connect4
