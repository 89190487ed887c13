#include "textui/flags.hpp"

#include <fmt/ranges.h>

#include <CLI/CLI.hpp>

#include <algorithm>
#include <map>

#include "player/support/parallel.hpp"
#include "textui/registry.hpp"
#include "textui/storage/files.hpp"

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

// The man page and the shell's completion are made from the flags, so they agree with --help.

/// "N", "FILE" or "red|black". Empty if the flag takes no value.
std::string typeOf(const CLI::Option& flag) {
    return flag.get_expected_max() > 0 ? flag.get_type_name() : "";
}

/// `\&` keeps a full stop or an apostrophe at the start of a line from being a troff request.
std::string troff(std::string_view text) {
    std::string escaped = "\\&";
    for (const char c : text) escaped += c == '-' ? "\\-" : c == '\\' ? "\\e" : std::string(1, c);
    return escaped;
}

/// A flag of a named group goes into `shared` instead, unless this command words it differently.
std::string manSection(const CLI::App& command, const std::string& before,
                       std::map<std::string, std::string>& shared) {
    const std::string name = before + ' ' + command.get_name();
    std::string text = fmt::format(".SS{}\n{}.\n", name, troff(command.get_description()));
    for (const CLI::Option* flag : command.get_options()) {
        if (flag == command.get_help_ptr()) continue;
        const std::string entry = fmt::format(
            ".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", troff(flag->get_name()),
            troff(flag->get_positional() ? "" : typeOf(*flag)), troff(flag->get_description()));
        const bool isOwn = lowerCase(flag->get_group()) == "options";
        if (isOwn || shared.emplace(flag->get_name(), entry).first->second != entry) text += entry;
    }
    for (const CLI::App* part : command.get_subcommands({}))
        text += manSection(*part, name, shared);
    return text;
}

std::string manPageSections(const CLI::App& program) {
    std::map<std::string, std::string> shared;
    std::string text = ".SH COMMANDS\n";
    for (const CLI::App* part : program.get_subcommands({})) text += manSection(*part, "", shared);
    text += ".SH SHARED FLAGS\nA command takes those that bear on it, and its help lists them.\n";
    for (const auto& [name, entry] : shared) text += entry;
    return text;
}

std::string valuesOf(const CLI::Option& flag) {
    const std::string type = typeOf(flag);
    if (type.find('|') != std::string::npos)
        return fmt::format("{}\n", fmt::join(split(type, "|"), "\n"));
    std::string lines = type == "PLAYER" ? "human\n" : "";
    if (type == "PLAYER" || flag.get_name().starts_with("player")) {
        for (const PlayerKind& kind : playerKinds()) {
            lines += kind.word + (kind.strength || !kind.argument.empty() ? ":\n" : "\n");
        }
    }
    const bool mayBeFile =
        flag.get_positional() || type == "FILE" || type == "FOLDER" || type == "PATH";
    return mayBeFile ? lines + "FILE\n" : lines;
}

/// What may follow the words typed so far, one on each line. FILE stands for any file's name.
std::string completionsAfter(const std::vector<std::string>& typed, const CLI::App& command) {
    std::string lines;
    for (const CLI::App* part : command.get_subcommands({})) {
        if (std::ranges::count(typed, part->get_name()) > 0) return completionsAfter(typed, *part);
        lines += part->get_name() + '\n';
    }
    for (const CLI::Option* flag : command.get_options()) {
        const bool awaitsValue = typed.back() == flag->get_name() && !typeOf(*flag).empty();
        if (awaitsValue && !flag->get_positional()) return valuesOf(*flag);
        lines += flag->get_positional() ? valuesOf(*flag) : flag->get_name() + '\n';
    }
    return lines;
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
    option_->type_name(fmt::to_string(fmt::join(choices, "|")));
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
    return Flag(app_.add_flag(name, target, help));
}

Flag Flags::words(const std::string& name, std::vector<std::string>& target,
                  const std::string& help) const {
    return Flag(app_.add_option(name, target, help)->transform(unguarded));
}

Flag Flags::add(const std::string& name, const std::string& type, const std::string& help,
                const std::function<void(const std::string&)>& store) const {
    const auto storeOrRefuse = [store](const std::string& value) {
        fromArguments([&] { store(unguarded(value)); });
    };
    return Flag(app_.add_option_function<std::string>(name, storeOrRefuse, help)->type_name(type));
}

