// The only file that includes CLI11, which is slow to compile.

#include <CLI/CLI.hpp>

#include <algorithm>

#include "board/text/reading/drawn_board.hpp"
#include "board/text/words.hpp"
#include "player/coach/puzzle.hpp"
#include "player/minimax_player.hpp"
#include "textui/commands/commands.hpp"
#include "textui/view/phrases.hpp"

namespace connect4 {
namespace {

using CommandFunction = int (*)(const Options&, const Console&);

constexpr const char* PLAYERS = "human, random:SEED, minimax:DEPTH, level:N[:SEED] or perfect";

class CommandLine {
public:
    CommandLine() {
        app_.set_version_flag("--version", "connect4 " CONNECT4_VERSION);
        app_.require_subcommand(0, 1);
        app_.footer(
            "With no command, connect4 opens the menu. `connect4 COMMAND --help` says more.");
        addRules(app_);
        addSearch(app_);
        addDisplay(app_);
        addGameCommands();
        addPositionCommands();
        addCoachCommands();
        addToolCommands();
    }

    int run(std::vector<std::string> arguments, const Console& console) {
        try {
            std::ranges::reverse(arguments);  // as CLI11 wants them
            app_.parse(arguments);
        } catch (const CLI::Success& request) {
            return app_.exit(request, console.out, console.err);
        } catch (const CLI::ParseError& error) {
            // An unknown flag also spoils the count of arguments, which CLI11 checks first.
            for (const std::string& word : app_.remaining(true)) {
                if (word.size() > 2 && word.starts_with("--"))
                    throw UsageError("there is no flag " + printable(word) + " here");
            }
            throw UsageError(printable(error.what(), 200));
        }
        return command_(options_, console);
    }

private:
    /// CLI11's own numbers would take 010 as eight, and -1 as a huge seed.
    template <class Integer, class Target>
    static CLI::Option* addNumber(CLI::App& app, const std::string& flag, Target& target,
                                  Integer least, Integer most, const std::string& help) {
        const auto store = [=, &target](const std::string& text) {
            try {
                target = readInteger(text, least, most, flag);
            } catch (const BadInput& error) {
                throw UsageError(error.what());
            }
        };
        return app.add_option_function<std::string>(flag, store, help)->type_name("N");
    }

    CLI::App& addCommand(CLI::App& parent, const std::string& name, const std::string& help,
                         CommandFunction function) {
        CLI::App& command = *parent.add_subcommand(name, help);
        command.callback([this, function] { command_ = function; });
        return command;
    }

    /// A command that takes the rules, search and display flags.
    CLI::App& addFullCommand(const std::string& name, const std::string& help,
                             CommandFunction function) {
        CLI::App& command = addCommand(app_, name, help, function);
        addRules(command);
        addSearch(command);
        addDisplay(command);
        return command;
    }

    void addRules(CLI::App& app) {
        const std::string group = "Rules";
        addNumber(app, "--columns", options_.columns, Rules::MIN_COLUMNS, Rules::MAX_COLUMNS,
                  "4 to 12 (default 7)")
            ->group(group);
        addNumber(app, "--rows", options_.rows, Rules::MIN_ROWS, Rules::MAX_ROWS,
                  "4 to 9 (default 6)")
            ->group(group);
        addNumber(app, "--connect", options_.connect, Rules::MIN_TO_CONNECT, Rules::MAX_TO_CONNECT,
                  "How many in a row, 3 to 6 (default 4)")
            ->group(group);
        app.add_flag("--no-diagonals", options_.noDiagonals, "Only rows and columns count")
            ->group(group);
    }

    void addResources(CLI::App& app) {
        addNumber(app, "--threads", options_.threads, 1, 256, "Threads (default: all cores)")
            ->group("Search");
        addNumber<std::size_t>(app, "--hash", options_.hash, 1, 1 << 30,
                               "Size of the solver's table (default 128)")
            ->type_name("MB")
            ->group("Search");
    }

