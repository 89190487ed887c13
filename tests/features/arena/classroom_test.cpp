// The teacher's job: a folder of submissions, a class list, a gradebook and a page for each
// student.

#include <algorithm>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "features/arena/tournament/submissions.hpp"
#include "features/formats/csv.hpp"
#include "support/catch.hpp"
#include "support/json.hpp"
#include "support/program.hpp"

using namespace connect4;

namespace {

/// Speaks the line protocol, and fills the columns in this order.
std::string fillerScript(const std::string& order = "4 3 5 2 6 1 7") {
    return "while read p; do for c in " + order +
           "; do\n"
           "  own=${p//[^$c]}; if (( ${#own} < 6 )); then echo $c; break; fi\n"
           "done; done\n";
}

const char* const RANDOM_AGENT = R"(import random
def agent(obs, conf):
    return random.choice([c for c in range(conf.columns) if obs.board[c] == 0])
)";

/// Follows the game from the last action, and would miss any disc that it was not told of.
const char* const FOLLOWER = R"(input()
heights = [0] * 9
while True:
    input()
    rows = [input() for _ in range(7)]
    for _ in range(int(input())): input()
    opp_previous_action = int(input())
    if opp_previous_action >= 0: heights[opp_previous_action] += 1
    assert len(rows[0]) == 9 and sum(heights) == 63 - "".join(rows).count(".")
    if opp_previous_action >= 0 and sum(heights) == 1:
        print("STEAL")
        continue
    column = heights.index(min(heights))
    heights[column] += 1
    print(column)
)";

/// Its games start from the empty board, since balanced openings take time to find.
Output classTournament(std::vector<std::string> more = {}) {
    more.insert(more.begin(), {"tournament", "class", "--games", "2", "--openings", "start"});
    return run(more);
}

std::map<std::string, Json> rowsByName(const Output& output) {
    std::map<std::string, Json> rows;
    for (const Json& row : objectsIn(output.out)) rows[row["name"]] = row;
    return rows;
}

std::vector<CsvRowParser> rowsOfCsv(const std::string& text) {
    std::vector<CsvRowParser> rows;
    bool isWhole = true;
    for (const std::string_view line : split(text, "\r\n")) {
        if (isWhole) rows.emplace_back(csvSeparatorOf(text.substr(0, text.find('\n'))));
        isWhole = rows.back().add(line);
    }
    return rows;
}

std::vector<std::string> replayCommandsIn(const std::string& page) {
    std::vector<std::string> commands;
    for (const std::string_view line : split(page, "\n")) {
        if (line.starts_with("  connect4 replay ")) commands.emplace_back(line);
    }
    return commands;
}

}  // namespace

TEST_CASE("A folder seats files, folders and archives, and passes over litter", "[long]") {
    const Sandbox sandbox;
    sandbox.write("class/ann.py", RANDOM_AGENT);
    sandbox.write("class/Bo Li/project/main.sh", ". ./helper.sh\n");
    sandbox.write("class/Bo Li/project/helper.sh", fillerScript());
    sandbox.write("class/Bo Li/__MACOSX/._main.sh", "litter");
    sandbox.write("kaggle/main.py",
                  "open('/kaggle_simulations/agent/weights.txt')\n" + std::string(RANDOM_AGENT));
    sandbox.write("kaggle/weights.txt", "1");
    sandbox.write("class/.DS_Store", "litter");
    sandbox.write("class/__MACOSX/._ann.py", "litter");
    sandbox.write("class/it's di", "#!/bin/bash\n" + fillerScript());
    REQUIRE(shell("mkdir class/cy && tar czf class/cy/submission.tar.gz -C kaggle . && cp "
                  "class/cy/*.gz class/ed.tar.gz")
                .status == 0);

    const Output output = classTournament({"level:1", "--protocol", "exec", "--json"});
    INFO(output.err);
    const std::map<std::string, Json> rows = rowsByName(output);
    CHECK(rows.size() == 6);
    for (const char* name : {"ann", "Bo Li", "cy", "it's di", "ed", "level:1"}) {
        CHECK(rows.at(name)["games"] == 10);
        CHECK(rows.at(name)["forfeits"] == 0);
    }
}

