#include "textui/flags.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>

namespace connect4 {

Flag Flag::required() const {
    return Flag(option_->required());
}

Flag Flag::excludes(std::initializer_list<Flag> others) const {
    for (const Flag other : others) option_->excludes(other.option_);
    return *this;
}

Flag Flag::oneOf(const std::vector<std::string>& choices) const {
    return Flag(option_->check(CLI::IsMember(choices).description("")));
}

Flag Flag::count(int least, int most) const {
    return Flag(option_->expected(least, most));
}

Flag Flag::group(const std::string& heading) const {
    return Flag(option_->group(heading));
}

Flags Flags::command(const std::string& name, const std::string& help,
                     CommandFunction function) const {
    CLI::App& app = *app_.add_subcommand(name, help);
    app.callback([&chosen = chosen_, function = std::move(function)] { chosen = function; });
    return {app, options, chosen_};
}

Flags Flags::family(const std::string& name, const std::string& help) const {
    return {*app_.add_subcommand(name, help)->require_subcommand(1), options, chosen_};
}

Flag Flags::toggle(const std::string& name, bool& target, const std::string& help) const {
    return Flag(app_.add_flag(name, target, help));
}

Flag Flags::words(const std::string& name, std::vector<std::string>& target,
                  const std::string& help) const {
    return Flag(app_.add_option(name, target, help));
}

Flag Flags::add(const std::string& name, const std::string& type, const std::string& help,
                const std::function<void(const std::string&)>& store) const {
    const auto storeOrRefuse = [store](const std::string& value) {
        fromArguments([&] { store(value); });
    };
    return Flag(app_.add_option_function<std::string>(name, storeOrRefuse, help)->type_name(type));
}

void Flags::rules() const {
    for (const Flag flag :
         {number("--columns", options.columns, Rules::MIN_COLUMNS, Rules::MAX_COLUMNS,
                 "4 to 12 (default 7)"),
          number("--rows", options.rows, Rules::MIN_ROWS, Rules::MAX_ROWS, "4 to 9 (default 6)"),
          number("--connect", options.connect, Rules::MIN_TO_CONNECT, Rules::MAX_TO_CONNECT,
                 "How many in a row, 3 to 6 (default 4)"),
          toggle("--no-diagonals", options.noDiagonals, "Only rows and columns count")}) {
        flag.group("Rules");
    }
    for (CLI::Option* option : app_.get_options()) {
        if (option->get_group() != "Rules") continue;
        option->each([&given = options.rulesGiven](const std::string& /*value*/) { given = true; });
    }
}

void Flags::threads() const {
    number("--threads", options.threads, 1, 256, "Threads (default: all cores)").group("Search");
}

void Flags::resources() const {
    threads();
    number<std::size_t>("--hash", options.hash, 1, 1 << 30,
                        "Size of the solver's table (default 128)", "MB")
        .group("Search");
}

void Flags::search() const {
    resources();
    toggle("--no-book", options.noBook, "Do not use the opening book").group("Search");
    number("--movetime", options.moveTime, 0, MAX_MOVE_TIME,
           "Time limit, 0 for none (default 10000)", "MS")
        .group("Search");
    text("--vector", "PATH", options.vectorPath, "portable, avx2 or avx512 (default: the fastest)")
        .oneOf({"portable", "avx2", "avx512"})
        .group("Search");
}

void Flags::bots() const {
    number("--bot-startup", options.bots.startUp, 0, MAX_MOVE_TIME,
           "Time for an outside program to start (default 5000)", "MS")
        .group("Bots");
    number("--bot-memory", options.bots.megabytes, 1, 1 << 30,
           "The most that it may hold (default 1024)", "MB")
        .group("Bots");
}

void Flags::display() const {
    toggle("--plain", options.plain, "Line by line instead of the full screen").group("Display");
    zeroBased();
    toggle("--no-animation", options.noAnimation, "Discs land at once").group("Display");
}

void Flags::zeroBased() const {
    toggle("--zero-based", options.zeroBased, "Count columns from 0").group("Display");
}

void Flags::seed() const {
    number<std::uint64_t>("--seed", options.seed, 0, UINT64_MAX, "The seed (default 1)");
}

void Flags::boards() const {
    add("--to-move", "SIDE", "If a board leaves it open: red, black, x, o, 1 or 2",
        [&toMove = options.toMove](const std::string& name) {
            toMove = sideNamed(name);
            if (!toMove) throw BadInput("--to-move: use red, black, x, o, 1 or 2");
        })
        .group("Boards");
    text("--first-row", "WHERE", options.firstRow, "If gravity leaves it open: top or bottom")
        .oneOf({"top", "bottom"})
        .group("Boards");
}

Flag Flags::json() const {
    return toggle("--json", options.json, "One JSON object a line").group("Display");
}

void Flags::positions(const std::string& help) const {
    const Flag arguments = words("position", options.arguments, help);
    text("--file", "FILE", options.file, "Read this file; with neither, standard input")
        .excludes({arguments});
    json();
    boards();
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

int parseAndRun(std::vector<std::string> arguments, const Console& console,
                const std::function<void(const Flags&)>& declare, CommandFunction fallback) {
    CLI::App app{"Connect Four: a game, a coach and an exact solver", "connect4"};
    app.set_version_flag("--version", "connect4 " CONNECT4_VERSION);
    app.require_subcommand(0, 1);
    app.footer("With no command, connect4 opens the menu. `connect4 COMMAND --help` says more.");
    Options options;
    CommandFunction chosen = std::move(fallback);
    declare({app, options, chosen});
    try {
        // CLI11 would take the brackets off, and split the rest at its commas.
        for (std::string& argument : arguments) {
            if (argument.starts_with('[') && argument.ends_with(']')) argument += ' ';
        }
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
    return chosen(options, console);
}

}  // namespace connect4
