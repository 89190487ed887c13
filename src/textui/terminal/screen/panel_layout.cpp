// The panel beside the board. The players and the words start at the top. The chat, the moves and
// the chart stand at the foot, where they stay put, and are left out if the words need the room.

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "player/support/sides.hpp"
#include "textui/terminal/screen/layout.hpp"
#include "textui/text.hpp"

namespace connect4::screen {
namespace {

void drawHeading(Canvas& canvas, Rect line, const std::string& name) {
    canvas.fill(line, {U'─', MUTED});
    canvas.write({line.x, line.y}, name + ' ', MUTED);
}

void drawPlayer(Canvas& canvas, Rect line, const Scene& scene, Side side) {
    const auto& [name, clock] = scene.panel.players.at(indexOf(side));
    const bool toMove =
        scene.board.sideToMove() == side && !scene.board.isOver() && !scene.gameOver;
    const std::string letter = '[' + nameOf(side).substr(0, 1) + ']';
    canvas.write({line.x, line.y}, canvas.look().colours > 0 ? " ● " : letter, styleOf(side));
    const Style style{.bold = toMove};
    const int clockWidth = clock.empty() ? 0 : widthOf(clock) + 1;
    canvas.write({line.x + 4, line.y}, shortened(name, line.width - 4 - clockWidth), style);
    canvas.write({line.x + line.width - widthOf(clock), line.y}, clock, toMove ? BOLD : MUTED);
}

/// A score that needs two lines breaks after a comma, so that each name keeps its number.
Text scoreOf(const Panel& panel, int width) {
    std::string score = panel.score;
    const std::size_t comma = score.find(", ");
    if (widthOf(score) > width && comma != std::string::npos) score[comma + 1] = '\n';
    return Text{width}.add(score, MUTED);
}

/// What has happened, and then what the program has to say about it.
Text wordsOf(const ScreenState& state, const Scene& scene, int width) {
    const Panel& panel = scene.panel;
    Text text{width};
    text.add(panel.headline, styleOfTone(panel.tone));
    if (panel.status != panel.headline) text.add(panel.status, {.bold = panel.headline.empty()});
    text.add(state.work.empty() ? panel.news : state.work);
    std::vector<std::string> paragraphs = state.notes;
    paragraphs.push_back(state.advice);
    paragraphs.push_back(scene.annotation.words);
    for (const std::string& paragraph : paragraphs) {
        if (!paragraph.empty() && text.height() > 0) text.add("\n");
        text.add(paragraph);
    }
    return text;
}

/// The index of the move that the screen is about.
int currentMove(const Scene& scene) {
    return static_cast<int>(scene.board.moves().size()) - (scene.moves.focusOnNext ? 0 : 1);
}

/// The columns that were played, as strips of the board, taken from the foot of the area.
void drawMoves(Canvas& canvas, Rect& area, const Scene& scene) {
    constexpr int NUMBER_WIDTH = 4;
    constexpr int WIDE_PANEL = 45;
    constexpr std::ptrdiff_t FEW_MOVES = 3;
    const auto& [ahead, notes, focusOnNext] = scene.moves;
    std::vector<int> moves = scene.board.moves();
    const auto played = static_cast<int>(moves.size());
    // Outside a review, the moves that lie ahead may never be played, so a few are enough.
    const auto shownAhead =
        notes.empty() ? std::min(std::ssize(ahead), FEW_MOVES) : std::ssize(ahead);
    moves.insert(moves.end(), ahead.begin(), ahead.begin() + shownAhead);
    const auto count = static_cast<int>(moves.size());
    if (count == 0 || area.height < 2) return;

    const int entryWidth = notes.empty() && area.width < WIDE_PANEL ? 2 : 4;
    // An even number, so that each side keeps to its own places.
    const int perLine = std::clamp((area.width - NUMBER_WIDTH - 1) / entryWidth / 2 * 2, 2, 10);
    const int lines = (count + perLine - 1) / perLine;
    Rect place = area.takeBottom(lines + 1);
    area.takeBottom(1);
    drawHeading(canvas, place.takeTop(1), "Moves");
    canvas.fill({place.x + NUMBER_WIDTH, place.y, place.width - NUMBER_WIDTH, place.height},
                {' ', ON_BOARD});
    const int current = currentMove(scene);
    const int top = std::clamp(current / perLine - place.height / 2, 0, lines - place.height);
    for (int i = top * perLine; i < std::min(count, (top + place.height) * perLine); ++i) {
        const int y = place.y + i / perLine - top;
        // Move N is the Nth disc, even where the first discs were set up and not played.
        const int number = scene.board.discCount() - played + i + 1;
        if (i % perLine == 0) canvas.write({place.x, y}, fmt::format("{:2}.", number), MUTED);
        const Side toMove = scene.board.sideToMove();
        Style style = styleOf((i + played) % 2 == 0 ? toMove : opponentOf(toMove));
        const Point at{place.x + NUMBER_WIDTH + 1 + i % perLine * entryWidth, y};
        if (i >= played && notes.empty()) {
            style = {colours::EMPTY_SQUARE, colours::BOARD};
            if (i == played) canvas.write({at.x - 1, y}, "(", style);
            if (i == count - 1) canvas.write({at.x + 1, y}, ")", style);
        }
        if (i == current && !ahead.empty()) {
            style.background = colours::HIGHLIGHT;
            style.reverse = canvas.look().colours == 0;
        }
        const std::string sign = i < std::ssize(notes) ? notes[i].sign : "";
        canvas.write(at, scene.notation.column(moves[i]) + sign, style);
    }
}

/// Who was winning after each move: a bar on the line of that side, or on the line between them.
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
        const Colour background = i == current ? colours::HIGHLIGHT : colours::BOARD;
        const bool needsLine = i == current && canvas.look().colours == 0;
        canvas.fill(bar, {needsLine ? U'│' : U' ', {colours::LABEL, background}});
        const std::optional<Side> leader = notes[i].leader;
        const int line = leader ? 2 * static_cast<int>(indexOf(*leader)) : 1;
        // Half blocks, so that Black's bar does not run into a dark terminal's background.
        const char32_t glyph = (canvas.look().unicode ? U"▄─▀" : U"#-#")[line];
        const Style style{leader ? styleOf(*leader).foreground : colours::LABEL, background};
        canvas.fill(bar.line(line), {notes[i].isEstimate ? U'~' : glyph, style});
    }
}