    void addSearch(CLI::App& app) {
        const std::string group = "Search";
        addResources(app);
        app.add_flag("--no-book", options_.noBook, "Do not use the opening book")->group(group);
        addNumber(app, "--movetime", options_.moveTime, 0, MOST_MOVE_TIME,
                  "Time limit, 0 for none (default 10000; none for solve)")
            ->type_name("MS")
            ->group(group);
        app.add_option("--vector", options_.vectorPath,
                       "portable, avx2 or avx512 (default: the fastest)")
            ->check(CLI::IsMember({"portable", "avx2", "avx512"}).description(""))
            ->type_name("PATH")
            ->group(group);
    }

    void addDisplay(CLI::App& app) {
        const std::string group = "Display";
        app.add_flag("--plain", options_.plain, "Line by line instead of the full screen")
            ->group(group);
        addZeroBased(app);
        app.add_flag("--no-animation", options_.noAnimation, "Discs land at once")->group(group);
    }

    void addZeroBased(CLI::App& app) {
        app.add_flag("--zero-based", options_.zeroBased, "Count columns from 0")->group("Display");
    }

    CLI::Option* addJson(CLI::App& app) {
        return app.add_flag("--json", options_.json, "One JSON object a line")->group("Display");
    }

    void addSeed(CLI::App& app) {
        addNumber<std::uint64_t>(app, "--seed", options_.seed, 0, UINT64_MAX,
                                 "The seed (default 1)");
    }

    void addPositions(CLI::App& app, const std::string& help) {
        auto* positions = app.add_option("position", options_.arguments, help);
        app.add_option("--file", options_.file, "Read this file; with neither, standard input")
            ->type_name("FILE")
            ->excludes(positions);
        addJson(app);
    }

    void addGameCommands() {
        CLI::App& play = addFullCommand("play", "Play a game without the menu", playCommand);
        auto* red = play.add_option("--red", options_.play.red, PLAYERS)->type_name("PLAYER");
        auto* black = play.add_option("--black", options_.play.black, "The same (default: human)")
                          ->type_name("PLAYER");
        auto* moves = play.add_option("--moves", options_.play.moves, "Start after these moves")
                          ->type_name("MOVES");
        auto* load = play.add_option("--load", options_.file, "Open a saved game")
                         ->type_name("FILE")
                         ->excludes(moves);
        play.add_flag("--resume", options_.play.resume, "Go on with the last unfinished game")
            ->excludes(red, black, moves, load);

        CLI::App& match =
            addFullCommand("match", "Play two computer players against each other", matchCommand);
        match
            .add_option("players", options_.arguments,
                        "Two of random, minimax:DEPTH, level:N, perfect")
            ->expected(2)
            ->required();
        addNumber(match, "--games", options_.games, 1, 100000000, "How many games (default 100)");
        addSeed(match);
        addJson(match);
    }

    void addPositionCommands() {
        const std::string moves = "Moves such as 4453, or start";
        CLI::App& move =
            addFullCommand("move", "Print a computer player's move in each position", moveCommand);
        move.add_option("--player", options_.player,
                        "random:SEED, minimax:DEPTH, level:N[:SEED] or perfect")
            ->type_name("PLAYER")
            ->required();
        addPositions(move, moves);

        CLI::App& solve =
            addFullCommand("solve", "Print the exact score of each position", solveCommand);
        addPositions(solve, moves);
        solve.add_flag("--all", options_.solve.all, "A score for each column");
        solve.add_flag("--weak", options_.solve.weak, "Only 1, 0 or -1");
        solve.add_flag("--check", options_.solve.check,
                       "Compare with the score that ends each line");

        CLI::App& analyze =
            addFullCommand("analyze", "Explain each column of a position in words", analyzeCommand);
        addPositions(analyze, moves + ", or a board drawn as text");
        addSideToMove(analyze);

        CLI::App& tree = addCommand(app_, "tree", "Show minimax at work", treeCommand);
        tree.add_option("position", options_.arguments,
                        "As for analyze, or - for standard input (default: start)");
        tree.add_option("--file", options_.file, "Read the position from this file")
            ->type_name("FILE");
        addNumber(tree, "--depth", options_.tree.depth, 1, MinimaxPlayer::PERFECT,
                  "How many single moves to look ahead")
            ->required();
        tree.add_flag("--prune", options_.tree.prune,
                      "Use alpha-beta, and show its windows and cuts");
        auto* json = addJson(tree);
        tree.add_flag("--dot", options_.tree.dot, "Write a picture for Graphviz")->excludes(json);
        addSideToMove(tree);
        addRules(tree);
        addZeroBased(tree);
    }