void Flags::rules() const {
    Options& own = options();
    number("--columns", own.columns, Rules::MIN_COLUMNS, Rules::MAX_COLUMNS, "4 to 12 (default 7)");
    number("--rows", own.rows, Rules::MIN_ROWS, Rules::MAX_ROWS, "4 to 9 (default 6)");
    number("--connect", own.connect, Rules::MIN_TO_CONNECT, Rules::MAX_TO_CONNECT,
           "How many in a row, 3 to 6 (default 4)");
    toggle("--no-diagonals", own.noDiagonals, "Only rows and columns count");
    for (const char* name : {"--columns", "--rows", "--connect", "--no-diagonals"}) {
        app_.get_option(name)->group("Rules")->each([&own](const auto&) { own.rulesGiven = true; });
    }
}

void Flags::threads() const {
    number("--threads", options().threads, 1, 256, "Threads (default: all cores)").group("Search");
}

void Flags::resources() const {
    threads();
    number<std::size_t>("--hash", options().hash, 1, 1 << 30,
                        "Most memory for the solver's table; estimates add up to 32 (default 128)",
                        "MB")
        .group("Search");
}

void Flags::search() const {
    resources();
    toggle("--no-book", options().noBook, "Do not use the opening book").group("Search");
    number("--movetime", options().moveTime, 0, MAX_MOVE_TIME,
           "Time for a move or an analysis, which is then estimated; 0 for none (default 10000)",
           "MS")
        .group("Search");
    text("--vector", "PATH", options().vectorPath,
         "The processor's instructions (default: the fastest)")
        .oneOf({"portable", "avx2", "avx512"})
        .group("Search");
}

void Flags::players() const {
    for (const auto& declare : registry().playerFlags) declare(*this);
}

void Flags::display() const {
    toggle("--plain", options().plain,
           "Line by line instead of the full screen; suits screen readers")
        .group("Display");
    zeroBased();
    toggle("--no-animation", options().noAnimation, "Discs land at once").group("Display");
}

void Flags::zeroBased() const {
    toggle("--zero-based", options().zeroBased,
           "Type and show columns from 0; saved games still count from 1")
        .group("Display");
}

Flag Flags::seed(std::optional<std::uint64_t>& target) const {
    return number<std::uint64_t>("--seed", target, 0, UINT64_MAX, "The seed (default 1)");
}

Flag Flags::json() const {
    return toggle("--json", options().json, "One JSON object a line").group("Display");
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
        console.out << (arguments[0] == "--man-page" ? manPageSections(app)
                                                     : completionsAfter(arguments, app));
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

Rules Options::rules() const {
    return fromArguments([&] { return fromInput<Rules>(columns, rows, connect, !noDiagonals); });
}

PlayerSpec Options::playerSpec(const std::string& text, const Rules& under) {
    return fromArguments([&] { return parsePlayer(text, under); });
}

PlayerSpec Options::computerSpec(const std::string& text) const {
    const PlayerSpec spec = playerSpec(text, rules());
    if (spec.isHuman()) {
        throw UsageError("this command needs a computer player; `play` takes a human");
    }
    return spec;
}

EngineOptions Options::engineOptions() const {
    EngineOptions options{hash.value_or(EngineOptions{}.hashMegabytes), !noBook};
    for (const VectorPath path : {VectorPath::PORTABLE, VectorPath::AVX2, VectorPath::AVX512}) {
        if (vectorPath != nameOf(path)) continue;
        if (path > fastestVectorPath()) throw UsageError("this processor lacks " + vectorPath);
        options.vectorPath = path;
    }
    return options;
}

int Options::threadCount() const {
    return threads.value_or(allCores());
}

SearchLimits Options::limits(std::chrono::milliseconds defaultTime) const {
    return {moveTime ? std::chrono::milliseconds(*moveTime) : defaultTime, threadCount()};
}

Context Options::context(const Console& console) const {
    Context context{.rules = rules(),
                    .rulesGiven = rulesGiven,
                    .engineOptions = engineOptions(),
                    .limits = limits(),
                    .moveTimeGiven = moveTime.has_value(),
                    .zeroBased = zeroBased,
                    .atTerminal = console.inIsTerminal,
                    .stateFolder = stateFolder(),
                    .registry = registry};
    context.database->warn = [&err = console.err](const std::string& warning) {
        err << "connect4: " << warning << '\n';
    };
    return context;
}

}  // namespace connect4
