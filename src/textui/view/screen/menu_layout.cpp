#include <fmt/format.h>

#include <algorithm>

#include "textui/view/screen/disc_art.hpp"
#include "textui/view/screen/keys.hpp"
#include "textui/view/screen/layout.hpp"
#include "textui/view/screen/section_layout.hpp"

namespace connect4::screen {
namespace {

constexpr int LOGO_HEIGHT = 6;
constexpr int WIDEST_MENU = 76;
constexpr int WIDEST_PAGE = 136;
constexpr int NARROWEST_MENU = 44;
constexpr int LEAST_WIDTH = 26;
/// The menu keeps its place whatever the number of items.
constexpr int USUAL_HEIGHT = 22;

void drawLogo(Canvas& canvas, int top, Look look) {
    constexpr Size SQUARE{7, 3};
    const DiscArt art(SQUARE, look);
    const int left = (canvas.size().width - NUM_TO_CONNECT * SQUARE.width) / 2;
    canvas.fill({left - 1, top, NUM_TO_CONNECT * SQUARE.width + 2, SQUARE.height + 1},
                {' ', {Ink::WHITE, Ink::BOARD}});
    for (int i = 0; i < NUM_TO_CONNECT; ++i) {
        art.draw(canvas, {left + i * SQUARE.width, top + 1}, i % 2 == 0 ? Side::RED : Side::BLACK,
                 Mark::NONE);
    }
    const Rect name{left - 1, top + 1 + SQUARE.height, NUM_TO_CONNECT * SQUARE.width + 2, 1};
    canvas.fill(name, {' ', {Ink::WHITE, Ink::BOARD}});
    canvas.writeCentred(name, "C O N N E C T   F O U R", {Ink::WHITE, Ink::BOARD, true});
}

int labelWidth(const Menu& menu) {
    int width = 0;
    for (const Menu::Item& item : menu.items) width = std::max(width, widthOf(item.label));
    return width;
}

int widthWanted(const Menu& menu) {
    int details = 0;
    for (const Menu::Item& item : menu.items) details = std::max(details, widthOf(item.detail));
    return std::clamp(labelWidth(menu) + details + 9, NARROWEST_MENU, WIDEST_MENU);
}

/// The chosen item's detail in lines of `width`, if its row has no room for all of it.
std::vector<std::string> cutOffDetail(const Menu& menu, int cursor, int room, int width) {
    if (cursor >= std::ssize(menu.items)) return {};
    const std::string& detail = menu.items[cursor].detail;
    return wrap(labelWidth(menu) + 8 + widthOf(detail) > room ? detail : "", width);
}

void drawItems(Canvas& canvas, Rect area, const Menu& menu, int cursor) {
    for (int i = 0; i < std::ssize(menu.items); ++i) {
        const Rect row{area.x, area.y + i, area.width, 1};
        const bool chosen = i == cursor;
        const Style style = chosen ? Style{Ink::WHITE, Ink::BOARD, true} : Style{};
        canvas.fill(row, {' ', style});
        canvas.write({row.x, row.y},
                     fmt::format("{} {}  {}", chosen ? '>' : ' ',
                                 static_cast<char>(keyOfItem(menu, i)), menu.items[i].label),
                     style);
        canvas.write({row.x + labelWidth(menu) + 8, row.y}, menu.items[i].detail,
                     chosen ? Style{Ink::HOLE, Ink::BOARD} : MUTED);
        canvas.bind(row, keyOfItem(menu, i));
    }
}

}  // namespace

bool drawMenu(Canvas& canvas, const ScreenState& state, Look look) {
    const Size size = canvas.size();
    const Menu menu = state.menu.value_or(Menu{state.work, {}});
    const bool isPage = !menu.sections.empty();
    const int width = isPage ? std::min(size.width - 2, WIDEST_PAGE) : std::min(size.width, widthWanted(menu));
    std::string notes;
    for (const std::string& note : state.notes) notes += note + '\n';
    const std::vector<std::string> noteLines = wrap(notes, width);
    const auto items = static_cast<int>(menu.items.size());
    if (size.width < LEAST_WIDTH || size.height < items + 2) return false;

    int y = std::max(0, (size.height - USUAL_HEIGHT) / (isPage ? 8 : 2));
    if (!isPage && size.height - y >= LOGO_HEIGHT + items + 4 + std::ssize(noteLines)) {
        drawLogo(canvas, y, look);
        y += LOGO_HEIGHT;
    }
    const int x = (size.width - width) / 2;
    canvas.write({x, y}, menu.title, BOLD);
    if (isPage) {
        const int room = size.height - y - items - 4 - static_cast<int>(noteLines.size());
        y += drawSections(canvas, {x, y + 1, width, room}, menu.sections, look);
    }
    drawItems(canvas, {x, y + 2, width, items}, menu, state.cursor);
    y += items + 3;
    for (const std::string& line : cutOffDetail(menu, state.cursor, size.width - x, width)) {
        canvas.write({x, y++}, line, MUTED);
    }
    for (const std::string& line : noteLines) canvas.write({x, y++}, line);
    if (state.menu) canvas.write({x, y}, "Enter chooses, Esc goes back, q quits", MUTED);
    return true;
}

}  // namespace connect4::screen
