// A menu under the logo. The logo, and then the gaps between groups, give way in a low window, and
// a list that is still too long scrolls.

#include <fmt/format.h>

#include <algorithm>

#include "textui/terminal/screen/disc_art.hpp"
#include "textui/terminal/screen/keys.hpp"
#include "textui/terminal/screen/layout.hpp"
#include "textui/terminal/screen/section_layout.hpp"

namespace connect4::screen {
namespace {

constexpr int WIDEST_MENU = 78;
constexpr int WIDEST_PAGE = 136;
constexpr int NARROWEST_MENU = 50;
constexpr int LEAST_WIDTH = 26;
constexpr int LEAST_ROWS = 3;
/// The title, the keys, and a gap beside each.
constexpr int MENU_MARGINS = 4;
/// With the logo. A menu keeps its place whatever the number of items.
constexpr int USUAL_HEIGHT = 20;
/// Of "> 1  " and the gap before the detail.
constexpr int ITEM_MARGINS = 8;

struct MenuRow {
    /// Nothing in the gap between two groups.
    std::optional<int> item{};
    std::string heading{};
};

std::vector<MenuRow> rowsOf(const Menu& menu, bool withGaps) {
    std::vector<MenuRow> rows;
    if (menu.groups.empty()) {
        for (const int item : listedOrder(menu)) rows.push_back({item});
    }
    for (const Menu::Group& group : menu.groups) {
        if (withGaps && !rows.empty()) rows.emplace_back();
        for (const int item : group.items) {
            rows.push_back({item, item == group.items.front() ? group.heading : ""});
        }
    }
    return rows;
}

void drawLogo(Canvas& canvas, Rect area, Size square, Look look) {
    const std::string name = "C O N N E C T   F O U R";
    const Style style{Ink::WHITE, Ink::BOARD, true};
    canvas.fill(area, {' ', style});
    const int discs = NUM_TO_CONNECT * square.width + 3;
    const bool hasDiscs = discs + widthOf(name) < area.width;
    const int left = area.x + (area.width - widthOf(name) - (hasDiscs ? discs : 0)) / 2;
    const DiscArt art(square, look);
    for (int i = 0; hasDiscs && i < NUM_TO_CONNECT; ++i) {
        art.draw(canvas, {left + i * square.width, area.y + 1},
                 i % 2 == 0 ? Side::RED : Side::BLACK, Mark::NONE);
    }
    canvas.write({left + (hasDiscs ? discs : 0), area.y + 1 + middleLineOf(square)}, name, style);
}

class MenuPainter {
public:
    MenuPainter(Canvas& canvas, const Menu& menu, int cursor)
        : canvas_(canvas), menu_(menu), cursor_(cursor) {
        int details = 0;
        for (const Menu::Item& item : menu.items) {
            labelWidth_ = std::max(labelWidth_, widthOf(item.label));
            details = std::max(details, widthOf(item.detail));
        }
        for (const Menu::Group& group : menu.groups)
            gutter_ = std::max(gutter_, widthOf(group.heading) + 1);
        const int wanted =
            std::max(gutter_ + labelWidth_ + ITEM_MARGINS + details + 1, widthOf(menu.title));
        width_ = std::min(canvas.size().width, std::clamp(wanted, NARROWEST_MENU, WIDEST_MENU));
        if (!menu.sections.empty()) width_ = std::min(canvas.size().width - 2, WIDEST_PAGE);
        if (gutter_ + labelWidth_ + ITEM_MARGINS > width_) gutter_ = 0;
    }

    int width() const { return width_; }
    int left() const { return (canvas_.size().width - width_) / 2; }

    /// The chosen item's detail, if its row has no room for all of it.
    std::string cutOffDetail() const {
        if (cursor_ >= std::ssize(menu_.items)) return "";
        const std::string& detail = menu_.items[cursor_].detail;
        return widthOf(detail) > roomForDetail() ? detail : "";
    }

    void drawRows(const std::vector<MenuRow>& rows, int top, int shown) {
        const auto chosen =
            static_cast<int>(std::ranges::find(rows, cursor_, &MenuRow::item) - rows.begin());
        const auto count = static_cast<int>(rows.size());
        const int first = std::clamp(chosen - shown / 2, 0, count - shown);
        for (int i = 0; i < shown; ++i) {
            const MenuRow& row = rows[first + i];
            if (gutter_ > 0) canvas_.write({left(), top + i}, row.heading, MUTED);
            if (row.item) drawItem({left() + gutter_, top + i, width_ - gutter_, 1}, *row.item);
        }
        if (first > 0) canvas_.write({left() + gutter_ + 5, top - 1}, "...", MUTED);
        if (first + shown < count) canvas_.write({left() + gutter_ + 5, top + shown}, "...", MUTED);
    }

private:
    int roomForDetail() const { return width_ - gutter_ - labelWidth_ - ITEM_MARGINS; }

