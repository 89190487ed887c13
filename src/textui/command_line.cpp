#include "textui/command_line.hpp"

#include <unistd.h>

#include <csignal>
#include <utility>

#include "textui/terminal/screen/terminal.hpp"
#include "textui/text_ui.hpp"

namespace connect4 {
namespace {

int openMenu(const Options& options, const Console& console) {
    return withTextUI(options, console, [](View&, const Context&) { return Next{}; });
}

void declareCommands(const Flags& program) {
    program.withUsualFlags().players();
    addPlayCommand(program);
    for (const auto& declare : program.registry().commands) declare(program);
}

}  // namespace

int withTextUI(const Options& options, const Console& console,
               const std::function<Next(View&, const Context&)>& first) {
    Context context = options.context(console);
    std::shared_ptr<View> view;
    if (console.atTerminal() && !options.plain)
        view = openScreenView(console, !options.noAnimation);
    context.fullScreen = view != nullptr;
    if (!view) view = openPlainView(console);

    // The database may still have something to say once the view has closed.
    context.database->warn = [weak = std::weak_ptr(view),
                              later = context.database->warn](const std::string& warning) {
        weak.expired() ? later(warning) : weak.lock()->say(warning);
    };

    TextUI(*view, context).run(orInterruption([&] { return first(*view, context); }));
    return 0;
}

int runCommandLine(std::vector<std::string> arguments, const Console& console,
                   AddFeatures addFeatures) {
    const auto fail = [&](const std::string& cause, int status) {
        console.out.flush();
        console.err << "connect4: " << cause << '\n';
        return status;
    };
    try {
        Registry registry;
        addFeatures(registry);
        setExtraPlayerKinds(registry.playerKinds);
        ParsedCommand parsed{{}, openMenu};
        parsed.options.registry = &registry;
        const int status = parseAndRun(std::move(arguments), console, parsed, declareCommands);
        return console.out.flush() ? status : fail("cannot write the output", EXIT_BAD_DATA);
    } catch (const UsageError& error) {
        return fail(std::string(error.what()) + "\nRun with --help for the commands and flags.",
                    EXIT_WRONG_CALL);
    } catch (const std::bad_alloc&) {
        return fail("out of memory; try a smaller --hash or fewer --threads", EXIT_BAD_DATA);
    } catch (const TableUnavailable& error) {
        return fail(std::string(error.what()) + "; choose a smaller one with --hash",
                    EXIT_BAD_DATA);
    } catch (const std::exception& error) {
        return fail(error.what(), EXIT_BAD_DATA);
    }
}

int runProgram(std::vector<std::string> arguments, AddFeatures addFeatures) {
    // A closed pipe or a file at its size limit is then a failed write, which gets a message.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);

    DescriptorBuffer input(STDIN_FILENO);
    DescriptorBuffer output(STDOUT_FILENO);
    DescriptorBuffer errors(STDERR_FILENO);
    std::istream in(&input);
    std::ostream out(&output);
    std::ostream err(&errors);
    in.tie(&out);
    err.tie(&out);
    err << std::unitbuf;
    Console console{in,
                    out,
                    err,
                    isatty(STDIN_FILENO) != 0,
                    isatty(STDOUT_FILENO) != 0,
                    isatty(STDERR_FILENO) != 0};
    if (console.outIsTerminal) out << std::unitbuf;
    console.colour = console.outIsTerminal && screen::colourIsWelcome();
    return runCommandLine(std::move(arguments), console, addFeatures);
}

}  // namespace connect4
