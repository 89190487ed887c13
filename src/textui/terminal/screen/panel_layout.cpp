// The panel beside the board. The players and the words start at the top. The chat, the moves and
// the chart stand at the foot, where they stay put, and are left out if the words need the room.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "player/support/sides.hpp"
#include "textui/terminal/screen/layout.hpp"
#include "textui/text.hpp"

namespace connect4::screen {
namespace {

struct PanelLine {
    std::string text{};
    Style style{};
};

Style styleOfTone(Tone tone) {
    static constexpr std::array COLOURS{Colour::DEFAULT, Colour::GOOD, Colour::DOUBTFUL,
                                        Colour::BAD, Colour::VERY_BAD};
    return {.foreground = COLOURS.at(static_cast<std::size_t>(tone)), .bold = true};
}

void drawHeading(Canvas& canvas, Rect line, const std::string& name) {
    canvas.fill(line, {U'─', MUTED});
    canvas.write({line.x, line.y}, name + ' ', MUTED);
}

void drawPlayer(Canvas& canvas, Rect line, const Scene& scene, Side side) {
    const auto& [name, clock] = scene.panel.players.at(indexOf(side));
    const bool toMove =
        scene.board.sideToMove() == side && !scene.board.isOver() && !scene.gameOver;
    const Style style{.bold = toMove};
    const char letter = canvas.look().colours > 0 ? '\0' : nameOf(side).front();
    canvas.write({line.x, line.y}, letter == 0 ? " ● " : fmt::format("[{}]", letter),
                 styleOf(side));
    const int clockWidth = clock.empty() ? 0 : widthOf(clock) + 1;
    canvas.write({line.x + 4, line.y}, shortened(name, line.width - 4 - clockWidth), style);
    canvas.write({line.x + line.width - widthOf(clock), line.y}, clock, toMove ? BOLD : MUTED);
}

/// What has happened, and then what the program has to say about it.
std::vector<PanelLine> wordsOf(const ScreenState& state, const Scene& scene, int width) {
    std::vector<PanelLine> lines;
    const auto add = [&](const std::string& text, Style style) {
        for (const std::string& line : wrap(text, width)) lines.push_back({line, style});
    };
    const auto addParagraph = [&](const std::string& text, Style style) {
        if (!text.empty() && !lines.empty()) lines.emplace_back();
        add(text, style);
    };
    const Panel& panel = scene.panel;
    add(panel.headline, styleOfTone(panel.tone));
    if (panel.status != panel.headline) add(panel.status, {.bold = panel.headline.empty()});
    add(state.work.empty() ? panel.news : state.work, {});
    for (const std::string& note : state.notes) addParagraph(note, {});
    addParagraph(scene.annotation.words, {});
    return lines;
}

/// The columns that were played, as strips of the board. Move N is the Nth disc.
class MoveStrips {
public:
    MoveStrips(const Scene& scene, int width)
        : scene_(scene),
          notes_(scene.moves.notes),
          moves_(scene.board.moves()),
          played_(static_cast<int>(moves_.size())),
          entryWidth_(notes_.empty() && width < WIDE_PANEL ? 2 : 4),
          // An even number, so that each side keeps to its own places.
          perLine_(std::clamp((width - NUMBER_WIDTH - 1) / entryWidth_ / 2 * 2, 2, 10)) {
        moves_.insert(moves_.end(), scene.moves.ahead.begin(), scene.moves.ahead.end());
        if (!scene.looseDiscs.empty() || scene.offers(actions::PICK_SQUARE)) moves_.clear();
    }

    int lines() const { return (count() + perLine_ - 1) / perLine_; }
    int current() const { return scene_.moves.focusOnNext ? played_ : played_ - 1; }

    void draw(Canvas& canvas, Rect area) const {
        const int top = std::clamp(current() / perLine_ - area.height / 2, 0,
                                   std::max(0, lines() - area.height));
        const int unlisted = scene_.board.discCount() - played_;
        for (int line = 0; line < std::min(area.height, lines()); ++line) {
            const int first = (top + line) * perLine_;
            Point at{area.x, area.y + line};
            canvas.write(at, fmt::format("{:2}.", unlisted + first + 1), MUTED);
            at.x += NUMBER_WIDTH;
            canvas.fill({at.x, at.y, area.width - NUMBER_WIDTH, 1}, {' ', ON_BOARD});
            for (int i = first; i < std::min(count(), first + perLine_); ++i) {
                drawMove(canvas, {at.x + 1 + (i - first) * entryWidth_, at.y}, i);
            }
        }
    }

private:
    static constexpr int NUMBER_WIDTH = 4;
    static constexpr int WIDE_PANEL = 45;

    int count() const { return static_cast<int>(moves_.size()); }

    void drawMove(Canvas& canvas, Point at, int index) const {
        const Side toMove = scene_.board.sideToMove();
        Style style = styleOf((index + played_) % 2 == 0 ? toMove : opponentOf(toMove));
        // Outside a review, the moves that lie ahead may never be played.
        if (index >= played_ && notes_.empty()) style = {Colour::EMPTY_SQUARE, Colour::BOARD};
        if (index == current() && !scene_.moves.ahead.empty()) {
            style.background = Colour::HIGHLIGHT;
            style.reverse = canvas.look().colours == 0;
        }
        const std::string sign = index < std::ssize(notes_) ? notes_[index].sign : "";
        canvas.write(at, scene_.notation.column(moves_[index]) + sign, style);
    }

