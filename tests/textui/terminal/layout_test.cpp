#include "textui/terminal/screen/layout.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "support/boards.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "textui/terminal/plain/pictures.hpp"
#include "textui/text.hpp"

using namespace connect4::screen;

namespace {

constexpr Look NO_COLOUR{true, 0};

ScreenState stateOf(const Board& board) {
    Scene scene{board, Notation(board.rules()), "title"};
    scene.panel.players = {{{"Ann"}, {"Bob"}}};
    scene.panel.status = "Red to move";
    scene.controls.actions = {actions::DROP, actions::QUIT};
    return {.scene = scene};
}

std::string textOf(const Canvas& canvas) {
    std::string text;
    for (int y = 0; y < canvas.size().height; ++y) {
        for (int x = 0; x < canvas.size().width; ++x) {
            const Cell& cell = canvas.at({x, y});
            if (cell.glyph != Cell::CONTINUATION) appendCharacter(text, cell.glyph);
            for (const char32_t accent : cell.accents) appendCharacter(text, accent);
        }
        text += '\n';
    }
    return text;
}

std::string screenOf(const ScreenState& state, Look look = {}, Size size = {80, 24}) {
    return textOf(layOut(state, size, look).canvas);
}

/// The cells where a click presses this key, from the bottom up.
std::vector<Point> cellsOf(const Canvas& canvas, char32_t key) {
    std::vector<Point> cells;
    for (int y = canvas.size().height - 1; y >= 0; --y) {
        for (int x = 0; x < canvas.size().width; ++x) {
            if (canvas.keyAt({x, y}) == key) cells.push_back({x, y});
        }
    }
    return cells;
}

std::string textAt(const Canvas& canvas, char32_t key) {
    std::string text;
    for (const Point point : cellsOf(canvas, key)) appendCharacter(text, canvas.at(point).glyph);
    return text;
}

/// `R` or `B` for each line of a column that shows a disc's letter or colour, from the bottom up.
std::string discLinesUnder(const Canvas& canvas, char32_t key) {
    std::string lines;
    int lastLine = -1;
    for (const Point point : cellsOf(canvas, key)) {
        const Cell& cell = canvas.at(point);
        for (const Side side : {Side::RED, Side::BLACK}) {
            const char letter = nameOf(side).front();
            const Colour colour = styleOf(side).foreground;
            const bool shows = canvas.look().colours == 0
                                   ? cell.glyph == static_cast<char32_t>(letter)
                                   : cell.style.background == colour ||
                                         (cell.style.foreground == colour && cell.glyph != ' ');
            if (shows && std::exchange(lastLine, point.y) != point.y) lines += letter;
        }
    }
    return lines;
}

/// Where a piece of ASCII text begins.
Point placeOf(const Canvas& canvas, const std::string& text) {
    const std::string screen = textOf(canvas);
    const std::string before = screen.substr(0, screen.find(text));
    return {widthOf(before.substr(before.rfind('\n') + 1)), countOf(before, "\n")};
}

}  // namespace

TEST_CASE("Every rule set fits 80x24, with each disc in its clickable column") {
    Dice dice(17, 0);
    const std::vector<Look> looks{{true, 256}, {true, 8}, NO_COLOUR, {false, 0}};
    for (const Rules& rules : everyRuleSet()) {
        if (rules.toConnect() != 4) continue;
        const Board board = randomPosition(rules, dice);
        ScreenState state = stateOf(board);
        state.scene->controls.enterNeedsAim = true;  // which hides the pointer
        const Look look = dice.pick(looks);
        const Canvas canvas = layOut(state, {80, 24}, look).canvas;
        const std::string text = textOf(canvas);
        INFO(text);
        REQUIRE_THAT(text, has("Ann") && has("Bob") && has("Red to move") && has("? help"));
        REQUIRE(
            (look.unicode || std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; })));
        const std::vector<Point> first = cellsOf(canvas, Notation(rules).column(0).front());
        const int linesPerDisc =
            look.colours == 0 ? 1 : (first.front().y - first.back().y - 2) / rules.rows();
        for (int column = 0; column < rules.columns(); ++column) {
            std::string discs;
            for (int row = 0; row < board.height(column); ++row) {
                discs.append(linesPerDisc, nameOf(*board.sideAt({column, row})).front());
            }
            REQUIRE(discLinesUnder(canvas, Notation(rules).column(column).front()) == discs);
        }
    }
}

