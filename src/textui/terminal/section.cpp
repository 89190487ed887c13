#include "textui/terminal/section.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "textui/text.hpp"

namespace connect4 {
namespace {

constexpr int EIGHTHS = 8;

/// The part of a bar that lies in one row, counted from the bottom.
char32_t pieceOfBar(const BarChart::Bar& bar, int row, int height, bool unicode) {
    const int whole = std::max(1, bar.percent * height * EIGHTHS / 100);
    const int filled = std::clamp(whole - row * EIGHTHS, 0, EIGHTHS);
    if (filled == 0) return U' ';
    if (unicode && !bar.estimate) return U'▁' + static_cast<char32_t>(filled - 1);
    if (row > 0 && filled < EIGHTHS / 2) return U' ';
    return bar.estimate ? U'~' : U'#';
}

}  // namespace

std::vector<std::string> BarChart::rows(int height, int barWidth, bool unicode) const {
    std::vector<std::string> all;
    for (int row = height - 1; row >= 0; --row) {
        const bool labelled = (height - 1 - row) % 2 == 0;
        std::string text =
            fmt::format("{:>4}{}", labelled ? fmt::format("{}%", (row + 1) * 100 / height) : "",
                        unicode ? "│" : "|");
        for (const Bar& bar : bars) {
            for (int i = 0; i < barWidth; ++i) {
                const bool isGap = i > 0 && i == barWidth - 1;
                appendCharacter(text, isGap ? U' ' : pieceOfBar(bar, row, height, unicode));
            }
        }
        text.erase(text.find_last_not_of(' ') + 1);
        all.push_back(text);
    }
    std::string labels = std::string(AXIS_WIDTH, ' ') + from;
    if (to != from) {
        const auto gap = std::ssize(bars) * barWidth - std::ssize(from) - std::ssize(to);
        labels += (gap < 4 ? " to " : std::string(static_cast<std::size_t>(gap), ' ')) + to;
    }
    all.push_back(labels);
    return all;
}

}  // namespace connect4
