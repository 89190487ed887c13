#include <chrono>
#include <thread>

#include "support/boards.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/pseudo_terminal.hpp"
#include "textui/storage/game_store.hpp"

namespace {

/// No `/` or `~`, so that a file saved by chance stays in the sandbox, and no `q`.
std::string randomInput(Dice& dice) {
    static const std::vector<std::string> SPECIAL{
        "\r",   "\r", "\r", "\x1bOA",     "\x1bOB", "\x1bOC", "\x1bOD", "\x1b",
        "\x7f", "\t", "\f", "\x1b[15;2P", "é",      "漢",     "\xFF"};
    const std::string keys = "1234567123456712345671234567890abcdefghijklmnprstuvxyzHAL+,.? ";
    const int kind = dice.below(10);
    if (kind < 3) return dice.pick(SPECIAL);
    if (kind < 9) return {keys[dice.below(static_cast<int>(keys.size()))]};
    const std::string place =
        std::to_string(1 + dice.below(100)) + ';' + std::to_string(1 + dice.below(30));
    return "\x1b[<0;" + place + "M\x1b[<0;" + place + 'm';
}

/// Input is read in order, so a program that obeys the last `q` has come through all of it.
bool quits(const PseudoTerminal& program) {
    const auto giveUp = std::chrono::steady_clock::now() + std::chrono::seconds(120);
    while (std::chrono::steady_clock::now() < giveUp) {
        const std::optional<std::string> output = program.receive(20);
        if (!output) return true;
        if (output->empty()) program.send("\x1bq");
    }
    return false;
}

}  // namespace

TEST_CASE("kill -9 at a random moment loses no move that was shown", "[stress]") {
    Dice dice(18, 0);
    std::string answers;
    for (const char column : DRAWN_GAME) answers += {column, '\n'};
    for (int round = 0; round < rounds(20, 200); ++round) {
        const Sandbox sandbox;
        PseudoTerminal program({"play", "--plain"});
        program.send(answers);
        std::string shown;
        const int killAfter = 1 + dice.below(40);
        while (countOf(shown, " plays ") < killAfter) shown += program.receive(100).value();
        std::this_thread::sleep_for(std::chrono::microseconds(dice.below(2000)));
        program.kill();
        while (const auto rest = program.receive(100)) shown += *rest;
        program.wait();

        const std::vector<fs::path> files = storedGames(sandbox.state());
        REQUIRE(files.size() == 1);
        const std::string saved = Notation().moves(loadGame(files[0]).moves);
        REQUIRE(DRAWN_GAME.starts_with(saved));
        REQUIRE(std::ssize(saved) >= countOf(shown, " plays "));
    }
}

TEST_CASE("Random keys, clicks and resizes cause no crash or hang", "[stress]") {
    constexpr int EVENTS_PER_RUN = 500;
    constexpr const char* MOUSE_ON = "1006h";
    const std::vector<std::vector<std::string>> starts{
        {},
        {"puzzle"},
        {"play", "--black", "level:7"},
        {"play", "--red", "perfect", "--columns", "12", "--rows", "9"}};
    for (int round = 0, events = 0; events < rounds(2000, 100000); ++round) {
        INFO("round " << round);
        const Sandbox sandbox;
        Dice dice(19, round);
        std::vector<std::string> arguments = starts[round % starts.size()];
        arguments.insert(arguments.end(), {"--movetime", "40", "--hash", "8"});
        PseudoTerminal program(arguments);
        std::string start;
        for (int tries = 0; countOf(start, MOUSE_ON) == 0; ++tries) {
            REQUIRE(tries < 600);
            start += program.receive(100).value();
        }
        for (int event = 0; event < EVENTS_PER_RUN; ++event, ++events) {
            if (dice.below(25) == 0) {
                program.resize(1 + dice.below(130), 1 + dice.below(45));
            } else {
                program.send(randomInput(dice));
            }
            if (!program.receive(2)) break;  // a click may have hit "quit"
        }
        REQUIRE(quits(program));
        REQUIRE(program.wait() == 0);
        REQUIRE(contentsOf("stderr.txt").empty());
    }
}