TEST_CASE("The board grows with the window, and the words never move it") {
    const auto [width, height, columnWidth] = GENERATE(table<int, int, int>(
        {{58, 14, 4}, {80, 24, 6}, {120, 36, 10}, {160, 50, 14}, {44, 24, 5}}));
    ScreenState state = stateOf(boardAfter("4453"));
    const auto placeOfColumn = [&, size = Size{width, height}] {
        const std::vector<Point> cells = cellsOf(layOut(state, size, {}).canvas, '4');
        return std::array{cells.front().x, cells.front().y, cells.back().x, cells.back().y};
    };
    const std::array before = placeOfColumn();
    CHECK(before[2] - before[0] + 1 == columnWidth);
    for (int i = 0; i < 300; ++i) state.scene->annotation.words += "row 3 ";
    state.scene->panel.players[0].name = std::string(1000, 'x');
    state.scene->analyser = [](const auto&, const auto&) { return Analysis{}; };
    CHECK(placeOfColumn() == before);
}

TEST_CASE("Any size of window gets a screen or a message") {
    ScreenState game = stateOf(boardAfter("4453"));
    game.scene->moves.notes.resize(4);
    game.scene->panel.messages = {"李雷: hello"};
    game.popup = Popup{"Keys", helpOf(*game.scene)};
    game.dialog = Dialog{{"Save as"}, {}, std::string(200, 'x')};
    const ScreenState menu{.menu = Menu{.title = "title",
                                        .items = {{"one"}, {"two"}},
                                        .sections = {{"heading", {"line"}}}}};
    for (int width = 1; width < 90; width += 4) {
        for (int height = 1; height < 30; height += 3) {
            REQUIRE(layOut(game, {width, height}, {}).canvas.size().width == width);
            REQUIRE(layOut(menu, {width, height}, {}).canvas.size().height == height);
        }
    }
    CHECK_THAT(screenOf(game, {}, {30, 6}), has("too small"));
    CHECK_THAT(screenOf(stateOf(analysisBoard()), {}, {40, 24}), has("Red to move"));
}

TEST_CASE("Discs have letters only without colour, and the marks show either way") {
    const ScreenState playing = stateOf(boardAfter("4453"));
    const ScreenState won = stateOf(boardAfter("112244553"));
    CHECK(countOf(screenOf(playing, NO_COLOUR), "(B)") == 1);
    CHECK(countOf(screenOf(won, NO_COLOUR), "*R*") == 5);
    CHECK_THAT(textAt(layOut(playing, {80, 24}, {}).canvas, '3'), has("•") && !has("B"));
    CHECK(countOf(screenOf(playing), "•") == 1);
    CHECK(countOf(screenOf(won), "★") == 5);
}

TEST_CASE("Three moves to come show their order by dots, and the key explains them") {
    ScreenState state = stateOf(analysisBoard());
    for (int column = 0; column < 3; ++column) {
        state.scene->annotation.ghosts.push_back(
            {{column, 0}, column % 2 == 0 ? Side::RED : Side::BLACK});
    }
    state.scene->annotation.rings = {{6, 2}};
    const Canvas canvas = layOut(state, {80, 24}, {}).canvas;
    for (char key = '1'; key <= '7'; ++key) {
        const std::string column = textAt(canvas, key);
        CHECK(countOf(column, "•") == (key <= '3' ? key - '0' : 0));
        CHECK(std::ranges::count_if(column, isDigit) == 1);
    }
    CHECK_THAT(screenOf(state, NO_COLOUR),
               has("│  (r)") && has("(b')") && has("(r'')") && has("[  ·  ]"));
    CHECK_THAT(screenOf(state), !has("row") && has("pale disc: a move to come"));
    state.scene->annotation.threats = {{{1, 2}, Side::RED}};
    CHECK_THAT(screenOf(state, NO_COLOUR), has("row") && has("r!"));
}

