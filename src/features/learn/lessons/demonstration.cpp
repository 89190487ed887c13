#include "features/learn/lessons/demonstration.hpp"

#include <fmt/format.h>

#include "features/coach/analysis_board.hpp"

namespace connect4 {
namespace {

Annotation marksOfStep(const LessonPosition& step) {
    Annotation marks = marksOf(
        step.board(), {.squares = step.rings, .line = step.ghosts, .shown = step.ghosts.size()},
        step.words);
    for (const LessonClaim& each : step.claims) {
        if (const auto* threats = std::get_if<claim::Threats>(&each.what)) {
            for (const Square square : threats->squares) {
                marks.threats.push_back({square, threats->side});
            }
        } else if (const auto* safe = std::get_if<claim::SafeSquares>(&each.what)) {
            marks.rings.insert(marks.rings.end(), safe->squares.begin(), safe->squares.end());
        }
    }
    return marks;
}

class Demonstration final : public Activity {
public:
    Demonstration(const std::vector<LessonPosition>& steps, const std::string& title, View& where,
                  const Context& settings)
        : Activity(where, settings), steps_(steps), title_(title) {}

private:
    std::vector<Command> commands() const override {
        using enum Command;
        return {FORWARD, BACK, NEXT, EXPLORE, DONE, MENU, QUIT};
    }

    std::optional<Next> obey(const Request& request) override {
        const LessonPosition& step = steps_[at_];
        switch (request.command) {
            case Command::BACK: at_ -= at_ > 0 ? 1 : 0; break;
            case Command::FORWARD:
                if (at_ + 1 == steps_.size()) return Request{Command::NEXT};
                ++at_;
                break;
            case Command::EXPLORE:
                return explore({.board = step.board(), .ahead = step.ghosts}, view, context);
            default: return request;
        }
        return std::nullopt;
    }

    void show() override {
        const LessonPosition& step = steps_[at_];
        Scene scene{step.board(), Notation{}};
        scene.title = title_;
        scene.status = fmt::format("Step {} of {}", at_ + 1, steps_.size());
        if (!scene.board.isOver())
            scene.status += ": " + nameOf(scene.board.sideToMove()) + " to move";
        scene.marked = marksOfStep(step);
        scene.commands = commands();
        scene.onEnter = Command::FORWARD;
        scene.question = at_ + 1 == steps_.size() ? "Ready to try it? (forward, back, done or quit)"
                                                  : "Go on? (forward, back, done or quit)";
        view.show(scene);
    }

    const std::vector<LessonPosition>& steps_;
    const std::string& title_;
    std::size_t at_ = 0;
};

}  // namespace

Next demonstrate(const std::vector<LessonPosition>& steps, const std::string& title, View& view,
                 const Context& context) {
    return Demonstration(steps, title, view, context).run();
}

}  // namespace connect4