TEST_CASE("A protocol that is not certain is never guessed") {
    const Sandbox sandbox;
    sandbox.write("class/ann.sh", fillerScript());
    sandbox.write("class/bo.sh", fillerScript());
    const Output refused = classTournament();
    CHECK(refused.status == 2);
    CHECK_THAT(refused.err, has("the protocol of ann is not certain; give --protocol"));
    CHECK(classTournament({"--protocol", "exec"}).status == 0);
}

TEST_CASE("An entry that cannot start is reported with its cause, and sways nobody's results",
          "[long]") {
    const Sandbox sandbox;
    sandbox.write("class/ann.py", RANDOM_AGENT);
    const std::vector<std::string> flags{"level:1", "level:2", "--json"};
    const std::string without = classTournament(flags).out;
    sandbox.write("class/bo.py", "import nothing_like_it\n" + std::string(RANDOM_AGENT));
    sandbox.write("class/cy.pdf", "an essay");
    sandbox.write("class/di.zip", "not a zip");
    sandbox.write("class/ed/a.py", RANDOM_AGENT);
    sandbox.write("class/ed/b.py", RANDOM_AGENT);
    sandbox.write("class/flo.c", "int main() {}");
    fs::create_directory("class/gus");
    fs::create_symlink(sandbox.path / "class/ann.py", "class/gus/main.py");

    const Output output = classTournament(flags);
    CHECK(output.out.starts_with(without));
    const std::map<std::string, Json> rows = rowsByName(output);
    for (const auto& [name, cause] : std::map<std::string, std::string>{{"bo", "nothing_like_it"},
                                                                        {"cy", "no program"},
                                                                        {"di", "cannot unpack"},
                                                                        {"ed", "several programs"},
                                                                        {"flo", "compiled"},
                                                                        {"gus", "no program"}}) {
        CHECK_THAT(output.err, has(name + " cannot start: "));
        CHECK_THAT(rows.at(name)["error"], has(cause));
        CHECK(rows.at(name)["wins"] == 0);
        CHECK(rows.at(name)["elo"].is_null());
        CHECK(rows.at(name)["level"].is_null());
    }
}

TEST_CASE("Missing programs win nothing, in a tournament or in a match") {
    const Sandbox sandbox;
    const Output output =
        run({"tournament", "A=exec:./none", "B=exec:./none", "level:3", "--games", "2", "--csv"});
    CHECK(output.status == 1);
    CHECK_THAT(output.out, has("\nA,0,0,0,0,0,,,,,,,,") && has("\nB,0,0,0,0,0,,,,,,,,"));

    const Output match = run({"match", "level:1", "exec:./none"});
    CHECK(match.status == 1);
    CHECK(match.out.empty());
    CHECK_THAT(match.err, has("exec:./none cannot start") && has("not found"));
}

TEST_CASE("After a late, a changed and a withdrawn submission, only their games are played",
          "[long]") {
    const Sandbox sandbox;
    for (const char* name : {"bo", "cy", "di"})
        sandbox.write(std::string("class/") + name + "/main.sh", fillerScript());
    const std::vector<std::string> flags{"random", "--protocol", "exec", "--json"};
    std::string standings;
    const auto playAgain = [&](int newGames) {
        std::vector<std::string> saving = flags;
        saving.insert(saving.end(), {"--save", "class/results"});
        const std::string before = contentsOf("class/results");
        const Output output = classTournament(saving);
        CHECK(contentsOf("class/results").starts_with(before));
        CHECK(countOf(contentsOf("class/results").substr(before.size()), "game: ") == newGames);
        standings = output.out;
        return output.err;
    };
    playAgain(12);
    sandbox.write("class/ann.sh", fillerScript("1 2 3 4 5 6 7"));
    sandbox.write("class/bo/.DS_Store", "litter");
    CHECK_THAT(playAgain(8),
               has("new: ann\n") && has("playing 8 games; class/results already holds 12"));
    sandbox.write("class/cy/weights.txt", "1");
    CHECK_THAT(playAgain(8), has("changed: cy\n"));
    fs::remove_all("class/bo");
    CHECK_THAT(playAgain(0), has("no longer playing: bo\n"));
    fs::remove("class/cy/weights.txt");
    CHECK_THAT(playAgain(0), has("changed: cy\n"));

    // It ends as a tournament of today's submissions would, played from nothing.
    fs::remove("class/results");
    CHECK(classTournament(flags).out == standings);
}

