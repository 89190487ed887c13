#include "textui/terminal/screen/layout.hpp"

#include <set>

#include "textui/text.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "textui/terminal/screen/animation.hpp"
#include "textui/terminal/screen/disc_shape.hpp"
#include "textui/terminal/screen/keys.hpp"

using namespace connect4::screen;

namespace {

ScreenState stateOf(const Board& board) {
    Scene scene{board, Notation(board.rules()), "title", {"Ann", "Bob"}, "Red to move"};
    scene.commands = {Command::DROP, Command::HINT, Command::UNDO, Command::QUIT};
    return {.scene = scene};
}

std::string textOf(const Canvas& canvas) {
    std::string text;
    for (int y = 0; y < canvas.size().height; ++y) {
        for (int x = 0; x < canvas.size().width; ++x) {
            appendCharacter(text, canvas.at({x, y}).glyph);
        }
        text += '\n';
    }
    return text;
}

/// The letters of the discs that a click on this column would hit, from the bottom up.
std::string discsUnder(const Canvas& canvas, char32_t key) {
    std::string discs;
    for (int y = canvas.size().height - 1; y >= 0; --y) {
        for (int x = 0; x < canvas.size().width; ++x) {
            const char32_t glyph = canvas.at({x, y}).glyph;
            if ((glyph == 'R' || glyph == 'B') && canvas.keyAt({x, y}) == key) {
                discs += static_cast<char>(glyph);
            }
        }
    }
    return discs;
}

}  // namespace

TEST_CASE("Every rule set fits 80x24, with each disc lettered in its clickable column") {
    Dice dice(17, 0);
    const std::vector<Look> looks{{true, 256}, {true, 8}, {true, 0}, {false, 8}, {false, 0}};
    for (const Rules& rules : everyRuleSet()) {
        const Board board = randomPosition(rules, dice);
        ScreenState state = stateOf(board);
        state.scene->commands = {Command::DROP};
        const Look look = dice.pick(looks);
        const Canvas canvas = layOut(state, {80, 24}, look);
        const std::string text = textOf(canvas);
        INFO(text);
        REQUIRE_THAT(text, has("Ann") && has("Bob") && has("Red to move") && has("? help"));
        REQUIRE(
            (look.unicode || std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; })));
        for (int column = 0; column < rules.columns(); ++column) {
            std::string discs;
            for (int row = 0; row < board.height(column); ++row) {
                discs += nameOf(*board.sideAt({column, row})).front();
            }
            REQUIRE(discsUnder(canvas, Notation(rules).column(column).front()) == discs);
        }
    }
}

TEST_CASE("Long names and seeds wrap, and leave room for the game") {
    for (const Rules& rules : everyRuleSet()) {
        ScreenState state = stateOf(analysisBoard(rules));
        state.scene->players = {"Level 10, seed 123456", "Level 10, seed 18446744073709551615"};
        REQUIRE_THAT(textOf(layOut(state, {80, 24}, {})),
                     has("123456 <") && has("18446744073709551615"));
        state.scene->players.fill(std::string(1000, 'x'));
        REQUIRE_THAT(textOf(layOut(state, {80, 24}, {})), has("...") && has("Red to move"));
    }
    const Menu::Item game{"Continue", std::string(60, 'x') + " 18446744073709551615"};
    CHECK_THAT(textOf(layOut({.menu = Menu{"title", {game}}}, {80, 24}, {})),
               has("18446744073709551615"));
}

TEST_CASE("The board grows with the window") {
    const auto columnWidth = [](Size size) {
        const Canvas canvas = layOut(stateOf(analysisBoard()), size, {});
        int width = 0;
        for (int x = 0; x < size.width; ++x) {
            width += canvas.keyAt({x, size.height / 2}) == U'4' ? 1 : 0;
        }
        return width;
    };
    CHECK(columnWidth({56, 14}) == 3);
    CHECK(columnWidth({80, 24}) == 7);
    CHECK(columnWidth({120, 35}) == 11);
    CHECK(columnWidth({200, 55}) == 17);
}

TEST_CASE("Any size of window gets a screen or a message") {
    ScreenState game = stateOf(boardAfter("4453"));
    game.help = true;
    game.dialog = Dialog{{"Save as"}, std::string(200, 'x')};
    const ScreenState menu{.menu = Menu{"title", {{"one"}, {"two"}}}};
    for (int width = 1; width < 90; width += 4) {
        for (int height = 1; height < 30; height += 3) {
            REQUIRE(layOut(game, {width, height}, {}).size().width == width);
            REQUIRE(layOut(menu, {width, height}, {}).size().height == height);
        }
    }
    CHECK_THAT(textOf(layOut(game, {30, 6}, {})), has("too small"));
    CHECK_THAT(textOf(layOut(stateOf(analysisBoard()), {40, 24}, {})), has("Red to move"));
}

TEST_CASE("The last move, the winning line and the coach's squares are marked without colour") {
    const auto plainText = [](const ScreenState& state) {
        return textOf(layOut(state, {80, 24}, {false, 0}));
    };
    CHECK(countOf(plainText(stateOf(boardAfter("4453"))), "(B)") == 1);
    CHECK(countOf(plainText(stateOf(boardAfter("112244553"))), "*R*") == 5);
    ScreenState hinted = stateOf(analysisBoard());
    hinted.scene->marked =
        marksOf(analysisBoard(), {.squares = {{1, 0}, {5, 0}}, .line = {3, 3, 2}, .shown = 2});
    CHECK(countOf(plainText(hinted), "*") == 2);
    CHECK_THAT(plainText(hinted), has("1r") && has("2b") && !has("3r"));
}

