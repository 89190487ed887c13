#include "features/analysis/checkpoint.hpp"
#include "player/search/solver/solver.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

namespace {

/// Black's win on the empty 8x4, which is published. Returns the nodes that it took.
std::uint64_t solveThrough(const fs::path& file) {
    Checkpoint checkpoint(file, {8, 4});
    search::SolveLog log = checkpoint.log();
    log.minNodesToReport = 5000;
    const Engine engine({.hashMegabytes = 16});
    CHECK(solveWithLog(engine, analysisBoard({8, 4}), {-20, 20}, {}, log) == -1);
    return engine.nodes();
}

}  // namespace

TEST_CASE("A solve goes on from a checkpoint that was cut off in the middle of a line") {
    const Sandbox sandbox;
    sandbox.write("work", "");
    const std::uint64_t afresh = solveThrough("work");
    fs::resize_file("work", fs::file_size("work") * 3 / 4);
    CHECK(solveThrough("work") < afresh * 2 / 3);
    CHECK(solveThrough("work") < afresh / 20);
}

TEST_CASE("A checkpoint of version 1 is read, and one that is damaged or foreign is left alone") {
    const Sandbox sandbox;
    const std::string sample = contentsOf(DATA / "formats/checkpoint-1");
    const auto solve = [&](const std::string& text, const std::string& columns) {
        sandbox.write("work", text);
        return run({"solve", "start", "--columns", columns, "--rows", "4", "--checkpoint", "work"});
    };
    const Output resumed = solve(sample, "9");
    CHECK(resumed.out == "start -1\n");
    CHECK_THAT(resumed.err, has("Resuming with"));

    std::string changed = sample;
    changed[changed.find("\n0 ") + 5] ^= 1;
    for (const auto& [text, columns, cause] : std::vector<std::array<std::string, 3>>{
             {changed, "9", "line 3: the line is damaged"},
             {sample, "8", "it is for \"9x4 connect 4 diagonals\""},
             {"connect4 checkpoint 2\n", "9", "newer version"},
             {"my notes", "9", "not the checkpoint"}}) {
        const Output refused = solve(text, columns);
        CHECK(refused.status == 1);
        CHECK_THAT(refused.err, has(cause));
        CHECK(contentsOf("work") == text);
    }
}

TEST_CASE("A solve that is stopped says what it has proven, and gives no score") {
    const Sandbox sandbox;
    const Output late =
        run({"solve", "start", "--columns", "9", "--rows", "7", "--movetime", "30"});
    CHECK(late.out == "start ?\n");
    CHECK_THAT(late.err, has("not solved within --movetime; so far, score -"));
    const Output weak =
        run({"solve", "start", "--weak", "--columns", "9", "--rows", "7", "--movetime", "1"});
    CHECK_THAT(weak.err, has("score -1..1\n"));
    const Output all = run({"solve", "1111111", "--all", "--weak", "--columns", "9", "--rows", "7",
                            "--movetime", "1"});
    CHECK_THAT(all.err, has("scores - ? ? ? -1..1 ? ? ? ?\n"));

    const Output killed = shell(R"(
        connect4 solve start --columns 9 --rows 6 --threads 1 2>log &
        for _ in $(seq 1000); do [[ -s log ]] && break; sleep 0.1; done
        kill $!; wait $!)");
    CHECK(killed.status == 128 + SIGTERM);
    CHECK(killed.out.empty());
    CHECK_THAT(contentsOf("log"), has("Position 1: score -"));
}
