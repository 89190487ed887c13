#include "textui/flags.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>

#include "textui/registry.hpp"
#include "textui/shell_help.hpp"

namespace connect4 {
namespace {

/// CLI11 would take an argument's brackets off, and split the rest at its commas. A byte that no
/// argument can hold keeps it whole.
void guardBrackets(std::string& argument) {
    if (argument.ends_with(']')) argument += '\0';
}

std::string unguarded(std::string argument) {
    std::erase(argument, '\0');
    return argument;
}

CommandHelp helpOf(const CLI::App& app, ParsedCommand& parsed) {
    CommandHelp command{app.get_name(), app.get_description()};
    for (const CLI::Option* option : app.get_options()) {
        if (option == app.get_help_ptr()) continue;
        const std::string& group = option->get_group();
        command.flags.push_back(
            {option->get_name(), option->get_expected_max() > 0 ? option->get_type_name() : "",
             option->get_description(), lowerCase(group) != "options", parsed.suggestions[option]});
    }
    for (const CLI::App* part : app.get_subcommands({})) {
        command.commands.push_back(helpOf(*part, parsed));
    }
    return command;
}

}  // namespace

Flag Flag::required() const {
    option_->required();
    return *this;
}

Flag Flag::excludes(std::initializer_list<Flag> others) const {
    for (const Flag other : others) option_->excludes(other.option_);
    return *this;
}

Flag Flag::oneOf(const std::vector<std::string>& choices) const {
    option_->check(CLI::IsMember(choices).description(""));
    return suggests(choices);
}

Flag Flag::suggests(const std::vector<std::string>& values) const {
    parsed_->suggestions[option_] = values;
    return *this;
}

Flag Flag::count(int least, int most) const {
    option_->expected(least, most);
    return *this;
}

Flag Flag::group(const std::string& heading) const {
    option_->group(heading);
    return *this;
}

Flag Flag::repeatable() const {
    option_->trigger_on_parse();
    return *this;
}

Flags Flags::command(const std::string& name, const std::string& help,
                     CommandFunction function) const {
    CLI::App& app = *app_.add_subcommand(name, help);
    app.callback([&run = parsed_.run, function = std::move(function)] { run = function; });
    return {app, parsed_};
}

Flags Flags::family(const std::string& name, const std::string& help) const {
    return {*app_.add_subcommand(name, help)->require_subcommand(1), parsed_};
}

Flag Flags::toggle(const std::string& name, bool& target, const std::string& help) const {
    return {app_.add_flag(name, target, help), parsed_};
}

Flag Flags::words(const std::string& name, std::vector<std::string>& target,
                  const std::string& help) const {
    return {app_.add_option(name, target, help)->transform(unguarded), parsed_};
}

Flag Flags::add(const std::string& name, const std::string& type, const std::string& help,
                const std::function<void(const std::string&)>& store) const {
    const auto storeOrRefuse = [store](const std::string& value) {
        fromArguments([&] { store(unguarded(value)); });
    };
    return {app_.add_option_function<std::string>(name, storeOrRefuse, help)->type_name(type),
            parsed_};
}

void Flags::rules() const {
    for (const Flag flag :
         {number("--columns", parsed_.options.columns, Rules::MIN_COLUMNS, Rules::MAX_COLUMNS,
                 "4 to 12 (default 7)"),
          number("--rows", parsed_.options.rows, Rules::MIN_ROWS, Rules::MAX_ROWS,
                 "4 to 9 (default 6)"),
          number("--connect", parsed_.options.connect, Rules::MIN_TO_CONNECT, Rules::MAX_TO_CONNECT,
                 "How many in a row, 3 to 6 (default 4)"),
          toggle("--no-diagonals", parsed_.options.noDiagonals, "Only rows and columns count")}) {
        flag.group("Rules");
    }
    for (CLI::Option* option : app_.get_options()) {
        if (option->get_group() != "Rules") continue;
        option->each(
            [&given = parsed_.options.rulesGiven](const std::string& /*value*/) { given = true; });
    }
}

void Flags::threads() const {
    number("--threads", parsed_.options.threads, 1, 256, "Threads (default: all cores)")
        .group("Search");
}

void Flags::resources() const {
    threads();
    number<std::size_t>("--hash", parsed_.options.hash, 1, 1 << 30,
                        "Size of the solver's table (default 128)", "MB")
        .group("Search");
}

void Flags::search() const {
    resources();
    toggle("--no-book", parsed_.options.noBook, "Do not use the opening book").group("Search");
    number("--movetime", parsed_.options.moveTime, 0, MAX_MOVE_TIME,
           "Time limit, 0 for none (default 10000)", "MS")
        .group("Search");
    text("--vector", "PATH", parsed_.options.vectorPath,
         "portable, avx2 or avx512 (default: the fastest)")
        .oneOf({"portable", "avx2", "avx512"})
        .group("Search");
}

void Flags::players() const {
    for (const auto& declare : registry().playerFlags) declare(*this);
}

void Flags::display() const {
    toggle("--plain", parsed_.options.plain, "Line by line instead of the full screen")
        .group("Display");
    zeroBased();
    toggle("--no-animation", parsed_.options.noAnimation, "Discs land at once").group("Display");
}

void Flags::zeroBased() const {
    toggle("--zero-based", parsed_.options.zeroBased, "Count columns from 0").group("Display");
}

Flag Flags::seed(std::optional<std::uint64_t>& target) const {
    return number<std::uint64_t>("--seed", target, 0, UINT64_MAX, "The seed (default 1)");
}

Flag Flags::json() const {
    return toggle("--json", parsed_.options.json, "One JSON object a line").group("Display");
}

Flags Flags::withUsualFlags() const {
    rules();
    search();
    display();
    return *this;
}

void Flags::reword(const std::string& name, const std::string& help) const {
    app_.get_option(name)->description(help);
}

int parseAndRun(std::vector<std::string> arguments, const Console& console, ParsedCommand parsed,
                const std::function<void(const Flags&)>& declare) {
    CLI::App app{"Connect Four: a game, a coach and an exact solver", "connect4"};
    app.set_version_flag("--version", "connect4 " CONNECT4_VERSION);
    app.require_subcommand(0, 1);
    app.footer("With no command, connect4 opens the menu. `connect4 COMMAND --help` says more.");
    declare({app, parsed});
    // These two serve the files in packaging/.
    if (!arguments.empty() && (arguments[0] == "--man-page" || arguments[0] == "--complete")) {
        const CommandHelp help = helpOf(app, parsed);
        console.out << (arguments[0] == "--man-page" ? manPageSections(help)
                                                     : completionsAfter(arguments, help));
        return 0;
    }
    try {
        std::ranges::for_each(arguments, guardBrackets);
        std::ranges::reverse(arguments);  // as CLI11 wants them
        app.parse(arguments);
    } catch (const CLI::Success& request) {
        return app.exit(request, console.out, console.err);
    } catch (const CLI::ParseError& error) {
        // An unknown flag also spoils the count of arguments, which CLI11 checks first.
        for (const std::string& word : app.remaining(true)) {
            if (word.size() > 2 && word.starts_with("--"))
                throw UsageError("there is no flag " + printable(word) + " here");
        }
        throw UsageError(printable(error.what(), 200));
    }
    return parsed.run(parsed.options, console);
}

}  // namespace connect4
