// A menu: its title, a page to read if it has one, and its items. A long page is turned, and a
// long list scrolls.

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "textui/terminal/screen/disc.hpp"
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
    constexpr int PITCH = squareWidth(DISC_HEIGHT);
    const std::string name = "C O N N E C T   F O U R";
    const int discs = NUM_TO_CONNECT * PITCH + 3;
    const int left = area.x + (area.width - discs - widthOf(name)) / 2;
    canvas.fill(area, {' ', ON_BOARD});
    for (int i = 0; i < NUM_TO_CONNECT; ++i) {
        const Side side = i % 2 == 0 ? Side::RED : Side::BLACK;
        const bool isDotted = side == Side::BLACK && canvas.look().colours == 0;
        Disc(DISC_HEIGHT, isDotted ? Disc::Fill::DOTTED : Disc::Fill::SOLID)
            .draw(canvas, {left + i * PITCH, area.y + 1}, styleOf(side).foreground, Colour::BOARD);
    }
    canvas.write({left + discs, area.y + 2}, name, styleOf(Side::BLACK));
}

/// A piece of text on a page, at a place that is counted from the page's corner.
struct Run {
    Point at;
    std::string text;
    Style style{};
};

/// Adds a section at `corner`, and returns the line after it.
int addSection(std::vector<Run>& runs, const Section& section, Point corner, int width,
               int chartHeight, bool unicode) {
    constexpr int WIDEST_BAR = 3;
    int y = corner.y;
    for (const std::string& line : wrap(section.heading, width))
        runs.push_back({{corner.x, y++}, line, BOLD});
    for (const std::string& text : section.lines) {
        if (text.empty()) ++y;
        for (const std::string& line : wrap(text, width)) runs.push_back({{corner.x, y++}, line});
    }
    const auto bars = static_cast<int>(section.chart.bars.size());
    const int barWidth = std::min((width - BarChart::AXIS_WIDTH) / std::max(bars, 1), WIDEST_BAR);
    if (bars == 0 || barWidth <= 0) return y;
    const std::vector<std::string> rows = section.chart.rows(chartHeight, barWidth, unicode);
    for (const std::string& row : rows) {
        runs.push_back({{corner.x, y}, row, MUTED});
        // The bars are written again over the grey row, in colour.
        std::string_view rest = row;
        for (int x = 0; x < BarChart::AXIS_WIDTH && !rest.empty(); ++x) takeCharacter(rest);
        if (&row != &rows.back()) {
            runs.push_back(
                {{corner.x + BarChart::AXIS_WIDTH, y}, std::string(rest), {Colour::GOOD}});
        }
        ++y;
    }
    return y;
}

int naturalWidthOf(const Section& section) {
    const auto bars = static_cast<int>(section.chart.bars.size());
    int width = std::max(widthOf(section.heading), BarChart::AXIS_WIDTH + bars);
    for (const std::string& line : section.lines) width = std::max(width, widthOf(line));
    return width;
}

/// Sections go one under the other, or two abreast where both fit. Returns the height.
int layOutSections(std::vector<Run>& runs, const std::vector<Section>& sections, int width,
                   int chartHeight, bool unicode) {
    constexpr int GUTTER = 4;
    const int half = (width - GUTTER) / 2;
    runs.clear();
    int y = 0;
    for (std::size_t i = 0; i < sections.size(); ++i) {
        const bool isPair = i + 1 < sections.size() && naturalWidthOf(sections[i]) <= half &&
                            naturalWidthOf(sections[i + 1]) <= half;
        int end =
            addSection(runs, sections[i], {0, y}, isPair ? half : width, chartHeight, unicode);
        if (isPair) {
            end = std::max(end, addSection(runs, sections[++i], {half + GUTTER, y}, half,
                                           chartHeight, unicode));
        }
        y = end + 1;
    }
    return std::max(y - 1, 0);
}