TEST_CASE("The analysis shows each column as it arrives") {
    ScreenState state = stateOf(analysisBoard());
    state.scene->analyser = [](const auto&, const auto&) { return Analysis{}; };
    state.analysis = {Verdict{-2}, Verdict{0}, Verdict{1}, Verdict{std::nullopt, 8}, {}, {}, {}};
    CHECK_THAT(textOf(layOut(state, {80, 24}, {})),
               has("L20     D     W21    55%    ..     ..     .."));
}

TEST_CASE("Text from a file cannot put control codes on the screen") {
    ScreenState state = stateOf(analysisBoard());
    state.notes = {"a\x1b[2Jb\xC2\x9B"};
    CHECK_THAT(textOf(layOut(state, {80, 24}, {})), has("a?[2Jb?"));
}

TEST_CASE("On a wide board letters are columns and commands take capitals") {
    const Scene wide = *stateOf(analysisBoard({12, 9})).scene;
    CHECK(requestFor('h', wide, 0)->column == 7);
    CHECK(keyFor(Command::HINT, wide) == 'H');
    CHECK(requestFor('H', wide, 0)->command == Command::HINT);
    CHECK(requestFor('h', *stateOf(analysisBoard()).scene, 0)->command == Command::HINT);
}

TEST_CASE("Discs fall one after the other and land") {
    using namespace std::chrono_literals;
    Animation animation;
    const Animation::Clock::time_point start;
    animation.drop({3, 0}, 6, start);
    animation.drop({3, 1}, 6, start);
    CHECK(animation.frameAt(start).at(0).row == 5);
    CHECK(animation.frameAt(start + 170ms).at(0).row == 1);
    CHECK(animation.frameAt(start + 170ms).at(1).row == 6);
    CHECK(animation.frameAt(start + 400ms).empty());
}

TEST_CASE("A question is shown whole, or cannot be answered") {
    ScreenState state = stateOf(analysisBoard());
    std::string command;
    while (command.size() < 580) command += "--a-long-and-harmless-option ";
    state.dialog = Dialog{{command + "; touch hidden\nRun it?"}};
    CHECK_THAT(textOf(layOut(state, {80, 24}, {})), has("hidden") && has("Run it?"));
    CHECK_FALSE(fitsWindow(state, {56, 14}, {}));
}

TEST_CASE("No two commands share a key or a word, and none takes a key of the view's") {
    std::set<char32_t> keys{HELP_KEY, ANIMATION_KEY, MOVE_NOW_KEY, NEXT_PAGE_KEY};
    for (char32_t digit = '0'; digit <= '9'; ++digit) keys.insert(digit);
    std::set<std::string_view> words;
    for (int i = 0; i <= static_cast<int>(Command::QUIT); ++i) {
        const CommandName& name = nameOf(static_cast<Command>(i));
        INFO(name.word);
        CHECK((name.key == 0 || keys.insert(name.key).second));
        CHECK(words.insert(name.word).second);
    }
}

TEST_CASE("The footer shows a few keys, and the help shows them all") {
    using enum Command;
    ScreenState state = stateOf(analysisBoard());
    state.scene->commands = {DROP, HINT, UNDO, REDO, ANALYSIS, EXPLORE, SAVE, MENU, QUIT};
    CHECK_THAT(textOf(layOut(state, {80, 24}, {})),
               has("1-7 drop   h hint   u undo   a analysis   m menu   ? help") && !has("save"));
    state.help = true;
    const std::string help = textOf(layOut(state, {80, 24}, {}));
    for (const Command command : state.scene->commands) {
        CHECK_THAT(help, has(std::string(nameOf(command).description)));
    }
}

TEST_CASE("No word of a long reason is lost at 80x24") {
    const auto [words, pages] = GENERATE(table<int, int>({{90, 1}, {150, 1}, {400, 5}}));
    ScreenState state = stateOf(boardAfter("4453"));
    const auto word = [](int i) { return 'w' + std::to_string(100 + i); };
    for (int i = 0; i < words; ++i) state.scene->marked.words += word(i) + ' ';
    std::string seen;
    for (; state.page < pages; ++state.page) seen += textOf(layOut(state, {80, 24}, {}));
    for (int i = 0; i < words; ++i) REQUIRE_THAT(seen, has(word(i)));
    CHECK((countOf(seen, "Tab read on") > 0) == (pages > 1));
}

TEST_CASE("A disc is symmetric, and has no ink that a short font would draw a line under") {
    for (int height = 2; height <= 11; ++height) {
        const Size square{2 * height + 1, height};
        const std::vector<Piece> pieces = shapeOfDisc(square, {});
        for (int i = 0; i < std::ssize(pieces); ++i) {
            const Piece& piece = pieces[i];
            const int mirrored = i + square.width - 1 - 2 * (i % square.width);
            REQUIRE(piece.isSolid() == pieces[mirrored].isSolid());
            const bool isHalfACell =
                std::u32string_view(U"▌▐▖▗▘▝").find(piece.glyph) != std::u32string_view::npos;
            const bool isFlatBottom = piece.inverted && i / square.width == height - 1;
            REQUIRE((piece.glyph == ' ' || isFlatBottom || (isHalfACell && !piece.inverted)));
        }
        CHECK(pieces[square.width / 2].isSolid());
        CHECK_FALSE(pieces.front().isSolid());
    }
}

TEST_CASE("A long menu scrolls, and no two of its items share a key") {
    Menu menu{"title", {}};
    std::set<char32_t> keys;
    for (int i = 0; i < 30; ++i) {
        menu.items.push_back({"item " + std::to_string(i) + '.'});
        CHECK(keys.insert(keyOfItem(menu, i)).second);
    }
    for (int i = 0; i < 30; ++i) {
        REQUIRE_THAT(textOf(layOut({.menu = menu, .cursor = i}, {80, 24}, {})),
                     has(menu.items[i].label) && has("q quit"));
    }
}
