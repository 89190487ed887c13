// A view with a function in place of the person, for activities whose positions vary.
#pragma once

#include <deque>
#include <functional>
#include <string>

#include "textui/terminal/view.hpp"

class Learner final : public connect4::View {
public:
    /// What it does in each scene.
    std::function<connect4::Request(const connect4::Scene&)> act;
    /// Its answers to menus and questions, from 1. It quits when they run out.
    std::deque<int> answers;
    /// All the words that it has been shown.
    std::string seen;

    void show(const connect4::Scene& scene) override {
        scene_ = scene;
        for (const std::string& text :
             {scene.title, scene.score, scene.status, scene.news, scene.marked.words}) {
            say(text);
        }
    }
    void say(const std::string& text) override { seen += text + '\n'; }
    void record(const std::string& text) override { say(text); }
    void refuseColumn(const connect4::Board& /*board*/, int /*column*/) override { say("Refused"); }
    connect4::Request awaitRequest() override { return act(scene_.value()); }

    int choose(const connect4::Menu& menu) override {
        say(menu.title);
        for (const auto& item : menu.items) say(item.label + ": " + item.detail);
        return nextAnswer() - 1;
    }
    std::string ask(const connect4::Question& /*question*/) override {
        return std::to_string(nextAnswer());
    }
    void runWork(const std::string& /*label*/, connect4::SearchLimits /*limits*/,
                 const Work& work) override {
        work({});
    }

private:
    int nextAnswer() {
        if (answers.empty()) throw connect4::Interrupted({connect4::Command::QUIT});
        const int answer = answers.front();
        answers.pop_front();
        return answer;
    }

    std::optional<connect4::Scene> scene_;
};
