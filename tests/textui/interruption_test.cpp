// Whatever is on offer may be asked for during any piece of slow work.

#include "support/boards.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "features/learn/puzzles/puzzle_session.hpp"
#include "textui/text_ui.hpp"

namespace {

/// Makes a list of requests, and interrupts one piece of work with one of the commands on show.
class ImpatientView final : public View {
public:
    ImpatientView(std::vector<Request> script, int work, std::size_t command)
        : script_(std::move(script)), work_(work), command_(command) {}

    void show(const Scene& scene) override { offered_ = scene.commands; }
    void say(const std::string& /*text*/) override {}
    void record(const std::string& /*text*/) override {}
    void refuseColumn(const Board& /*board*/, int /*column*/) override {}
    int choose(const Menu& /*menu*/) override { throw Interrupted({Command::QUIT}); }
    std::string ask(const Question& /*question*/) override { throw Interrupted({Command::DONE}); }

    Request awaitRequest() override {
        if (next_ < script_.size()) return script_[next_++];
        ranToTheEnd = true;
        return {Command::QUIT};
    }

    void runWork(const std::string& /*label*/, SearchLimits limits, const Work& work) override {
        if (works++ == work_ && command_ < offered_.size()) {
            interrupted = true;
            throw Interrupted({offered_[command_]});
        }
        work(limits);
    }

    int works = 0;
    bool interrupted = false;
    bool ranToTheEnd = false;

private:
    std::vector<Request> script_;
    std::size_t next_ = 0;
    int work_;
    std::size_t command_;
    std::vector<Command> offered_;
};

Request drop(int column) {
    return {Command::DROP, column - 1};
}

/// Returns how many interruptions there were.
int interruptEverywhere(const std::vector<Request>& script,
                        const std::function<Next(View&, const Context&)>& first) {
    constexpr std::size_t MAX_COMMANDS = 16;
    const Context context{.engineOptions = {.hashMegabytes = 8}};
    const auto play = [&](ImpatientView& view) {
        TextUI(view, context).run(orInterruption([&] { return first(view, context); }));
    };
    ImpatientView patient(script, -1, 0);
    play(patient);
    REQUIRE(patient.ranToTheEnd);

    int interruptions = 0;
    for (int work = 0; work < patient.works; ++work) {
        for (std::size_t command = 0; command < MAX_COMMANDS; ++command) {
            INFO("work " << work << ", command " << command);
            ImpatientView view(script, work, command);
            REQUIRE_NOTHROW(play(view));
            interruptions += view.interrupted ? 1 : 0;
        }
    }
    return interruptions;
}

}  // namespace

TEST_CASE("A game, its review and a retry that wins survive any request at any wait") {
    using enum Command;
    const Rules rules(5, 4);
    const GameRecord game{.rules = rules,
                          .players = {PlayerSpec{}, PlayerSpec::parse("minimax:2", rules)},
                          .moves = boardAfter("1212125", rules).moves()};
    CHECK(interruptEverywhere({{REVIEW}, {BACK}, {RETRY}, {HINT}, drop(1), {UNDO}, drop(3), {HINT}},
                              [&](View&, const Context&) { return GameStart{game}; }) > 40);
}

TEST_CASE("The analysis board survives any request at any wait") {
    using enum Command;
    const GameRecord game{.rules = Rules(5, 4)};
    CHECK(interruptEverywhere({{EXPLORE}, drop(3), {WHY}, {FORWARD}, {WHY}, {BACK}, {DONE}},
                              [&](View&, const Context&) { return GameStart{game}; }) > 20);
}

TEST_CASE("A puzzle survives any request at any wait") {
    using enum Command;
    CHECK(interruptEverywhere({drop(1), {RETRY}, {HINT}, {SOLUTION}, {NEXT}, drop(4)},
                              [](View& view, const Context& context) {
                                  return solvePuzzles(view, context, {});
                              }) > 10);
}
