// Where the board and the panel go, the boxes that lie over a screen, and what all screens share.

#include "textui/terminal/screen/layout.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "textui/text.hpp"

namespace connect4::screen {
namespace {

struct Placement {
    int squareHeight;
    Point board;
    Rect panel;
    Rect title;
    Rect footer;
};

std::optional<Placement> placeBeside(Size window, int squareHeight, Size board) {
    constexpr int WIDEST_PANEL = 46;
    constexpr int USUAL_HEIGHT = 24;
    // A large board is not worth a narrow panel.
    const int narrowest = squareHeight > 3 ? 34 : squareHeight > 1 ? 20 : 19;
    const int gap = squareHeight > 3 ? 4 : 2;
    const int width = std::min(window.width - board.width - gap, WIDEST_PANEL);
    if (width < narrowest || board.height + 2 > window.height) return std::nullopt;

    const int height = std::min(window.height, std::max(board.height + 3, USUAL_HEIGHT));
    const Point corner{(window.width - board.width - gap - width) / 2,
                       (window.height - height) / 2};
    const int left = corner.x + ROW_NUMBERS_WIDTH;
    Rect all{left, corner.y, window.width - left, height};
    const Rect title = all.takeTop(1);
    const Rect footer = all.takeBottom(1);
    if (all.height > board.height) all.takeBottom(1);
    // The board's first line is for the analysis, so the panel starts level with its second.
    const Rect panel{corner.x + board.width + gap, all.y + 1, width, all.height - 1};
    return Placement{squareHeight, {corner.x, all.y}, panel, title, footer};
}

std::optional<Placement> placeBelow(Size window, int squareHeight, Size board) {
    constexpr int LOWEST_PANEL = 5;
    Rect all{1, 0, window.width - 2, window.height};
    const Rect title = all.takeTop(1);
    const Rect footer = all.takeBottom(1);
    all.takeTop(board.height);
    if (window.width < board.width || all.height < LOWEST_PANEL) return std::nullopt;
    const int left = std::max(0, (window.width - board.width - ROW_NUMBERS_WIDTH) / 2);
    return Placement{squareHeight, {left, 1}, all, title, footer};
}

/// The largest board that fits. Only the window and the rules count, so nothing moves in play.
std::optional<Placement> placeBoard(Size window, const Rules& rules) {
    for (const auto place : {placeBeside, placeBelow}) {
        for (int height = HIGHEST_SQUARE; height > 0; --height) {
            if (auto found = place(window, height, sizeOfBoard(rules, height))) return found;
        }
    }
    return std::nullopt;
}

/// It goes in the gap above the footer if it fits there, and else takes the foot of the panel.
void drawKey(Canvas& canvas, Placement& place, const Scene& scene) {
    constexpr int MARK_WIDTH = 4;
    const Annotation& shown = scene.annotation;
    std::vector<std::pair<std::optional<Mark>, std::string>> key;
    for (const auto& [mark, meaning] : keyTo(shown.marks, scene.board))
        key.emplace_back(mark, meaning);
    if (!shown.threats.empty()) key.emplace_back(std::nullopt, "! a threat");
    if (!shown.ghosts.empty()) {
        key.emplace_back(std::nullopt, canvas.look().colours > 0 ? "pale disc: a move to come"
                                                                 : "(r) (b): a move to come");
    }
    int width = -2;
    for (const auto& [mark, meaning] : key) width += (mark ? MARK_WIDTH : 0) + widthOf(meaning) + 2;
    const Rect gap = place.footer.line(-1);
    const bool isOneLine = place.panel.y + place.panel.height <= gap.y && width <= gap.width;
    const Rect area = isOneLine ? gap : place.panel.takeBottom(static_cast<int>(key.size()));
    Point at{area.x, area.y};
    for (const auto& [mark, meaning] : key) {
        if (mark) drawMark(canvas, at, *mark);
        at.x += mark ? MARK_WIDTH : 0;
        at.x += canvas.write(at, meaning) + 2;
        if (!isOneLine) at = {area.x, at.y + 1};
    }
}

void drawScene(Frame& frame, const ScreenState& state, const Scene& scene) {
    Canvas& canvas = frame.canvas;
    std::optional<Placement> place = placeBoard(canvas.size(), scene.board.rules());
    frame.fits = place.has_value();
    if (!place) return;
    const Rect& title = place->title;
    const int name = canvas.write({title.x, title.y}, "Connect Four  ", BOLD);
    canvas.write({title.x + name, title.y}, shortened(scene.title, title.width - name), MUTED);
    drawBoard(canvas, place->board, place->squareHeight, state, scene);
    drawKey(canvas, *place, scene);
    drawPanel(frame, place->panel, state, scene);
    drawHints(canvas, place->footer, footerOf(scene, state.aim, !state.work.empty()));
}

/// Clears a framed box in the middle of the canvas, and returns its inside.
Rect drawBox(Canvas& canvas, Size inside, const std::string& title) {
    const Size window = canvas.size();
    const Rect box{std::max(0, (window.width - inside.width - 6) / 2),
                   std::max(0, (window.height - inside.height - 2) / 2), inside.width + 6,
                   inside.height + 2};
    const Style frame{colours::ACCENT};
    canvas.dim();
    canvas.fill(box, {U'─', frame});
    canvas.fill({box.x, box.y + 1, box.width, inside.height}, {U'│', frame});
    canvas.fill({box.x + 1, box.y + 1, box.width - 2, inside.height}, {});
    canvas.put({box.x, box.y}, {U'╭', frame});
    canvas.put({box.x + box.width - 1, box.y}, {U'╮', frame});
    canvas.put({box.x, box.y + box.height - 1}, {U'╰', frame});
    canvas.put({box.x + box.width - 1, box.y + box.height - 1}, {U'╯', frame});
    if (!title.empty()) canvas.write({box.x + 2, box.y}, ' ' + title + ' ', BOLD);
    return {box.x + 3, box.y + 1, inside.width, inside.height};
}

void drawAnswer(Canvas& canvas, Rect line, const Dialog& dialog) {
    std::string_view typed = dialog.typed;
    while (!typed.empty() && widthOf(typed) > line.width - 3) takeCharacter(typed);
    Point at{line.x + canvas.write({line.x, line.y}, "› ", KEY_STYLE), line.y};
    at.x += typed.empty()
                ? canvas.write(at, shortened(dialog.question.fallback, line.width - 3), MUTED)
                : canvas.write(at, typed);
    canvas.put(at, {'_', KEY_STYLE});
}

/// Returns false if part of it is out of sight, since nobody should answer what they cannot read.
bool drawDialog(Canvas& canvas, const Dialog& dialog, const std::vector<Hint>& keys) {
    const std::string& text = dialog.question.prompt;
    const int width = std::clamp(canvas.size().width - 6, 1, text.size() > 200 ? 74 : 50);
    const Text prompt = Text{width}.add(text, BOLD);
    const Text complaint = Text{width}.add(dialog.complaint, styleOfTone(Tone::BAD));
    const int answerLines = dialog.yesOrNo ? 0 : 2;
    Rect inside =
        drawBox(canvas, {width, prompt.height() + answerLines + complaint.height() + 3}, "");
    inside.takeTop(1);
    canvas.writeText(inside, prompt);
    if (!dialog.yesOrNo) drawAnswer(canvas, inside.takeTop(answerLines).line(1), dialog);
    const bool fits = inside.y <= canvas.size().height;
    canvas.writeText(inside, complaint);
    drawHints(canvas, inside.takeBottom(1), keys);
    return fits;
}

void drawPopup(Canvas& canvas, const Popup& popup) {
    constexpr int NARROWEST = 36;
    const Size window = canvas.size();
    const int width = std::min(std::max(widthOfList(popup.rows), NARROWEST), window.width - 6);
    const int height = std::min(static_cast<int>(popup.rows.size()) + 3, window.height - 2);
    Rect inside = drawBox(canvas, {width, height}, popup.title);
    drawHints(canvas, inside.takeBottom(1),
              {{"↑↓", "move", DOWN}, {"Enter", "select", ENTER}, {"Esc", "back", ESCAPE}});
    inside.takeTop(1);
    inside.takeBottom(1);
    drawList(canvas, inside, popup.rows, popup.cursor.row);
}

/// Where each column of a list begins, and where the last ends.
struct ListColumns {
    int label = 0;
    int detail = 0;
    int end = 0;
};

ListColumns columnsOf(const std::vector<Hint>& rows) {
    int names = 0;
    int labels = 0;
    int details = 0;
    for (const Hint& row : rows) {
        names = std::max(names, widthOf(row.name));
        // A label with no detail may run on into the last column.
        if (!row.detail.empty()) labels = std::max(labels, widthOf(row.label));
        details = std::max(details, widthOf(row.detail));
    }
    ListColumns columns{names + 4, names + 4 + labels + 3};
    columns.end = columns.detail + details + 1;
    for (const Hint& row : rows) {
        columns.end = std::max(columns.end, columns.label + widthOf(row.label) + 1);
    }
    return columns;
}

void drawRow(Canvas& canvas, Rect line, const Hint& row, ListColumns columns, bool chosen) {
    const Style selected{colours::BLACK, colours::BOARD, true};
    if (chosen) {
        canvas.fill(line, {' ', selected});
        canvas.put({line.x, line.y}, {U'›', selected});
    }
    canvas.write({line.x + columns.label - 2 - widthOf(row.name), line.y}, row.name,
                 chosen ? selected : KEY_STYLE);
    canvas.writeProse({line.x + columns.label, line.y},
                      shortened(row.label, line.width - columns.label),
                      chosen ? selected : Style{});
    canvas.write({line.x + columns.detail, line.y},
                 shortened(row.detail, line.width - columns.detail), chosen ? ON_BOARD : MUTED);
}

}  // namespace

void drawHints(Canvas& canvas, Rect line, std::vector<Hint> hints) {
    std::erase_if(hints, [](const Hint& hint) { return hint.label.empty(); });
    int gap = 3;
    const auto widthOfAll = [&] {
        int width = -gap;
        for (const Hint& hint : hints) width += widthOf(hint.name + ' ' + hint.label) + gap;
        return width;
    };
    if (widthOfAll() > line.width) gap = 2;
    while (hints.size() > 2 && widthOfAll() > line.width) hints.erase(hints.end() - 3);
    Point at{line.x, line.y};
    for (const Hint& hint : hints) {
        int width = canvas.write(at, hint.name, KEY_STYLE);
        width += canvas.write({at.x + width, at.y}, ' ' + hint.label);
        if (hint.key != NO_KEY) canvas.bind({at.x, at.y, width, 1}, hint.key);
        at.x += width + gap;
    }
}

int widthOfList(const std::vector<Hint>& rows) {
    return columnsOf(rows).end;
}

void drawList(Canvas& canvas, Rect area, const std::vector<Hint>& rows, int chosen) {
    const ListColumns columns = columnsOf(rows);
    const auto count = static_cast<int>(rows.size());
    const int shown = std::clamp(area.height, 0, count);
    const int first = std::clamp(chosen - shown / 2, 0, count - shown);
    char32_t key = FIRST_ROW;
    for (int i = 0; i < first + shown; ++i) {
        if (rows[i].label.empty()) continue;
        if (i >= first) {
            drawRow(canvas, area.line(i - first), rows[i], columns, i == chosen);
            canvas.bind(area.line(i - first), key);
        }
        ++key;
    }
    const auto noteHidden = [&](int line, const char* arrow, int hidden, char32_t turn) {
        if (hidden == 0) return;
        canvas.write({area.x + columns.label, area.y + line},
                     fmt::format("{} {} more", arrow, hidden), MUTED);
        canvas.bind(area.line(line), turn);
    };
    noteHidden(-1, "↑", first, PAGE_UP);
    noteHidden(shown, "↓", count - first - shown, PAGE_DOWN);
}

void drawPaged(Frame& frame, Rect& area, const Text& text, int page) {
    if (text.height() <= area.height) {
        frame.canvas.writeText(area, text);
        return;
    }
    Rect words = area.takeTop(std::max(area.height - 1, 1));
    frame.pages = (text.height() - 1) / std::max(words.height, 1) + 1;
    page = std::min(page, frame.pages - 1);
    frame.canvas.writeText(words, text, page * words.height);
    const std::string label = fmt::format(
        "read {} ({}/{})", page + 1 < frame.pages ? "on" : "again", page + 1, frame.pages);
    drawHints(frame.canvas, area.takeTop(1), {{"Tab", label, TAB}});
}

std::vector<Hint> keysOf(const ScreenState& state) {
    const Hint back{"Esc", "back", ESCAPE, state.dialog ? "go back without answering" : "go back"};
    if (state.dialog && state.dialog->yesOrNo) {
        const std::string usual = *state.dialog->yesOrNo ? "yes" : "no";
        return {
            {"y", "yes", 'y', "yes"}, {"n", "no", 'n', "no"}, {"Enter", usual, ENTER, usual}, back};
    }
    if (state.dialog) {
        return {{"Enter", "accept", ENTER, "accept what you typed, or else the grey answer"},
                {"Backspace", "", NO_KEY, "erase a character"},
                back};
    }
    if (!state.menu || !state.work.empty()) return {{"Space", "hurry", HURRY_KEY}, back};
    const Menu& menu = *state.menu;
    std::vector<Hint> keys;
    if (menu.items.size() > 1) {
        keys = {{fmt::format("1-{}", menu.items.size()), "choose", NO_KEY,
                 "choose that entry, as a click does"},
                {"↑↓", "move", DOWN, "move the highlight, as the wheel does"}};
    }
    if (!menu.items.empty() || menu.suggestion) {
        keys.push_back({"Enter", "select", ENTER, "choose the highlighted entry"});
    }
    if (!menu.isMain) keys.push_back(back);
    keys.push_back({"q", menu.isMain ? "quit" : "", 'q', "leave the program"});
    keys.push_back({"?", "help", HELP_KEY, "show these keys"});
    return keys;
}

Frame layOut(const ScreenState& state, Size size, Look look) {
    Frame frame{Canvas(size, look)};
    if (state.scene) {
        drawScene(frame, state, *state.scene);
    } else {
        drawMenu(frame, state);
    }
    if (!frame.fits || (state.dialog && !drawDialog(frame.canvas, *state.dialog, keysOf(state)))) {
        frame = {Canvas(size, look), false};
        Rect all{0, 0, size.width, size.height};
        const char* message = "The window is too small. Make it larger, or press q to quit.";
        frame.canvas.writeText(all, Text{all.width}.add(message));
    } else if (state.popup) {
        drawPopup(frame.canvas, *state.popup);
    }
    return frame;
}

}  // namespace connect4::screen