/// The latest lines that fit, taken from the foot of the area.
void drawMessages(Canvas& canvas, Rect& area, const std::vector<std::string>& messages) {
    constexpr int USUAL_LINES = 6;
    Text text{area.width};
    int startOfLatest = 0;
    for (const std::string& message : messages) {
        startOfLatest = text.height();
        text.add(message);
    }
    const int wanted = std::max(text.height() - startOfLatest, USUAL_LINES);
    const int count = std::min({text.height(), wanted, area.height - 1});
    if (count <= 0) return;
    Rect place = area.takeBottom(count + 1);
    area.takeBottom(1);
    drawHeading(canvas, place.takeTop(1), "Chat");
    canvas.writeText(place, text, text.height() - count);
}

}  // namespace

void drawPanel(Frame& frame, Rect area, const ScreenState& state, const Scene& scene) {
    constexpr int LOWEST_ROOMY_PANEL = 12;
    constexpr int CHART_HEIGHT = 4;
    Canvas& canvas = frame.canvas;
    const Panel& panel = scene.panel;
    const int top = area.y;
    const bool isRoomy = area.height >= LOWEST_ROOMY_PANEL;
    if (!panel.players[0].name.empty()) {
        for (const Side side : BOTH_SIDES) drawPlayer(canvas, area.takeTop(1), scene, side);
    }
    if (isRoomy) canvas.writeText(area, scoreOf(panel, area.width));
    if (isRoomy && area.y > top) area.takeTop(1);
    drawPaged(frame, area, wordsOf(state, scene, area.width), state.page);
    if (isRoomy) area.takeTop(1);

    const Text legend =
        Text{area.width}.add("W3 wins in 3, L3 loses in 3, D draws, 62% is an estimate", MUTED);
    if (scene.analyser && area.height >= legend.height()) {
        Rect foot = area.takeBottom(legend.height());
        canvas.writeText(foot, legend);
    }
    drawMessages(canvas, area, panel.messages);
    if (!scene.looseDiscs.empty() || scene.offers(actions::PICK_SQUARE)) return;
    drawMoves(canvas, area, scene);
    if (!scene.moves.notes.empty() && area.height >= CHART_HEIGHT) {
        drawChart(canvas, area.takeBottom(CHART_HEIGHT), scene.moves.notes, currentMove(scene));
    }
}

}  // namespace connect4::screen
