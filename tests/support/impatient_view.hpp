// Whatever is on offer may be asked for during any piece of slow work.
#pragma once

#include "support/catch.hpp"
#include "support/program.hpp"
#include "textui/text.hpp"
#include "textui/text_ui.hpp"

/// Makes a list of requests, and interrupts one piece of work with one of the actions on show.
class ImpatientView final : public connect4::View {
public:
    using Request = connect4::Request;

    /// `script` holds the words of actions, and columns from 1, with spaces between them.
    ImpatientView(std::string_view script, int work, std::size_t action)
        : script_(connect4::split(script, " ")), work_(work), action_(action) {}

    void show(const connect4::Scene& scene) override { offered_ = scene.controls.actions; }
    void say(const std::string& /*text*/) override {}
    void record(const std::string& /*text*/) override {}
    void refuseColumn(const connect4::Board& /*board*/, int /*column*/) override {}
    bool confirm(const std::string& /*prompt*/, bool /*fallback*/) override { return true; }
    int choose(const connect4::Menu& /*menu*/) override {
        throw connect4::Interrupted({connect4::actions::QUIT});
    }
    std::string ask(const connect4::Question& /*question*/) override {
        throw connect4::Interrupted({connect4::actions::CLOSE});
    }

    Request awaitRequest() override {
        ranToTheEnd = next_ == script_.size();
        if (ranToTheEnd) return {connect4::actions::QUIT};
        const std::string_view word = script_[next_++];
        if (connect4::allDigits(word)) return {connect4::actions::DROP, {word[0] - '1', 0}};
        return {{word}};
    }

    void runWork(const std::string& /*label*/, connect4::SearchLimits limits,
                 const Work& work) override {
        if (works++ == work_ && action_ < offered_.size()) {
            interrupted = true;
            throw connect4::Interrupted({offered_[action_]});
        }
        work(limits);
    }

    int works = 0;
    bool interrupted = false;
    bool ranToTheEnd = false;

private:
    std::vector<std::string_view> script_;
    std::size_t next_ = 0;
    int work_;
    std::size_t action_;
    std::vector<connect4::Action> offered_;
};

/// Returns how many interruptions there were.
inline int interruptEverywhere(
    std::string_view script,
    const std::function<connect4::Next(connect4::View&, const connect4::Context&)>& first) {
    using namespace connect4;
    constexpr std::size_t MAX_ACTIONS = 18;
    const Sandbox sandbox;
    Registry registry;
    addFeatures(registry);
    const Context context{.engineOptions = {.hashMegabytes = 8},
                          .stateFolder = sandbox.state(),
                          .registry = &registry};
    const auto play = [&](ImpatientView& view) {
        TextUI(view, context).run(orInterruption([&] { return first(view, context); }));
    };
    ImpatientView patient(script, -1, 0);
    play(patient);
    REQUIRE(patient.ranToTheEnd);

    int interruptions = 0;
    for (int work = 0; work < patient.works; ++work) {
        for (std::size_t action = 0; action < MAX_ACTIONS; ++action) {
            INFO("work " << work << ", action " << action);
            ImpatientView view(script, work, action);
            REQUIRE_NOTHROW(play(view));
            interruptions += view.interrupted ? 1 : 0;
        }
    }
    return interruptions;
}