    void addSideToMove(CLI::App& app) {
        app.add_option("--to-move", options_.toMove, "For a drawn board: red, black, x or o")
            ->type_name("SIDE")
            ->check([](const std::string& name) {
                return sideNamed(name) ? "" : "use red, black, x or o";
            });
    }

    void addCoachCommands() {
        CLI::App& review = addFullCommand("review", "Grade each move of a game", reviewCommand);
        review
            .add_option("game", options_.arguments,
                        "Moves or a saved file (default: the last game)")
            ->expected(0, 1);
        addJson(review);

        CLI::App& puzzle = addFullCommand("puzzle", "Solve puzzles", puzzleCommand);
        puzzle
            .add_option("--theme", options_.puzzles.theme,
                        "Only double, stack, forcing, parity or quiet")
            ->check(
                CLI::IsMember({"double", "stack", "forcing", "parity", "quiet"}).description(""))
            ->type_name("NAME");
        addNumber(puzzle, "--difficulty", options_.puzzles.difficulty, Puzzle::EASIEST,
                  Puzzle::HARDEST, "Only this difficulty, 1 to 10");
        addNumber(puzzle, "--mine", options_.puzzles.mine, 1, 1000000,
                  "Print this many new puzzles instead");
        addSeed(puzzle);
    }

    void addToolCommands() {
        CLI::App& bench = addCommand(
            app_, "bench", "Time the searches on 7x6; by default on one thread, with no time limit",
            benchCommand);
        bench.add_flag("--quick", options_.quick, "A small part of the work");
        addSeed(bench);
        addSearch(bench);

        CLI::App& book = *app_.add_subcommand("book", "Build or verify the 7x6 opening book")
                              ->require_subcommand(1);
        CLI::App& build =
            addCommand(book, "build", "Build a book; run it again to resume", buildBookCommand);
        build.add_option("file", options_.file, "Where to write it")->required();
        build.add_option("--from", options_.book.from, "Cover only what follows these moves")
            ->type_name("MOVES");
        addNumber(build, "--extra", options_.book.extra, 0, 10000000,
                  "Extend this many costly deeper positions");

        CLI::App& verify =
            addCommand(book, "verify", "Count a book's results and check them", verifyBookCommand);
        verify.add_option("file", options_.file, "The book (default: the built-in one)");
        addNumber(verify, "--sample", options_.book.sample, 0, 10000000,
                  "Solve this many entries again (default 20)");
        addSeed(verify);
        for (CLI::App* command : {&build, &verify}) {
            addNumber(*command, "--discs", options_.book.discs, 1, 40,
                      "Every position up to this many discs (default 8)");
            addResources(*command);
        }
    }

    CLI::App app_{"Connect Four: a game, a coach and an exact solver", "connect4"};
    Options options_;
    CommandFunction command_ = menuCommand;
};

}  // namespace

int runCommandLine(std::vector<std::string> arguments, const Console& console) {
    const auto fail = [&](const std::string& cause, int status) {
        console.out.flush();
        console.err << "connect4: " << cause << '\n';
        return status;
    };
    try {
        const int status = CommandLine().run(std::move(arguments), console);
        return console.out.flush() ? status : fail("cannot write the output", EXIT_BAD_DATA);
    } catch (const UsageError& error) {
        return fail(std::string(error.what()) + "\nRun with --help for the commands and flags.",
                    EXIT_WRONG_CALL);
    } catch (const std::bad_alloc&) {
        return fail("out of memory; try a smaller --hash or fewer --threads", EXIT_BAD_DATA);
    } catch (const std::exception& error) {
        return fail(describeError(error), EXIT_BAD_DATA);
    }
}

}  // namespace connect4