    const Scene& scene_;
    const std::vector<MoveList::Note>& notes_;
    std::vector<int> moves_;
    int played_;
    int entryWidth_;
    int perLine_;
};

/// A bar that rises from the middle of three lines for Red, and hangs from it for Black.
void drawBar(Canvas& canvas, Rect bar, const MoveList::Note& note, Colour background) {
    if (!note.leader) {
        canvas.fill(bar.line(1), {note.isEstimate ? U'~' : U'─', {Colour::LABEL, background}});
        return;
    }
    const Style style{styleOf(*note.leader).foreground, background};
    const bool rises = note.leader == Side::RED;
    if (note.isEstimate || !canvas.look().unicode) {
        canvas.fill(bar.line(rises ? 0 : 2), {note.isEstimate ? U'~' : U'#', style});
        return;
    }
    canvas.fill(bar.line(rises ? 0 : 1), {U'▄', style});
    // As a background the lower half meets the upper one, even where a font's blocks fall short.
    const Cell lowerHalf =
        canvas.look().colours > 0 ? Cell{U'▄', {background, style.foreground}} : Cell{U'▀'};
    canvas.fill(bar.line(rises ? 1 : 2), lowerHalf);
}

/// Who was winning after each move.
void drawChart(Canvas& canvas, Rect area, const std::vector<MoveList::Note>& notes, int current) {
    constexpr int LABEL_WIDTH = 7;
    drawHeading(canvas, area.takeTop(1), "Who was winning");
    canvas.fill(area, {' ', ON_BOARD});
    canvas.writeProse({area.x + 1, area.y}, "Red");
    canvas.write({area.x + 1, area.y + 1}, "draw", ON_BOARD);
    canvas.writeProse({area.x + 1, area.y + 2}, "Black");
    const auto count = static_cast<int>(notes.size());
    const int room = area.width - LABEL_WIDTH - 1;
    const int width = std::clamp(room / count, 1, 3);
    const int first = std::clamp(current - room / 2, 0, std::max(0, count - room));
    for (int i = first; i < std::min(count, first + room); ++i) {
        const Rect bar{area.x + LABEL_WIDTH + (i - first) * width, area.y, width, 3};
        const Colour background = i == current ? Colour::HIGHLIGHT : Colour::BOARD;
        const bool needsLine = i == current && canvas.look().colours == 0;
        canvas.fill(bar, {needsLine ? U'│' : U' ', {Colour::LABEL, background}});
        drawBar(canvas, bar, notes[i], background);
    }
}

/// The latest lines that fit, taken from the foot of the area.
void drawMessages(Canvas& canvas, Rect& area, const std::vector<std::string>& messages) {
    constexpr int USUAL_LINES = 6;
    std::vector<std::string> lines;
    int latest = 0;
    for (const std::string& message : messages) {
        const std::vector<std::string> wrapped = wrap(message, area.width);
        lines.insert(lines.end(), wrapped.begin(), wrapped.end());
        latest = static_cast<int>(wrapped.size());
    }
    const int count =
        std::min({static_cast<int>(lines.size()), std::max(latest, USUAL_LINES), area.height - 1});
    if (count <= 0) return;
    Rect place = area.takeBottom(count + 1);
    area.takeBottom(1);
    drawHeading(canvas, place.takeTop(1), "Chat");
    for (int i = 0; i < count; ++i)
        canvas.write({place.x, place.y + i}, lines[lines.size() - count + i]);
}

/// Fills the area from the bottom up, with as much as fits.
void drawFoot(Canvas& canvas, Rect area, const Scene& scene) {
    constexpr int CHART_HEIGHT = 4;
    drawMessages(canvas, area, scene.panel.messages);
    const MoveStrips moves(scene, area.width);
    if (moves.lines() == 0 || area.height < 2) return;
    Rect place = area.takeBottom(moves.lines() + 1);
    drawHeading(canvas, place.takeTop(1), "Moves");
    moves.draw(canvas, place);
    area.takeBottom(1);
    if (!scene.moves.notes.empty() && area.height >= CHART_HEIGHT) {
        drawChart(canvas, area.takeBottom(CHART_HEIGHT), scene.moves.notes, moves.current());
    }
}

}  // namespace

void drawPanel(Frame& frame, Rect area, const ScreenState& state, const Scene& scene) {
    constexpr int LOWEST_ROOMY_PANEL = 12;
    Canvas& canvas = frame.canvas;
    const Panel& panel = scene.panel;
    const int top = area.y;
    const bool isRoomy = area.height >= LOWEST_ROOMY_PANEL;
    if (!panel.players[0].name.empty()) {
        for (const Side side : BOTH_SIDES) drawPlayer(canvas, area.takeTop(1), scene, side);
    }
    if (isRoomy) {
        for (const std::string& line : wrap(panel.score, area.width)) {
            canvas.write({area.x, area.takeTop(1).y}, line, MUTED);
        }
        if (area.y > top) area.takeTop(1);
    }
    const std::vector<PanelLine> lines = wordsOf(state, scene, area.width);
    const Page page = turnToPage(frame, area, static_cast<int>(lines.size()), state.page);
    for (int i = page.first; i < page.first + page.count; ++i) {
        canvas.writeProse({area.x, area.takeTop(1).y}, lines[i].text, lines[i].style);
    }
    if (isRoomy) area.takeTop(1);
    if (frame.pages == 1) drawFoot(canvas, area, scene);
}

}  // namespace connect4::screen
