#include "textui/terminal/plain/section_text.hpp"

namespace connect4 {

std::string drawSections(const std::vector<Section>& sections) {
    constexpr int CHART_ROWS = 5;
    constexpr int BAR_WIDTH = 2;
    std::string text;
    for (const Section& section : sections) {
        text += section.heading + '\n';
        for (const std::string& line : section.lines) text += line + '\n';
        if (!section.chart.bars.empty()) {
            for (const std::string& row : section.chart.rows(CHART_ROWS, BAR_WIDTH, false)) {
                text += row + '\n';
            }
        }
        text += '\n';
    }
    return text;
}

}  // namespace connect4
