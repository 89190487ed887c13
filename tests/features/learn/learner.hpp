// What the tests of the course share.
#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "features/learn/course.hpp"
#include "support/answers.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "textui/json.hpp"

using namespace connect4::learn;

/// What a new run of the program would have.
inline Context contextIn(const Sandbox& sandbox) {
    return {.engineOptions = {.hashMegabytes = 8}, .stateFolder = sandbox.state()};
}

inline Progress progressIn(const Context& context) {
    return Progress(context);
}

/// The last object of `stats --json`, which is for all the games.
inline Json statsWith(std::vector<std::string> flags = {}) {
    flags.insert(flags.begin(), {"stats", "--json", "--hash", "8", "--threads", "1"});
    const std::string out = run(flags).out;
    return Json::parse(out.substr(out.rfind("{\"name\":\"all\"")));
}

inline int gamesSearched(const Context& context) {
    return databaseOf(context)
        .query("SELECT count(*) FROM games WHERE name IN searched_games")
        .at(0)
        .number(0);
}

inline Request dropIn(int column) {
    return {actions::DROP, {column, 0}};
}

/// Reads a diagram off the screen and applies its rules as the lesson words them, with none of the
/// program's code for that. Of two columns that are equally near the centre, it takes the right.
inline int columnByTheRules(const Scene& scene) {
    const Board& board = scene.board;
    const auto placeInList = [&](int column) {
        const Square square{column, board.height(column)};
        const auto isUnderThreat = [&](Side side) {
            return square.row < 5 && board.wouldWin(side, {column, square.row + 1});
        };
        char mark = '.';
        for (const Mark& each : scene.annotation.marks) {
            if (each.square == square) mark = each.symbol;
        }
        if (board.wouldWin(Side::RED, square)) return 0;
        if (board.wouldWin(Side::BLACK, square)) return 1;
        if (isUnderThreat(Side::BLACK)) return 9;
        if (mark >= '1' && mark <= '3') return 2 + (mark - '1');
        if (mark == 'x' || isUnderThreat(Side::RED)) return 8;
        if (mark == '+') return 6;
        return square.row % 2 == 1 ? 5 : 7;
    };
    return std::ranges::min(board.legalColumns(), {}, [&](int column) {
        return std::tuple(placeInList(column), std::abs(column - 3), -column);
    });
}

/// A view with a function in place of the person, for screens whose positions vary.
class Learner final : public View {
public:
    /// What it does in each scene.
    std::function<Request(const Scene&)> act;
    /// Its answers to menus, from 1, or 0 for Enter. It quits when they run out.
    std::deque<int> answers;
    /// All the words that it has been shown.
    std::string seen;

    void show(const Scene& scene) override {
        scene_ = scene;
        for (const std::string& text :
             {scene.title, scene.panel.score, scene.panel.headline, scene.panel.status,
              scene.panel.news, scene.annotation.words}) {
            say(text);
        }
    }
    void say(const std::string& text) override { seen += text + '\n'; }
    void record(const std::string& text) override { say(text); }
    void refuseColumn(const Board& /*board*/, int /*column*/) override { say("Refused"); }
    Request awaitRequest() override { return act(scene_.value()); }

    int choose(const Menu& menu) override {
        say(menu.title);
        if (menu.suggestion) say("Next: " + menu.suggestion->label);
        for (const Menu::Item& item : menu.items) say(item.label + ": " + item.detail);
        if (answers.empty()) throw Interrupted({actions::QUIT});
        const int answer = answers.front();
        answers.pop_front();
        if (answer > 0) return answer - 1;
        return menu.suggestion ? Menu::SUGGESTION : menu.preselected;
    }
    std::string ask(const Question& /*question*/) override { throw Interrupted({actions::QUIT}); }
    bool confirm(const std::string& /*prompt*/, bool /*fallback*/) override { return true; }
    void runWork(const std::string& /*label*/, SearchLimits limits, const Work& work) override {
        work(limits);
    }

private:
    std::optional<Scene> scene_;
};
