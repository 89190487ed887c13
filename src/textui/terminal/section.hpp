#pragma once

#include <string>
#include <vector>

namespace connect4 {

/// Percentages over time, the oldest first.
struct BarChart {
    struct Bar {
        int percent = 0;
        bool estimate = false;
    };

    /// So many fit in half of an 80-column window.
    static constexpr int MAX_BARS = 30;
    static constexpr int AXIS_WIDTH = 5;

    std::vector<Bar> bars{};
    /// Under the first bar and the last.
    std::string from{};
    std::string to{};

    /// `height` rows of bars from the top down, each behind its piece of the axis, and then one of
    /// labels. A bar that is an estimate is made of `~`.
    std::vector<std::string> rows(int height, int barWidth, bool unicode) const;
};

/// A part of a page to read.
struct Section {
    std::string heading{};
    /// One that is too long for its place is wrapped.
    std::vector<std::string> lines{};
    /// Drawn under the lines, if it has bars.
    BarChart chart{};
};

}  // namespace connect4