TEST_CASE("Marks show on empty squares, and the key explains just the kinds that show") {
    using enum Mark::Kind;
    const Look look = GENERATE(Look{}, NO_COLOUR);
    const Size size = GENERATE(Size{80, 24}, Size{80, 23}, Size{44, 24});
    ScreenState state = stateOf(boardAfter("4"));
    std::vector<Mark>& marks = state.scene->annotation.marks;
    marks = {{{0, 2}, WIN, '*'}, {{1, 0}, PAIR, 'a'}, {{2, 0}, PAIR, 'a'}, {{3, 0}, AVOID, 'x'}};
    const Canvas canvas = layOut(state, size, look).canvas;
    CHECK_THAT(textAt(canvas, '1'), has("★"));
    CHECK_THAT(textAt(canvas, '3'), has("a"));
    CHECK_THAT(textAt(canvas, '4'), !has("x"));
    CHECK_THAT(textOf(canvas), has("★  wins") && has("a  answer with") && !has("avoid"));

    marks.insert(marks.end(), {{{4, 0}, TAKE, '2'}, {{5, 0}, TAKE, '1'}, {{6, 0}, SPARE, '+'}});
    CHECK_THAT(screenOf(state, look, size), has("1  take, smallest first") && has("+  spare"));
    CHECK_THAT(drawMarkedGrid(state.scene->board, Notation{}, state.scene->annotation),
               has("|   | a | a | R | 2 | 1 | + | 1\n") &&
                   has("\n* wins  1 take, smallest first  a answer with the other a  + spare\n"));
}

TEST_CASE("A side looks the same in the words and in the moves") {
    ScreenState state = stateOf(boardAfter("45"));
    state.scene->panel.news = "See Black's move, Redmond.";
    const Canvas canvas = layOut(state, {80, 24}, {}).canvas;
    CHECK(canvas.at(placeOf(canvas, "Red to")).style == styleOf(Side::RED));
    CHECK(canvas.at(placeOf(canvas, "Black's")).style == styleOf(Side::BLACK));
    CHECK(canvas.at(placeOf(canvas, "Redmond")).style == Style{});
    const Point moves = placeOf(canvas, "4 5");
    CHECK(canvas.at(moves).style == styleOf(Side::RED));
    CHECK(canvas.at({moves.x + 2, moves.y}).style == styleOf(Side::BLACK));
}

TEST_CASE("The analysis shows each column as it arrives") {
    ScreenState state = stateOf(analysisBoard());
    state.scene->analyser = [](const auto&, const auto&) { return Analysis{}; };
    state.analysis = {Verdict{-2}, Verdict{0}, Verdict{1}, Verdict{std::nullopt, 8}, {}, {}, {}};
    CHECK_THAT(screenOf(state), has("L20    D    W21   55%    …     …     …"));
    CHECK_THAT(screenOf(state), has("W3 wins in 3"));
    CHECK_THAT(screenOf(stateOf(analysisBoard())), !has("W3"));
}

TEST_CASE("Only a review lists the moves ahead as if they were played") {
    ScreenState state = stateOf(boardAfter("45"));
    state.scene->moves.ahead = {0, 1, 2, 5};
    CHECK_THAT(screenOf(state, NO_COLOUR), has("1.  4 5(1 2 3) "));
    state.scene->moves.notes.resize(6);
    CHECK_THAT(screenOf(state, NO_COLOUR), has("1.  4   5   1   2   3   6"));
}

TEST_CASE("Beside a wide board each name stays with its score") {
    ScreenState state = stateOf(analysisBoard({12, 9}));
    state.scene->panel.score = "Player 1: 0, Player 2: 0";
    CHECK_THAT(screenOf(state), has("Player 1: 0") && has("Player 2: 0"));
}

TEST_CASE("Text from a file cannot put control codes on the screen") {
    ScreenState state = stateOf(analysisBoard());
    state.notes = {"a\x1b[2Jb\xC2\x9B"};
    CHECK_THAT(screenOf(state), has("a?[2Jb?"));
}

