#include "textui/terminal/screen/keys.hpp"

#include "support/boards.hpp"
#include "support/catch.hpp"

using namespace connect4::screen;

namespace {

constexpr Action KEYED_HINT{"hint", 'h', "hint", "get a hint"};
constexpr Action KEYLESS{"resign", 0, "resign", "give up", Action::Place::GAME_MENU};

Scene sceneOffering(const std::vector<Action>& offered, const Rules& rules = {}) {
    return {.board = analysisBoard(rules), .notation = Notation(rules), .controls = {offered}};
}

/// What the last of these keys asks for, with the cursor starting on d1.
std::string askedBy(std::initializer_list<char32_t> keys, const Scene& scene) {
    Aim aim{{3, 0}};
    std::optional<Request> request;
    for (const char32_t key : keys) {
        aim = aimAfter(key, scene, aim);
        request = requestFor(key, scene, aim);
    }
    return request ? std::string(request->action.word) + ' ' + Notation::square(request->square)
                   : "";
}

}  // namespace

TEST_CASE("On a wide board letters are columns and actions take capitals") {
    const Scene wide = sceneOffering({actions::DROP, KEYED_HINT}, {12, 9});
    CHECK(askedBy({'h'}, wide) == "drop h1");
    CHECK(askedBy({'H'}, wide) == "hint d1");
    CHECK(footerOf(wide, {}, false).at(1).name == "H");
    CHECK(askedBy({'h'}, sceneOffering({actions::DROP, KEYED_HINT})) == "hint d1");
}

TEST_CASE("Enter drops a disc after an arrow, whatever else it means") {
    Scene scene = sceneOffering({actions::DROP, KEYED_HINT});
    CHECK(askedBy({ENTER}, scene) == "drop d1");
    scene.controls.enterNeedsAim = true;
    CHECK(askedBy({ENTER}, scene).empty());
    CHECK(askedBy({LEFT, ENTER}, scene) == "drop c1");
    scene.controls.onEnter = KEYED_HINT;
    CHECK(askedBy({ENTER}, scene) == "hint d1");
    CHECK(askedBy({RIGHT, RIGHT, RIGHT, RIGHT, ENTER}, scene) == "drop g1");
}

TEST_CASE("An attempt to move that does nothing gets advice") {
    Scene scene = sceneOffering({KEYED_HINT, actions::CLOSE});
    scene.controls.onEnter = KEYED_HINT;
    CHECK_THAT(adviceFor('4', scene), has("Press Enter (hint)"));
    CHECK(adviceFor('z', scene).empty());
    CHECK(adviceFor('4', sceneOffering({actions::PICK_SQUARE})).empty());
    CHECK_THAT(adviceFor(ENTER, sceneOffering({actions::DROP})), has("a column's key"));
}

TEST_CASE("Left and Right step where they do not choose a column") {
    Scene scene = sceneOffering({actions::DROP, actions::STEP_BACK, actions::STEP_FORWARD});
    CHECK(askedBy({LEFT}, scene).empty());
    CHECK(askedBy({UP}, scene) == "back d1");
    CHECK(askedBy({WHEEL_UP}, scene).empty());
    scene.moves.focusOnNext = true;
    CHECK(askedBy({LEFT}, scene) == "back d1");
    CHECK(askedBy({RIGHT}, scene) == "forward d1");
}

TEST_CASE("Where squares are picked, the cursor moves both ways and every request carries it") {
    const Scene scene = sceneOffering({actions::PICK_SQUARE, KEYED_HINT, actions::CLOSE});
    CHECK(askedBy({UP, UP, LEFT, ENTER}, scene) == "square c3");
    CHECK(askedBy({DOWN, '7', ' '}, scene) == "square g1");
    CHECK(askedBy({FIRST_SQUARE + 8}, scene) == "square b2");
    CHECK(askedBy({UP, 'h'}, scene) == "hint d2");
    CHECK(askedBy({ESCAPE}, scene) == "done d1");
}

TEST_CASE("The game's menu is numbered, and ends with the ways out") {
    const Scene scene = sceneOffering({actions::QUIT, actions::MAIN_MENU, KEYED_HINT, KEYLESS});
    CHECK(askedBy({ESCAPE}, scene).empty());
    std::string rows;
    for (const Hint& row : gameMenuOf(scene)) {
        rows += row.name + ' ' + row.label + ": " + askedBy({row.key}, scene) + '\n';
    }
    CHECK(rows == "1 Resign: resign d1\n2 Main menu: menu d1\n3 Quit: quit d1\n");
}

TEST_CASE("A row of a popup keeps its meaning when the scene changes behind it") {
    const Hint row = gameMenuOf(sceneOffering({KEYLESS, actions::QUIT})).front();
    CHECK(askedBy({row.key}, sceneOffering({actions::QUIT, KEYLESS})) == "resign d1");
    CHECK(askedBy({row.key}, sceneOffering({actions::QUIT})).empty());
}

TEST_CASE("An action with no key can be chosen in the help") {
    const Scene scene = sceneOffering({KEYLESS, actions::CLOSE});
    const Hint row = helpOf(scene).front();
    CHECK(row.label == "give up");
    CHECK(askedBy({row.key}, scene) == "resign d1");
}

TEST_CASE("A list is chosen from by number, arrows, the wheel or a click") {
    ListCursor cursor{-1, -1};
    CHECK_FALSE(cursor.take(WHEEL_UP, 12));
    CHECK(cursor.row == -1);
    CHECK_FALSE(cursor.take(UP, 12));
    CHECK(cursor.row == 11);
    CHECK_FALSE(cursor.take('1', 12));
    CHECK(cursor.row == 0);
    CHECK(cursor.take('2', 12));
    CHECK(cursor.row == 11);
    CHECK(cursor.take('5', 12));
    CHECK(cursor.row == 4);
    CHECK_FALSE(cursor.take('9', 8));
    CHECK(cursor.take(FIRST_ROW, 12));
    CHECK(cursor.row == Menu::SUGGESTION);
}
