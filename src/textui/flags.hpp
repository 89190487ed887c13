// How a command declares its flags. It keeps CLI11, which is slow to compile, in one file.
#pragma once

#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "textui/options.hpp"
#include "textui/terminal/console.hpp"
#include "textui/text.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming): CLI11's name
class App;
class Option;
}  // namespace CLI

namespace connect4 {

struct ParsedCommand;

/// One flag, or an argument if its name has no dashes.
class Flag {
public:
    Flag(CLI::Option* option, ParsedCommand& parsed) : option_(option), parsed_(&parsed) {}

    Flag required() const;
    Flag excludes(std::initializer_list<Flag> others) const;
    Flag oneOf(const std::vector<std::string>& choices) const;
    /// Values for the shell to offer, where others are allowed too.
    Flag suggests(const std::vector<std::string>& values) const;
    Flag count(int least, int most) const;
    Flag group(const std::string& heading) const;
    /// Lets it be given more than once.
    Flag repeatable() const;

private:
    CLI::Option* option_;
    ParsedCommand* parsed_;
};

/// Returns the exit status, and throws for an error that ends the command.
using CommandFunction = std::function<int(const Options&, const Console&)>;

/// What reading the command line fills in.
struct ParsedCommand {
    Options options;
    CommandFunction run;
    std::vector<std::shared_ptr<void>> storage{};
    std::map<const CLI::Option*, std::vector<std::string>> suggestions{};
};

/// The flags of one command, which store their values where they are told to.
class Flags {
public:
    Flags(CLI::App& app, ParsedCommand& parsed) : app_(app), parsed_(parsed) {}

    Flags command(const std::string& name, const std::string& help, CommandFunction function) const;
    /// A command that only holds others.
    Flags family(const std::string& name, const std::string& help) const;

    Flag toggle(const std::string& name, bool& target, const std::string& help) const;
    Flag words(const std::string& name, std::vector<std::string>& target,
               const std::string& help) const;

    template <class Target>
    Flag text(const std::string& name, const std::string& type, Target& target,
              const std::string& help) const {
        return add(name, type, help, [&target](const std::string& value) { target = value; });
    }

    /// CLI11's own numbers would take 010 as eight, and -1 as a huge seed.
    template <class Integer, class Target>
    Flag number(const std::string& name, Target& target, Integer least, Integer most,
                const std::string& help, const std::string& type = "N") const {
        return add(name, type, help, [=, &target](const std::string& value) {
            target = readInteger(value, least, most, name);
        });
    }

    /// Room for a command's own flags, which lasts until the command has run.
    template <class Own>
    Own& storage() const {
        const auto own = std::make_shared<Own>();
        parsed_.storage.push_back(own);
        return *own;
    }

    // The flags that commands share.
    void rules() const;
    void threads() const;
    void resources() const;
    void search() const;
    void display() const;
    void zeroBased() const;
    Flag json() const;
    Flag seed(std::optional<std::uint64_t>& target) const;
    /// Those of Registry::playerFlags, for a command that seats a player.
    void players() const;

    /// The rules, the search and the display.
    Flags withUsualFlags() const;

    /// Gives a shared flag other help, where this command has its own default.
    void reword(const std::string& name, const std::string& help) const;

    /// A flag with a value of any other form. `store` may throw BadInput.
    Flag add(const std::string& name, const std::string& type, const std::string& help,
             const std::function<void(const std::string&)>& store) const;

    Options& options() const { return parsed_.options; }
    const Registry& registry() const { return *parsed_.options.registry; }

private:
    CLI::App& app_;
    ParsedCommand& parsed_;
};

/// Reads the arguments by the flags that `declare` adds, and runs the command that they name, or
/// else the one that `parsed` already has. Throws UsageError.
int parseAndRun(std::vector<std::string> arguments, const Console& console, ParsedCommand parsed,
                const std::function<void(const Flags&)>& declare);

}  // namespace connect4