TEST_CASE("A bot that is named by its command is played again when its files change") {
    const Sandbox sandbox;
    sandbox.write("bot.sh", fillerScript());
    const std::vector<std::string> command{
        "match", "A=exec:bash bot.sh", "random", "--games", "2", "--save", "games"};
    run(command);
    sandbox.write("notes.txt", "the teacher's");
    CHECK_THAT(run(command).err, has("playing 0 games"));
    sandbox.write("bot.sh", fillerScript("1 2 3 4 5 6 7"));
    CHECK_THAT(run(command).err, has("changed: A"));
    CHECK(countOf(contentsOf("games"), "game: ") == 4);
}

TEST_CASE("An entry's digest is a SHA-256 of its files") {
    const Sandbox sandbox;
    sandbox.write("entry/a", "xyz");
    CHECK(arena::digestOfFiles("how", {"entry"}) ==
          shell("printf 3:how1:a1:3xyz | sha256sum").out.substr(0, 64));
}

TEST_CASE("The gradebook has the roster's rows and cells as they were, also after a resume",
          "[long]") {
    const Sandbox sandbox;
    const std::string roster =
        "ID;Last name;Email;Score\n"
        "007;O’Neil – Li;bo@example.org;\"a; \"\"b\"\"\nc\"\n"
        "008;Absent;cy@example.org;\n"
        "009;Lee;ann.lee@example.org;3,5\n";
    sandbox.write("class.csv", roster);
    sandbox.write("class/Ann Lee_1234_file.sh", fillerScript());
    sandbox.write("class/007.sh", "read p; echo 4; read p; echo 9; read p\n");
    const std::vector<std::string> flags{"level:3", "--roster", "class.csv", "--protocol",
                                         "exec",    "--csv",    "--save",    "games"};
    const std::string csv = classTournament(flags).out;
    CHECK(classTournament(flags).out == csv);

    const std::vector<CsvRowParser> rows = rowsOfCsv(csv);
    REQUIRE(rows.size() == 5);
    const std::vector<CsvRowParser> given = rowsOfCsv(roster);
    for (std::size_t i = 0; i < given.size(); ++i) {
        CHECK(std::vector(rows[i].cells().begin(), rows[i].cells().begin() + 4) ==
              given[i].cells());
    }
    CHECK_THAT(csv, has("O’Neil – Li"));
    const auto cell = [&](std::size_t row, const std::string& column) {
        return rows.at(row).cells().at(std::ranges::find(rows[0].cells(), column) -
                                       rows[0].cells().begin());
    };
    CHECK(cell(1, "forfeits") == "4");
    CHECK_THAT(cell(1, "forfeit_cause"), has("it answered \"9\""));
    CHECK(cell(1, "connect4_score") == "0.0000");
    CHECK_THAT(cell(2, "error"), has("no submission"));
    CHECK(cell(2, "elo").empty());
    CHECK(std::stod(cell(3, "ms_per_move")) > 0);
    CHECK(cell(4, "name") == "level:3");
}

