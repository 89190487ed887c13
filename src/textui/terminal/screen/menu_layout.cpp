// A menu: its title, a page to read if it has one, and its items. A long page is turned, and a
// long list scrolls.

#include <algorithm>
#include <string>
#include <vector>

#include "textui/terminal/screen/layout.hpp"
#include "textui/text.hpp"

namespace connect4::screen {
namespace {

constexpr int MENU_WIDTH = 76;
constexpr int WIDEST_MENU = 120;
constexpr int MENU_HEIGHT = 24;
constexpr int LOGO_HEIGHT = 5;

void drawLogo(Canvas& canvas, Rect area) {
    constexpr int DISC_HEIGHT = 3;
    constexpr int PITCH = discWidth(DISC_HEIGHT) + 1;
    const std::string name = "C O N N E C T   F O U R";
    const int discs = NUM_TO_CONNECT * PITCH + 3;
    const int left = area.x + (area.width - discs - widthOf(name)) / 2;
    canvas.fill(area, {' ', ON_BOARD});
    for (int i = 0; i < NUM_TO_CONNECT; ++i) {
        const Side side = i % 2 == 0 ? Side::RED : Side::BLACK;
        const bool isDotted = side == Side::BLACK && canvas.look().colours == 0;
        drawDisc(canvas, {left + i * PITCH, area.y + 1}, DISC_HEIGHT, styleOf(side), isDotted);
    }
    canvas.write({left + discs, area.y + 2}, name, styleOf(Side::BLACK));
}

Text pageOf(const std::vector<Section>& sections, int width) {
    Text page{width};
    for (const Section& section : sections) {
        if (page.height() > 0) page.add("\n");
        page.add(section.heading, BOLD);
        for (const std::string& line : section.lines) page.add(line + '\n');
    }
    return page;
}

std::vector<Hint> rowsOf(const Menu& menu) {
    std::vector<Hint> rows;
    if (menu.suggestion) {
        rows.push_back({"", menu.suggestion->label, NO_KEY, menu.suggestion->detail});
        if (!menu.items.empty()) rows.emplace_back();
    }
    int number = 0;
    for (const Menu::Item& item : menu.items) {
        rows.push_back({std::to_string(++number), item.label, NO_KEY, item.detail});
    }
    return rows;
}

/// The lines under the list: the chosen row in full if the list is cut off, and the remarks.
Text remarksOf(const ScreenState& state, const std::vector<Hint>& rows, int chosen, int width) {
    Text text{width};
    if (chosen < std::ssize(rows) && widthOfList(rows) > width + 1) {
        text.add(rows[chosen].detail.empty() ? rows[chosen].label : rows[chosen].detail, MUTED);
    }
    for (const std::string& note : state.notes) text.add(note);
    return text.add(state.work);
}

/// In the middle of the window. Most menus take the usual size, so their titles are in one place.
Rect areaOf(const Menu& menu, const std::vector<Hint>& rows, Size window) {
    constexpr int MARGINS = 8;
    const int wanted = std::clamp(widthOfList(rows), MENU_WIDTH, WIDEST_MENU);
    const int width = std::min(window.width - (window.width > MENU_WIDTH ? 4 : 2), wanted);
    const int page = pageOf(menu.sections, width).height();
    const int content = page + static_cast<int>(rows.size()) + MARGINS;
    const int height = std::min(window.height, std::max(MENU_HEIGHT, content));
    return {(window.width - width) / 2, (window.height - height) / 2, width, height};
}

}  // namespace

void drawMenu(Frame& frame, const ScreenState& state) {
    constexpr int LEAST_WIDTH = 26;
    constexpr int FEW_ROWS = 3;
    Canvas& canvas = frame.canvas;
    const Size window = canvas.size();
    const Menu menu = state.menu.value_or(Menu{"Connect Four", {}});
    const std::vector<Hint> rows = rowsOf(menu);
    const auto count = static_cast<int>(rows.size());
    const int chosen =
        state.cursor.row < 0 ? 0 : state.cursor.row + count - static_cast<int>(menu.items.size());

    Rect area = areaOf(menu, rows, window);
    const int width = area.width;
    const Text title = Text{width}.add(menu.title, BOLD);
    const Text remarks = remarksOf(state, rows, chosen, width);
    frame.fits = window.width >= LEAST_WIDTH &&
                 area.height >= title.height() + 3 + std::min(count, FEW_ROWS);
    if (!frame.fits) return;

    drawHints(canvas, area.takeBottom(1), keysOf(state));
    const int spare = area.height - count - title.height() - 3;
    if (spare > 0) area.takeTop(1);
    if (menu.isMain && spare > LOGO_HEIGHT + 1 && width >= 54) {
        drawLogo(canvas, area.takeTop(LOGO_HEIGHT));
        area.takeTop(1);
    }
    canvas.writeText(area, title);
    area.takeTop(1);

    const int forRemarks = remarks.height() == 0 ? 1 : remarks.height() + 2;
    if (!menu.sections.empty()) {
        const int forList =
            count == 0 ? 0 : std::min(count, std::max(FEW_ROWS, area.height / 2)) + 1;
        Rect room{area.x, area.y, width, std::max(area.height - forList - forRemarks, 2)};
        drawPaged(frame, room, pageOf(menu.sections, width), state.page);
        area.takeTop(room.y - area.y + 1);
    }
    const int shown =
        std::min(count, std::max(std::min(FEW_ROWS, area.height - 1), area.height - forRemarks));
    drawList(canvas, area.takeTop(shown), rows, chosen);
    if (count > 0) area.takeTop(1);
    canvas.writeText(area, remarks);
}

}  // namespace connect4::screen