    void drawItem(Rect row, int index) {
        const Menu::Item& item = menu_.items.at(index);
        const bool chosen = index == cursor_;
        const Style style = chosen ? Style{Ink::WHITE, Ink::BOARD, true} : Style{};
        const char32_t key = keyOfItem(menu_, index);
        canvas_.fill(row, {' ', style});
        canvas_.write({row.x, row.y}, fmt::format("{}    {}", chosen ? '>' : ' ', item.label),
                      style);
        canvas_.write(
            {row.x + 2, row.y},
            item.command ? std::string(1, static_cast<char>(key)) : std::to_string(index + 1),
            chosen ? style : BOLD);
        std::string detail = item.detail;
        if (widthOf(detail) > roomForDetail()) {
            detail = roomForDetail() > 8 ? wrap(detail, roomForDetail() - 3).front() + "..." : "";
        }
        canvas_.write({row.x + labelWidth_ + ITEM_MARGINS, row.y}, detail,
                      chosen ? Style{Ink::WHITE, Ink::BOARD} : MUTED);
        canvas_.bind(row, key);
    }

    Canvas& canvas_;
    const Menu& menu_;
    int cursor_;
    int labelWidth_ = 0;
    /// Where the headings stand.
    int gutter_ = 0;
    int width_ = 0;
};

}  // namespace

bool drawMenu(Canvas& canvas, const ScreenState& state, Look look) {
    const Size size = canvas.size();
    const Menu menu = state.menu.value_or(Menu{state.work, {}});
    MenuPainter painter(canvas, menu, state.cursor);
    const std::vector<std::string> title = wrap(menu.title, painter.width());
    const std::vector<std::string> detail = wrap(painter.cutOffDetail(), painter.width());
    std::string allNotes;
    for (const std::string& note : state.notes) allNotes += note + '\n';
    const std::vector<std::string> notes = wrap(allNotes, painter.width());

    const int forTitle = std::max(1, static_cast<int>(title.size()));
    const int room = size.height - MENU_MARGINS - (forTitle - 1) - static_cast<int>(notes.size());
    const int forDetail = static_cast<int>(detail.size());
    const std::vector<MenuRow> rows =
        rowsOf(menu, std::ssize(rowsOf(menu, true)) + forDetail <= room);
    const auto count = static_cast<int>(rows.size());
    const int shown = std::min(count, std::max(LEAST_ROWS, room - forDetail));
    if (size.width < LEAST_WIDTH || size.height < forTitle + 1 + shown) return false;

    const Size square = size.height >= 30 ? Size{7, 3} : Size{5, 2};
    const int logoHeight = square.height + 1;
    const int spare = room - count;
    int y = std::clamp((size.height - USUAL_HEIGHT - logoHeight - 2) / 2, 0,
                       std::max(0, spare - logoHeight - 1));
    if (!menu.sections.empty()) {
        y /= 4;
    } else if (spare - forDetail >= logoHeight) {
        drawLogo(canvas, {painter.left(), y, painter.width(), logoHeight}, square, look);
        y += std::min(logoHeight + 1, spare - forDetail);
    }
    const auto write = [&](const std::vector<std::string>& lines, Style style) {
        for (const std::string& line : lines) canvas.write({painter.left(), y++}, line, style);
    };
    write(title, BOLD);
    if (!menu.sections.empty()) {
        const Rect page{painter.left(), y, painter.width(), spare - forDetail - (y - forTitle)};
        y += drawSections(canvas, page, menu.sections, look);
    }
    painter.drawRows(rows, y + 1, shown);
    y += shown + 2;
    write(detail, MUTED);
    write(notes, {});
    if (state.menu) {
        std::vector<KeyHint> hints{{"Enter", "choose", ENTER}, {"q", "quit", 'q'}};
        // Only the main menu has groups, and nothing lies behind it.
        if (menu.groups.empty()) hints.insert(hints.begin() + 1, {"Esc", "back", ESCAPE});
        drawKeys(canvas, {painter.left(), y}, hints);
    }
    return true;
}

}  // namespace connect4::screen
