#include "textui/terminal/view.hpp"

#include <sstream>

#include "support/boards.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

namespace {

constexpr Action PLAIN_HINT{"hint", 'h', "hint", "get a hint"};
constexpr Action PLAIN_SAY{"say", 0, "say", "send a message", Action::Place::HELP, "TEXT"};

/// A plain view that reads these lines.
struct TypedLines {
    explicit TypedLines(const std::string& lines) : text(lines) {}

    void show(const std::vector<Action>& offered, const Rules& rules = {},
              std::optional<Action> onEnter = {}) {
        view.show({.board = analysisBoard(rules),
                   .notation = Notation(rules),
                   .controls = {offered, onEnter}});
    }

    WholeInput text;
    std::istream in{&text};
    std::ostringstream out;
    Console console{in, out, out};
    std::unique_ptr<View> opened = openPlainView(console);
    View& view = *opened;
};

Action interruptionOf(const std::function<void()>& step) {
    try {
        step();
    } catch (const Interrupted& interrupted) {
        return interrupted.request.action;
    }
    return {"none"};
}

}  // namespace

TEST_CASE("A file name is taken whole, after its command or at the prompt") {
    const Sandbox sandbox;
    const std::string name = GENERATE("round #1.c4", "round # 2.c4", "#3.c4", "4.0", "q #5");
    const std::string gap = GENERATE(" ", "\n", " # asks for a name\n# which follows\n");
    CAPTURE(name, gap);
    run({"play"}, "4 # a comment\nsave" + gap + name + '\n');
    CHECK_THAT(contentsOf(name), has("moves: 4\n"));
}

TEST_CASE("Answers that are not file names may have comments") {
    const Sandbox sandbox;
    CHECK_THAT(run({}, "1 # two people\n#4\n4 #5\n5\nundo # no\n").out, has("Moves: 4\n"));
}

TEST_CASE("The plain view takes an action's word or key, and its prompt names them") {
    TypedLines typed("HINT\nh\n\nsay  it's #1, \"yes\"\n\"3\",\nnonsense\nhelp\n");
    typed.show({actions::DROP, PLAIN_HINT, PLAIN_SAY, actions::STEP_BACK}, {}, actions::STEP_BACK);
    CHECK(typed.view.awaitRequest().action == PLAIN_HINT);
    CHECK(typed.view.awaitRequest().action == PLAIN_HINT);
    CHECK(typed.view.awaitRequest().action == actions::STEP_BACK);
    CHECK(typed.view.awaitRequest().text == "it's #1, \"yes\"");
    CHECK(typed.view.awaitRequest().square.column == 2);
    CHECK(interruptionOf([&] { typed.view.awaitRequest(); }) == actions::QUIT);
    CHECK_THAT(typed.out.str(), has("Column (1-7), hint, back or help [back]: ") &&
                                    has("\"nonsense\" is not a column") &&
                                    has("say TEXT   send a message"));
}

TEST_CASE("In the plain view a letter that is a column is not an action") {
    TypedLines typed("h\nH\nhint\n");
    typed.show({actions::DROP, PLAIN_HINT}, {12, 9});
    CHECK(typed.view.awaitRequest().square.column == 7);
    CHECK(typed.view.awaitRequest().action == PLAIN_HINT);
    CHECK(typed.view.awaitRequest().action == PLAIN_HINT);
}

TEST_CASE("The plain view picks a square by its name") {
    TypedLines typed("h1\na7\nd2\n");
    typed.show({actions::PICK_SQUARE});
    CHECK(typed.view.awaitRequest().square == Square{3, 1});
    CHECK(countOf(typed.out.str(), "there is no square") == 2);
}

TEST_CASE("A line that is not UTF-8 is refused, and a paste with one is not taken for commands") {
    TypedLines typed("caf\xE9\npaste\n\xE9\n4\n\n5\n");
    typed.show({actions::DROP, actions::PASTE});
    CHECK(typed.view.awaitRequest().square.column == 4);
    CHECK(countOf(typed.out.str(), "Sorry") == 2);
    CHECK_THAT(typed.out.str(), has("UTF-8"));
}

TEST_CASE("A paste keeps the spaces around its lines, which may be empty squares") {
    TypedLines typed("paste\n   2   \n  21 1 \n\n");
    typed.show({actions::PASTE});
    CHECK(typed.view.awaitRequest().text == "   2   \n  21 1 \n");
}

TEST_CASE("In a plain menu an empty line takes the suggestion, and back goes back") {
    TypedLines typed("\n3\n2\n\nback\n");
    Menu menu{"title", {{"one"}, {"two"}}, 1, Menu::Item{"go on"}};
    CHECK(typed.view.choose(menu) == Menu::SUGGESTION);
    CHECK(typed.view.choose(menu) == 1);
    menu.suggestion.reset();
    CHECK(typed.view.choose(menu) == 1);
    CHECK(interruptionOf([&] { typed.view.choose(menu); }) == actions::CLOSE);
    CHECK_THAT(typed.out.str(), has("Enter  go on") && has("from 1 to 2"));
}
