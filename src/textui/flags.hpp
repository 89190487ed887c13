// How a command declares its flags, and gets their values.
// It keeps CLI11, which is slow to compile, in one file.
#pragma once

#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "textui/context.hpp"
#include "textui/terminal/console.hpp"
#include "textui/text.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming): CLI11's name
class App;
class Option;
}  // namespace CLI

namespace connect4 {

/// A wrong call, as opposed to bad data.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Returns `read()`. What it cannot read is part of the call, so its BadInput becomes a UsageError.
template <class Read>
auto fromArguments(Read read) {
    try {
        return read();
    } catch (const BadInput& error) {
        throw UsageError(error.what());
    }
}

inline constexpr int EXIT_BAD_DATA = 1;
inline constexpr int EXIT_WRONG_CALL = 2;

/// The flags that many commands share. A command keeps its own in a struct of its own.
struct Options {
    // Rules
    int columns = NUM_COLUMNS;
    int rows = NUM_ROWS;
    int connect = NUM_TO_CONNECT;
    bool noDiagonals = false;
    /// Whether any of these was on the command line.
    bool rulesGiven = false;

    // Search
    std::optional<int> threads;
    std::optional<std::size_t> hash;
    bool noBook = false;
    std::optional<int> moveTime;
    std::string vectorPath;

    // Display
    bool plain = false;
    bool json = false;
    bool zeroBased = false;
    bool noAnimation = false;

    const Registry* registry = nullptr;

    // These throw UsageError.
    Rules rules() const;
    static PlayerSpec playerSpec(const std::string& text, const Rules& under);
    PlayerSpec computerSpec(const std::string& text) const;
    EngineOptions engineOptions() const;

    Notation notation() const { return Notation(rules(), zeroBased); }
    int threadCount() const;
    SearchLimits limits(std::chrono::milliseconds defaultTime = DEFAULT_MOVE_TIME) const;

    /// For a command that opens no view. The database's warnings go to standard error.
    Context context(const Console& console) const;
};

/// One flag, or an argument if its name has no dashes.
class Flag {
public:
    explicit Flag(CLI::Option* option) : option_(option) {}

    Flag required() const;
    Flag excludes(std::initializer_list<Flag> others) const;
    Flag oneOf(const std::vector<std::string>& choices) const;
    Flag count(int least, int most) const;
    Flag group(const std::string& heading) const;
    /// Lets it be given more than once.
    Flag repeatable() const;

private:
    CLI::Option* option_;
};

/// Returns the exit status, and throws for an error that ends the command.
using CommandFunction = std::function<int(const Options&, const Console&)>;

/// What reading the command line fills in.
struct ParsedCommand {
    Options options;
    CommandFunction run;
    std::vector<std::shared_ptr<void>> storage{};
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