TEST_CASE("Wide and combining characters show as typed, and take their real width") {
    const std::string name = GENERATE("李雷 Nguy\u1EC5n", "李雷 Nguye\u0302\u0303n");
    ScreenState state = stateOf(analysisBoard());
    state.scene->panel.players = {{{name, "5:00"}, {"Bob", "4:00"}}};
    const Canvas game = layOut(state, {80, 24}, {}).canvas;
    CHECK_THAT(textOf(game), has(name));
    CHECK(placeOf(game, "5:00").x == placeOf(game, "4:00").x);
    state.dialog = Dialog{{"Name"}, {}, name};
    CHECK_THAT(screenOf(state), has(name + '_'));

    const Canvas menu =
        layOut({.menu = Menu{"title", {{name, "first"}, {"Bob", "second"}}}}, {80, 24}, {}).canvas;
    CHECK(placeOf(menu, "first").x == placeOf(menu, "second").x);
    const auto wrap = [](const std::string& words, int width) {
        Text text{width};
        std::vector<std::string> lines;
        for (const Text::Line& line : text.add(words).lines) lines.push_back(line.words);
        return lines;
    };
    CHECK(wrap(name, 11).size() == 1);
    CHECK(wrap(name, 10) == std::vector<std::string>{"李雷", name.substr(7)});
    CHECK(wrap("李雷李", 5) == std::vector<std::string>{"李雷", "李"});
    CHECK(shortened(name, 4) == "李…");
}

TEST_CASE("Half of a wide character is never left on the canvas") {
    Canvas canvas({7, 1}, {});
    canvas.write({0, 0}, "李雷李雷");
    CHECK(textOf(canvas) == "李雷李 \n");
    canvas.write({1, 0}, "ab");
    CHECK(textOf(canvas) == " ab 李 \n");
    canvas.write({3, 0}, "雷");
    CHECK(textOf(canvas) == " ab雷  \n");
}

TEST_CASE("A falling disc is drawn on its way, and the next one waits out of sight") {
    ScreenState state = stateOf(boardAfter("45"));
    state.falling = {{3, 0}, {4, 0}};
    state.fallingRow = 2;
    const Canvas canvas = layOut(state, {80, 24}, NO_COLOUR).canvas;
    CHECK(discLinesUnder(canvas, '4') == "R");
    CHECK(discLinesUnder(canvas, '5').empty());
    // From the bottom up, two empty squares come before the disc.
    const std::string column = textAt(canvas, '4');
    CHECK(countOf(column.substr(0, column.find('R')), "·") == 2);
}

TEST_CASE("A question is shown whole, or cannot be answered") {
    ScreenState state = stateOf(analysisBoard());
    std::string command;
    while (command.size() < 580) command += "--a-long-and-harmless-option ";
    state.dialog = Dialog{{command + "; touch hidden\nRun it?"}, false};
    CHECK_THAT(screenOf(state), has("hidden") && has("Run it?") && has("y yes   n no   Enter no"));
    CHECK_FALSE(layOut(state, {58, 14}, {}).fits);
}

TEST_CASE("The footer shows a few keys, which can be clicked, and the help shows them all") {
    constexpr Action HINT{"hint", 'h', "hint", "get a hint"};
    constexpr Action REDO{"redo", 'r', "redo", "play it again", Action::Place::HELP};
    ScreenState state = stateOf(analysisBoard());
    state.scene->controls.actions = {actions::DROP, HINT, REDO, actions::STEP_BACK, actions::QUIT};
    const Canvas canvas = layOut(state, {80, 24}, {}).canvas;
    CHECK_THAT(textOf(canvas), has("1-7 drop   h hint   Esc menu   ? help") && !has("redo"));
    CHECK(requestFor(canvas.keyAt(placeOf(canvas, "hint")).value(), *state.scene, {})->action ==
          HINT);
    CHECK(textAt(canvas, ESCAPE) == "Esc menu");
    state.popup = Popup{"Keys", helpOf(*state.scene)};
    for (const Action& action : state.scene->controls.actions) {
        CHECK_THAT(screenOf(state), has(std::string(action.description)));
    }
}

