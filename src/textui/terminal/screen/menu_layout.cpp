// A menu: its title, a page to read if it has one, and its items. A long page is turned, and a
// long list scrolls.

#include <algorithm>
#include <array>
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
/// The lines of a chart of these heights end on round percentages.
constexpr std::array CHART_HEIGHTS{10, 5, 4};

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

Text textOf(const Section& section, int width, int chartHeight, bool unicode) {
    constexpr int WIDEST_BAR = 3;
    Text text{width};
    text.add(section.heading, BOLD);
    for (const std::string& line : section.lines) text.add(line + '\n');
    const auto bars = static_cast<int>(section.chart.bars.size());
    const int barWidth = std::min((width - BarChart::AXIS_WIDTH) / std::max(bars, 1), WIDEST_BAR);
    if (bars == 0 || barWidth <= 0) return text;
    const std::vector<std::string> rows = section.chart.rows(chartHeight, barWidth, unicode);
    for (const std::string& row : rows) {
        // The whole row is written in colour, and then its axis again in grey.
        const std::string axis = row.substr(0, BarChart::AXIS_WIDTH - 1) + (unicode ? "│" : "|");
        text.runs.push_back({{0, text.height}, row, {Colour::GOOD}});
        text.runs.push_back({{0, text.height++}, &row == &rows.back() ? row : axis, MUTED});
    }
    return text;
}

int naturalWidthOf(const Section& section) {
    const auto bars = static_cast<int>(section.chart.bars.size());
    int width = std::max(widthOf(section.heading), BarChart::AXIS_WIDTH + bars);
    for (const std::string& line : section.lines) width = std::max(width, widthOf(line));
    return width;
}

/// Sections go one under the other, or two abreast where both fit.
Text pageOf(const std::vector<Section>& sections, int width, int chartHeight, bool unicode) {
    constexpr int GUTTER = 4;
    const int half = (width - GUTTER) / 2;
    Text page{width};
    for (std::size_t i = 0; i < sections.size(); ++i) {
        const bool isPair = i + 1 < sections.size() && naturalWidthOf(sections[i]) <= half &&
                            naturalWidthOf(sections[i + 1]) <= half;
        const int y = i == 0 ? 0 : page.height + 1;
        page.place(textOf(sections[i], isPair ? half : width, chartHeight, unicode), {0, y});
        if (isPair)
            page.place(textOf(sections[++i], half, chartHeight, unicode), {half + GUTTER, y});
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

/// The lines under the list: the chosen row in full if the list cuts it off, and the remarks.
Text remarksOf(const ScreenState& state, std::vector<Hint> rows, int chosen, int width) {
    Text text{width};
    if (chosen < std::ssize(rows)) {
        const Hint row = rows[chosen];
        for (Hint& other : rows) other.detail = other.detail.empty() ? "" : " ";
        rows[chosen] = row;
        const std::string& cutOff = row.detail.empty() ? row.label : row.detail;
        if (widthOfList(rows) > width + 1) text.add(cutOff, MUTED);
    }
    for (const std::string& note : state.notes) text.add(note);
    return text.add(state.work);
}

/// In the middle of the window. Most menus take the usual size, so their titles are in one place.
Rect areaOf(const Menu& menu, const std::vector<Hint>& rows, Size window) {
    constexpr int MARGINS = 8;
    const int wanted = std::clamp(widthOfList(rows), MENU_WIDTH, WIDEST_MENU);
    const int width = std::min(window.width - (window.width > MENU_WIDTH ? 4 : 2), wanted);
    const int page = pageOf(menu.sections, width, CHART_HEIGHTS.front(), true).height;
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
    frame.fits =
        window.width >= LEAST_WIDTH && area.height >= title.height + 3 + std::min(count, FEW_ROWS);
    if (!frame.fits) return;

    drawHints(canvas, area.takeBottom(1), keysOf(state));
    const int spare = area.height - count - title.height - 3;
    if (spare > 0) area.takeTop(1);
    if (menu.isMain && spare > LOGO_HEIGHT + 1 && width >= 54) {
        drawLogo(canvas, area.takeTop(LOGO_HEIGHT));
        area.takeTop(1);
    }
    canvas.writeText(area, title);
    area.takeTop(1);

    const int forRemarks = remarks.height == 0 ? 1 : remarks.height + 2;
    if (!menu.sections.empty()) {
        const int forList =
            count == 0 ? 0 : std::min(count, std::max(FEW_ROWS, area.height / 2)) + 1;
        Rect room{area.x, area.y, width, std::max(area.height - forList - forRemarks, 2)};
        Text page;
        for (const int chartHeight : CHART_HEIGHTS) {
            page = pageOf(menu.sections, width, chartHeight, canvas.look().unicode);
            if (page.height <= room.height) break;
        }
        drawPaged(frame, room, page, state.page);
        area.takeTop(room.y - area.y + 1);
    }
    const int shown =
        std::min(count, std::max(std::min(FEW_ROWS, area.height - 1), area.height - forRemarks));
    drawList(canvas, area.takeTop(shown), rows, chosen);
    if (count > 0) area.takeTop(1);
    canvas.writeText(area, remarks);
}

}  // namespace connect4::screen
