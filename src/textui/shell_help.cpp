#include "textui/shell_help.hpp"

#include <algorithm>
#include <map>

#include "player/player_spec.hpp"
#include "textui/text.hpp"

namespace connect4 {
namespace {

using FlagHelp = CommandHelp::FlagHelp;

/// `\&` keeps a full stop or an apostrophe at the start of a line from being a troff request.
std::string troff(std::string_view text) {
    std::string escaped = "\\&";
    for (const char c : text) escaped += c == '-' ? "\\-" : c == '\\' ? "\\e" : std::string(1, c);
    return escaped;
}

std::string manEntry(const FlagHelp& flag) {
    const std::string type = flag.name.starts_with('-') ? flag.type : "";
    return fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", troff(flag.name), troff(type),
                       troff(flag.help));
}

/// Adds each flag that is in `shared` to the page only where a command words it differently.
std::string manSection(const CommandHelp& command, const std::string& before,
                       std::map<std::string, std::string>& shared) {
    const std::string name = before + ' ' + command.name;
    std::string text = fmt::format(".SS{}\n{}.\n", name, troff(command.help));
    for (const FlagHelp& flag : command.flags) {
        const std::string entry = manEntry(flag);
        if (!flag.isShared || shared.emplace(flag.name, entry).first->second != entry)
            text += entry;
    }
    for (const CommandHelp& part : command.commands) text += manSection(part, name, shared);
    return text;
}

std::string valuesOf(const FlagHelp& flag) {
    std::string lines;
    for (const std::string& value : flag.suggestions) lines += value + '\n';
    if (flag.type == "PLAYER" || flag.name.starts_with("player")) {
        if (flag.type == "PLAYER") lines += "human\n";
        for (const PlayerKind& kind : playerKinds()) {
            lines += kind.word + (kind.strength || !kind.argument.empty() ? ":\n" : "\n");
        }
    }
    const bool mayBeFile = !flag.name.starts_with('-') || flag.type == "FILE" ||
                           flag.type == "FOLDER" || flag.type == "PATH";
    return mayBeFile ? lines + "FILE\n" : lines;
}

}  // namespace

std::string manPageSections(const CommandHelp& program) {
    std::map<std::string, std::string> shared;
    std::string text = ".SH COMMANDS\n";
    for (const CommandHelp& command : program.commands) text += manSection(command, "", shared);
    text += ".SH SHARED FLAGS\nA command takes those that bear on it, and its help lists them.\n";
    for (const auto& [name, entry] : shared) text += entry;
    return text;
}

std::string completionsAfter(const std::vector<std::string>& typed, const CommandHelp& program) {
    const CommandHelp* command = &program;
    for (const std::string& word : typed) {
        const auto part = std::ranges::find(command->commands, word, &CommandHelp::name);
        if (part != command->commands.end()) command = &*part;
    }
    std::string lines = "--help\n";
    for (const CommandHelp& part : command->commands) lines += part.name + '\n';
    for (const FlagHelp& flag : command->flags) {
        const bool isArgument = !flag.name.starts_with('-');
        const bool awaitsValue = !typed.empty() && typed.back() == flag.name && !flag.type.empty();
        if (awaitsValue && !isArgument) return valuesOf(flag);
        lines += isArgument ? valuesOf(flag) : flag.name + '\n';
    }
    return lines;
}

}  // namespace connect4