TEST_CASE("A student's page replays each forfeit, and shows nothing of a rival", "[long]") {
    const Sandbox sandbox;
    sandbox.write("class/ann's.py", std::string(RANDOM_AGENT) + R"(moves = []
def act(obs, conf):
    moves.append(obs.step)
    if len(moves) > 1: raise ValueError("my roll was %d" % random.randrange(10**9))
    return agent(obs, conf)
)");
    sandbox.write("class/zebedee.sh", "read p; echo 4; read p; echo rival-secret >&2; exit 1\n");
    sandbox.write("class/cy.py", "def agent(:\n");
    const std::vector<std::string> flags{"level:2", "--protocol", "exec", "--save", "games"};
    classTournament(flags);
    REQUIRE(
        classTournament({"level:2", "--protocol", "exec", "--save", "games", "--reports", "pages"})
            .status == 0);

    const std::string page = contentsOf("pages/ann's.txt");
    CHECK_THAT(page, has("level:2") && has("missed a block") && has("Traceback"));
    CHECK_THAT(page, !has("zebedee") && !has("rival-secret"));
    CHECK_THAT(contentsOf("pages/zebedee.txt"), has("rival-secret") && !has("my roll"));
    CHECK_THAT(contentsOf("pages/cy.txt"), has("could not start") && has("SyntaxError"));
    CHECK_THAT(shell(replayCommandsIn(contentsOf("pages/cy.txt")).at(0)).out, has("SyntaxError"));

    fs::remove("class/zebedee.sh");
    fs::remove("games");
    const std::vector<std::string> commands = replayCommandsIn(page.substr(page.find("FORFEITS")));
    REQUIRE(commands.size() >= 2);
    CHECK(std::ssize(commands) == countOf(page, "Traceback"));
    for (const std::string& command : commands) {
        const std::size_t roll = page.rfind("my roll was", page.rfind(command));
        const Output replay = shell(command);
        CHECK_THAT(replay.out, has("every recorded move") &&
                                   has(page.substr(roll, page.find('\n', roll) - roll)));
        CHECK_THAT(replay.err, has("Traceback (most recent call last):\n"));
    }
    sandbox.write("class/ann's.py", RANDOM_AGENT);
    CHECK_THAT(shell(commands[0]).out, has("it now plays") && has("the record ends"));

    sandbox.write("pages/cy.txt", "my notes");
    CHECK_THAT(classTournament({"level:2", "--reports", "pages"}).err, has("is not a report"));
    CHECK(contentsOf("pages/cy.txt") == "my notes");
}

TEST_CASE("A submission can neither see nor change the results, the reports or a rival") {
    const Sandbox sandbox;
    const std::string here = sandbox.path;
    sandbox.write("class/rival.sh", "# secret\n" + fillerScript());
    sandbox.write("pages/old.txt", "secret");
    sandbox.write("class.csv", "name,note\nrival,secret\nspy,secret\n");
    sandbox.write("class/spy.sh", "here=" + here + R"(
echo changed >>$here/games; echo changed >$here/pages/old.txt
grep -qs 'secre[t]' $here/{pages/old.txt,class.csv,class/rival.sh} ../[0-9]/rival.sh && exit
grep -qs connect4 $here/games && exit
)" + fillerScript());
    const std::vector<std::string> flags{"--roster", "class.csv", "--protocol", "exec", "--json",
                                         "--save",   "games",     "--reports",  "pages"};
    const Output output = classTournament(flags);
    INFO(output.err);
    CHECK(rowsByName(output).at("spy")["games"] == 2);
    CHECK(rowsByName(output).at("spy")["forfeits"] == 0);
    CHECK_THAT(contentsOf("games") + contentsOf("pages/old.txt"), !has("changed"));

    // Without the sandbox the same script does find them.
    CHECK_THAT(classTournament({"--protocol", "exec", "--no-sandbox"}).err,
               has("spy cannot start"));
    CHECK(contentsOf("pages/old.txt") == "changed\n");
}

TEST_CASE("A CodinGame bot gets its own board and whole games, and its steal is replayed") {
    const Sandbox sandbox;
    sandbox.write("class/ann.py", FOLLOWER);
    const Output output =
        run({"tournament", "class", "level:3", "--games", "2", "--save", "games"});
    CHECK_THAT(output.out, has("9x7") && has("from the empty board") && !has("forfeit"));
    CHECK(countOf(contentsOf("games"), " stolen ") == 1);

    // This one forfeits both games, so its page has a command for each.
    sandbox.write("bo.py", FOLLOWER + std::string("    if sum(heights) > 1: break\n"));
    run({"tournament", "bo.py", "level:3", "--games", "2", "--reports", "pages"});
    CHECK_THAT(contentsOf("pages/bo.txt"), has(" --stolen"));
    const std::vector<std::string> commands = replayCommandsIn(contentsOf("pages/bo.txt"));
    REQUIRE(commands.size() >= 2);
    for (const std::string& command : commands)
        CHECK_THAT(shell(command).out, has("every recorded move"));

    const std::string bot = "codingame:python3 class/ann.py";
    const Output match = run({"match", bot, "level:1", "--games", "2"});
    CHECK(match.status == 0);
    CHECK_THAT(match.err, !has("forfeit"));
    CHECK_THAT(run({"play", "--red", bot, "--black", "level:1"}).out, has(" 9") && !has("forfeit"));
}
