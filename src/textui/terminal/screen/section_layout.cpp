#include "textui/terminal/screen/section_layout.hpp"

#include <algorithm>
#include <span>
#include <string>

#include "textui/text.hpp"

namespace connect4::screen {
namespace {

constexpr int LEFT_SECTION_WIDTH = 35;
constexpr int RIGHT_SECTION_WIDTH = BarChart::AXIS_WIDTH + BarChart::MAX_BARS;
constexpr int GUTTER = 3;

struct SectionRow {
    std::string text{};
    Style style{};
    bool isOfChart = false;
};

/// A chart of no height is left out.
std::vector<SectionRow> rowsOfSections(std::span<const Section> sections, int width,
                                       int chartHeight, Look look) {
    constexpr int WIDEST_BAR = 4;
    std::vector<SectionRow> rows;
    const auto add = [&](const std::string& text, Style style) {
        // wrap() would close up the columns of a table.
        for (const std::string& line :
             widthOf(text) > width ? wrap(text, width) : std::vector{text})
            rows.push_back({line, style});
    };
    for (const Section& section : sections) {
        if (!rows.empty()) rows.emplace_back();
        add(section.heading, BOLD);
        for (const std::string& line : section.lines) add(line, {});
        const auto bars = static_cast<int>(section.chart.bars.size());
        if (bars == 0 || chartHeight == 0 || BarChart::AXIS_WIDTH + bars > width) continue;
        const int barWidth = std::min((width - BarChart::AXIS_WIDTH) / bars, WIDEST_BAR);
        for (const std::string& row : section.chart.rows(chartHeight, barWidth, look.unicode)) {
            rows.push_back({row, {Ink::GREEN}, true});
        }
        rows.back().style = MUTED;
    }
    return rows;
}

/// Canvas::write() takes no block characters.
void drawRowOfChart(Canvas& canvas, Point start, const SectionRow& row) {
    std::string_view rest = row.text;
    for (int x = 0; !rest.empty(); ++x) {
        canvas.put({start.x + x, start.y},
                   {takeCharacter(rest), x < BarChart::AXIS_WIDTH ? MUTED : row.style});
    }
}

int drawStacked(Canvas& canvas, Rect area, std::span<const Section> sections, Look look) {
    std::vector<SectionRow> rows;
    // Heights whose rows end on round percentages.
    for (const int chartHeight : {20, 10, 5, 4, 2, 0}) {
        rows = rowsOfSections(sections, area.width, chartHeight, look);
        if (std::ssize(rows) <= area.height) break;
    }
    if (std::ssize(rows) > area.height) {
        rows.resize(static_cast<std::size_t>(std::max(area.height, 0)));
        if (!rows.empty()) rows.back() = {"(a larger window shows more)", MUTED};
    }
    int y = area.y;
    for (const SectionRow& row : rows) {
        if (row.isOfChart) {
            drawRowOfChart(canvas, {area.x, y}, row);
        } else {
            canvas.write({area.x, y}, row.text, row.style);
        }
        ++y;
    }
    return y - area.y;
}

}  // namespace

int drawSections(Canvas& canvas, Rect area, const std::vector<Section>& sections, Look look) {
    const std::span all(sections);
    if (all.size() < 3 || area.width < LEFT_SECTION_WIDTH + GUTTER + RIGHT_SECTION_WIDTH) {
        return drawStacked(canvas, area, all, look);
    }
    const int top = drawStacked(canvas, area, all.first(1), look) + 1;
    const Rect left{area.x, area.y + top, LEFT_SECTION_WIDTH, area.height - top};
    const Rect right{left.x + left.width + GUTTER, left.y, area.width - left.width - GUTTER,
                     left.height};
    return top + std::max(drawStacked(canvas, left, all.subspan(1, 1), look),
                          drawStacked(canvas, right, all.subspan(2), look));
}

}  // namespace connect4::screen