TEST_CASE("A click on a square picks that square") {
    ScreenState state = stateOf(boardAfter("443"));
    state.scene->controls.actions = {actions::PICK_SQUARE};
    const Canvas canvas = layOut(state, {80, 24}, NO_COLOUR).canvas;
    const auto squareAt = [&](const std::string& text) {
        return aimAfter(canvas.keyAt(placeOf(canvas, text)).value(), *state.scene, {}).square;
    };
    CHECK(squareAt("B⣿") == Square{3, 1});
    CHECK_THAT(textOf(canvas), has(">  ·  <"));
}

TEST_CASE("No word of a long reason or a long page is lost at 80x24") {
    const int words = GENERATE(40, 150, 400);
    const auto word = [](int i) { return 'w' + std::to_string(100 + i); };
    std::string text;
    for (int i = 0; i < words; ++i) text += word(i) + ' ';
    ScreenState game = stateOf(boardAfter("4453"));
    game.scene->annotation.words = text;
    const ScreenState page{
        .menu = Menu{.title = "title", .items = {{"one"}}, .sections = {{"heading", {text}}}}};
    for (ScreenState state : {game, page}) {
        const int pages = layOut(state, {80, 24}, {}).pages;
        std::string seen;
        for (; state.page < pages; ++state.page) seen += screenOf(state);
        for (int i = 0; i < words; ++i) REQUIRE_THAT(seen, has(word(i)));
        CHECK(countOf(seen, "Tab read") == (pages > 1 ? pages : 0));
    }
}

TEST_CASE("A disc is the same from left to right, and leaves its corners free") {
    const std::u32string_view glyphs = U"▖▗▘▝▌▐";
    for (int height = 2; height <= HIGHEST_SQUARE; ++height) {
        const int width = discWidth(height);
        Canvas canvas({width, height}, {});
        drawDisc(canvas, {}, height, styleOf(Side::RED), false);
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x) {
                const Cell& cell = canvas.at({x, y});
                const Cell& mirrored = canvas.at({width - 1 - x, y});
                const std::size_t at = glyphs.find(cell.glyph);
                REQUIRE(mirrored.glyph == (at == glyphs.npos ? cell.glyph : glyphs[at ^ 1]));
                REQUIRE(mirrored.style == cell.style);
            }
        }
        CHECK(canvas.at({0, 0}).style.background == colours::BOARD);
    }
}

TEST_CASE("A long menu scrolls, and a click finds the item under it") {
    Menu menu{"title", {}, 0, Menu::Item{"go on"}};
    for (int i = 0; i < 30; ++i) menu.items.push_back({"item " + std::to_string(i) + '.'});
    for (int i = 0; i < 30; ++i) {
        ListCursor cursor{i, Menu::SUGGESTION};
        const Canvas canvas = layOut({.menu = menu, .cursor = cursor}, {80, 24}, {}).canvas;
        REQUIRE_THAT(textOf(canvas), has(menu.items[i].label) && has(" more") && has("Esc back"));
        REQUIRE(cursor.take(canvas.keyAt(placeOf(canvas, menu.items[i].label)).value(), 30));
        REQUIRE(cursor.row == i);
    }
}

TEST_CASE("A detail that its row cuts off is shown whole under the list") {
    const Menu::Item game{"Continue", std::string(60, 'x') + " 18446744073709551615"};
    CHECK_THAT(screenOf({.menu = Menu{"title", {game}}}), has("18446744073709551615"));
}

TEST_CASE("Sections stand one under the other, and a table keeps its spaces") {
    const Menu page{.title = "title", .items = {}, .sections = {{"One", {"a   b"}}, {"Two"}}};
    const Canvas canvas = layOut({.menu = page}, {80, 24}, {}).canvas;
    CHECK(placeOf(canvas, "a   b").y == placeOf(canvas, "One").y + 1);
    CHECK(placeOf(canvas, "Two").y == placeOf(canvas, "One").y + 3);
}

TEST_CASE("The chart has each move on the line of the side that was winning") {
    ScreenState state = stateOf(boardAfter("4453"));
    state.scene->moves.notes = {
        {.leader = Side::RED}, {}, {.leader = Side::BLACK}, {.isEstimate = true}};
    CHECK_THAT(screenOf(state),
               has("Red   ▄▄▄   ") && has("draw     ───   ~~~") && has("Black       ▀▀▀"));
}