/// Draws as much as fits in the area, and returns the number of lines used.
int drawSections(Frame& frame, Rect area, const std::vector<Section>& sections, int pageNumber) {
    std::vector<Run> runs;
    int height = 0;
    for (const int chartHeight : CHART_HEIGHTS) {
        height =
            layOutSections(runs, sections, area.width, chartHeight, frame.canvas.look().unicode);
        if (height <= area.height) break;
    }
    const Page page = turnToPage(frame, area, height, pageNumber);
    for (const auto& [at, text, style] : runs) {
        if (at.y < page.first || at.y >= page.first + page.count) continue;
        frame.canvas.writeProse({area.x + at.x, area.y + at.y - page.first}, text, style);
    }
    return std::min(height, area.height);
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
std::vector<Run> remarksOf(const ScreenState& state, std::vector<Hint> rows, int chosen,
                           int width) {
    std::vector<Run> lines;
    const auto add = [&](const std::string& text, Style style) {
        for (const std::string& line : wrap(text, width)) lines.push_back({{}, line, style});
    };
    if (chosen < std::ssize(rows)) {
        const Hint row = rows[chosen];
        for (Hint& other : rows) other.detail = other.detail.empty() ? "" : " ";
        rows[chosen] = row;
        if (widthOfList(rows) > width + 1) add(row.detail.empty() ? row.label : row.detail, MUTED);
    }
    for (const std::string& note : state.notes) add(note, {});
    add(state.work, {});
    return lines;
}

/// In the middle of the window. Most menus take the usual size, so their titles are in one place.
Rect areaOf(const Menu& menu, const std::vector<Hint>& rows, Size window) {
    constexpr int MARGINS = 8;
    const int wanted = std::clamp(widthOfList(rows), MENU_WIDTH, WIDEST_MENU);
    const int width = std::min(window.width - (window.width > MENU_WIDTH ? 4 : 2), wanted);
    std::vector<Run> runs;
    const int page = layOutSections(runs, menu.sections, width, CHART_HEIGHTS.front(), true);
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
    const std::vector<std::string> title = wrap(menu.title, width);
    const std::vector<Run> remarks = remarksOf(state, rows, chosen, width);
    frame.fits = window.width >= LEAST_WIDTH &&
                 area.height >= std::ssize(title) + 3 + std::min(count, FEW_ROWS);
    if (!frame.fits) return;

    std::vector<Hint> footer = footerOf(menu);
    if (!state.work.empty()) footer = {{"Space", "hurry", HURRY_KEY}, {"Esc", "back", ESCAPE}};
    drawHints(canvas, area.takeBottom(1), footer);
    const auto spare = static_cast<int>(area.height - count - std::ssize(title) - 3);
    if (spare > 0) area.takeTop(1);
    if (menu.isMain && spare > LOGO_HEIGHT + 1 && width >= 54) {
        drawLogo(canvas, area.takeTop(LOGO_HEIGHT));
        area.takeTop(1);
    }
    for (const std::string& line : title)
        canvas.writeProse({area.x, area.takeTop(1).y}, line, BOLD);
    area.takeTop(1);

    const int forRemarks = remarks.empty() ? 1 : static_cast<int>(remarks.size()) + 2;
    if (!menu.sections.empty()) {
        const int forList =
            count == 0 ? 0 : std::min(count, std::max(FEW_ROWS, area.height / 2)) + 1;
        const int room = std::max(area.height - forList - forRemarks, 2);
        area.takeTop(drawSections(frame, {area.x, area.y, width, room}, menu.sections, state.page) +
                     1);
    }
    const int shown =
        std::min(count, std::max(std::min(FEW_ROWS, area.height - 1), area.height - forRemarks));
    drawList(canvas, area.takeTop(shown), rows, chosen);
    if (count > 0) area.takeTop(1);
    for (const Run& line : remarks) {
        if (area.height > 0) canvas.writeProse({area.x, area.takeTop(1).y}, line.text, line.style);
    }
}

}  // namespace connect4::screen
