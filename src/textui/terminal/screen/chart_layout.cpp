// Who was winning after each move of a reviewed game.

#include <algorithm>
#include <array>

#include "textui/phrases.hpp"
#include "textui/terminal/screen/disc_art.hpp"
#include "textui/terminal/screen/layout.hpp"

namespace connect4::screen {

void drawChart(Canvas& canvas, Rect area, const Review& review, int currentMove, Look look) {
    constexpr int LABEL_WIDTH = 6;
    constexpr std::array LABELS{"Red", "draw", "Black", "slips"};
    constexpr std::array INKS{Ink::RED, Ink::MUTED, Ink::DEFAULT};
    drawHeading(canvas, area, "Who was winning", look);
    const int top = area.y + 2;
    for (int row = 0; row < std::ssize(LABELS); ++row) {
        canvas.write({area.x, top + row}, LABELS.at(row), MUTED);
    }

    const auto count = static_cast<int>(review.moves.size());
    const int room = std::max(1, area.width - LABEL_WIDTH);
    const int width = std::clamp(room / std::max(1, count), 1, 3);
    const int first = std::clamp(currentMove - room / 2, 0, std::max(0, count - room));
    for (int i = first; i < std::min(count, first + room); ++i) {
        const ReviewedMove& move = review.moves[i];
        const int x = area.x + LABEL_WIDTH + (i - first) * width;
        const int row = 1 - leaderAfter(move);
        const Cell proven{look.colours > 0 ? U' ' : U'#',
                          {.ink = INKS.at(row), .reverse = look.colours > 0}};
        canvas.fill({x, top + row, width, 1},
                    move.isEstimate() ? Cell{U'~', {INKS.at(row)}} : proven);
        if (countsAsSlip(move)) {
            canvas.put(
                {x + width / 2, top + 3},
                {static_cast<char32_t>(nameOf(move.side()).front()), chipStyle(move.side())});
        }
        if (i == currentMove) {
            canvas.put({x + width / 2, top - 1}, {look.unicode ? U'▼' : U'v', BOLD});
        }
    }
}

}  // namespace connect4::screen
