#include "textui/command_line.hpp"
#include "textui/phrases.hpp"

namespace connect4 {
namespace {

void addCommands(const Flags& program) {
    program.withUsualFlags().bots();
    addPlay(program);
    addHost(program);
    addJoin(program);
    addMatch(program);
    addGrade(program);
    addTournament(program);
    addMove(program);
    addSolve(program);
    addPositions(program);
    addAnalyze(program);
    addTree(program);
    addReview(program);
    addPuzzle(program);
    addLearn(program);
    addStats(program);
    addBench(program);
    addBook(program);
}

}  // namespace

int runCommandLine(std::vector<std::string> arguments, const Console& console) {
    const auto fail = [&](const std::string& cause, int status) {
        console.out.flush();
        console.err << "connect4: " << cause << '\n';
        return status;
    };
    try {
        const int status = parseAndRun(std::move(arguments), console, addCommands, menuCommand);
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
