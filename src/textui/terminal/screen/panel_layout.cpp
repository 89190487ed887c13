// The side panel. The words come first: the chart, the moves, the players and at last the empty
// lines give way to them, and words that still do not fit are shown a page at a time.

#include <algorithm>
#include <array>
#include <cstdint>

#include "player/support/sides.hpp"
#include "textui/terminal/screen/disc_art.hpp"
#include "textui/terminal/screen/keys.hpp"
#include "textui/terminal/screen/layout.hpp"

namespace connect4::screen {
namespace {

struct PanelLine {
    std::string text{};
    Style style{};
    /// Whether its colour runs across the panel.
    bool isBanner = false;
    /// Set on each line of a player's name.
    std::optional<Side> player{};
    bool hasChip = false;
};

enum class Density : std::uint8_t { ROOMY, NO_PLAYERS, TIGHT };

Style bannerOf(std::optional<Outcome> outcome) {
    if (outcome == Outcome::WIN) return {Ink::BLACK, Ink::GOLD, true};
    return {Ink::WHITE, Ink::BOARD, true};
}

/// To stand before a name.
std::string clockOf(const Scene& scene, Side side) {
    const std::string clock = scene.company ? scene.company->clocks.at(indexOf(side)) : "";
    return clock.empty() ? clock : clock + ' ';
}

class PanelText {
public:
    PanelText(Size room, const ScreenState& state, const Scene& scene, Density density)
        : room_(room), density_(density) {
        if (density == Density::ROOMY && !scene.players[0].empty()) {
            for (const Side side : BOTH_SIDES) addPlayer(scene, side);
        }
        if (density != Density::ROOMY && !clockOf(scene, Side::RED).empty()) {
            add(clockOf(scene, Side::RED) + "Red, " + clockOf(scene, Side::BLACK) + "Black", {});
        }
        if (density == Density::ROOMY && !scene.review) add(scene.score, MUTED);
        skipLine();
        if (scene.ending) addEnding(*scene.ending);
        if (scene.judgement) {
            addBanner(scene.status, styleOf(*scene.judgement));
        } else if (!scene.ending || !scene.ending->outcome || !scene.board.isOver()) {
            // "You lose" has said it all, unless the game was forfeited.
            add(scene.status, scene.ending ? Style{} : BOLD);
        }
        const bool isSummedUp = scene.ending && !scene.ending->summary.empty();
        const std::string& news = isSummedUp ? scene.ending->summary : scene.news;
        add(state.work.empty() ? news : state.work, {});
        if (!state.notes.empty()) skipLine();
        for (const std::string& note : state.notes) add(note, {});
        if (!scene.marked.words.empty()) skipLine();
        add(scene.marked.words, {});
    }

    std::vector<PanelLine> lines;

private:
    void skipLine() {
        if (density_ != Density::TIGHT && !lines.empty()) lines.emplace_back();
    }

    void add(const std::string& text, Style style) {
        for (const std::string& line : wrap(text, room_.width)) lines.push_back({line, style});
    }

    void addBanner(const std::string& text, Style style) {
        for (const std::string& line : wrap(text, room_.width - 2)) {
            lines.push_back({' ' + line, style, true});
        }
    }

    void addEnding(const Ending& ending) {
        const Style style = bannerOf(ending.outcome);
        const PanelLine margin{"", style, true};
        if (density_ == Density::ROOMY) lines.push_back(margin);
        for (const std::string& line : wrap(ending.headline, room_.width)) {
            lines.push_back(
                {std::string((room_.width - widthOf(line)) / 2, ' ') + line, style, true});
        }
        if (density_ == Density::ROOMY) lines.push_back(margin);
        skipLine();
    }

    void addPlayer(const Scene& scene, Side side) {
        const bool toMove =
            scene.board.sideToMove() == side && !scene.board.isOver() && !scene.gameOver;
        std::vector<std::string> name =
            wrap(clockOf(scene, side) + scene.players.at(indexOf(side)), room_.width - 6);
        // However long the names are, half of the panel stays for the game.
        if (const int most = std::max(1, room_.height / 4); std::ssize(name) > most) {
            name.resize(most);
            name.back() = "...";
        }
        if (toMove && !name.empty()) name.back() += " <";
        for (const std::string& line : name) {
            lines.push_back({line, {.bold = toMove}, false, side, &line == name.data()});
        }
    }

    Size room_;
    Density density_;
};

/// The roomiest that fits.
std::vector<PanelLine> linesOfPanel(Rect area, const ScreenState& state, const Scene& scene) {
    constexpr int LOWEST_ROOMY_PANEL = 14;
    const Size room{area.width, area.height};
    for (const Density density : {Density::ROOMY, Density::NO_PLAYERS}) {
        const PanelText text(room, state, scene, density);
        if (area.height >= LOWEST_ROOMY_PANEL && std::ssize(text.lines) <= area.height)
            return text.lines;
    }
    return PanelText(room, state, scene, Density::TIGHT).lines;
}

void drawLine(Canvas& canvas, Rect area, const PanelLine& line) {
    if (line.isBanner) canvas.fill({area.x, area.y, area.width, 1}, {' ', line.style});
    if (line.player && line.hasChip) {
        canvas.write({area.x, area.y}, ' ' + nameOf(*line.player).substr(0, 1) + ' ',
                     chipStyle(*line.player));
    }
    canvas.write({area.x + (line.player ? 4 : 0), area.y}, line.text, line.style);
}

/// Takes lines off the top of the area, and returns them.
Rect takeLines(Rect& area, int count) {
    count = std::clamp(count, 0, area.height);
    area.y += count;
    area.height -= count;
    return {area.x, area.y - count, area.width, count};
}

/// At the foot of the area, which it takes from: the latest lines that fit.
void drawTalk(Canvas& canvas, Rect& area, const std::vector<std::string>& talk, Look look) {
    constexpr int USUAL_LINES = 6;
    std::vector<std::string> lines;
    int latest = 0;
    for (const std::string& said : talk) {
        const std::vector<std::string> wrapped = wrap(said, area.width);
        lines.insert(lines.end(), wrapped.begin(), wrapped.end());
        latest = static_cast<int>(wrapped.size());
    }
    const int wanted = std::max(latest, std::min(USUAL_LINES, area.height / 2));
    const int count = std::min({static_cast<int>(lines.size()), wanted, area.height - 1});
    if (count <= 0) return;
    area.height -= count + 1;
    int y = area.y + area.height;
    drawHeading(canvas, {area.x, y++, area.width, 1}, "Chat", look);
    for (auto line = lines.end() - count; line != lines.end(); ++line)
        canvas.write({area.x, y++}, *line);
}

void drawPage(Canvas& canvas, Rect area, const std::vector<PanelLine>& lines, int page) {
    const int perPage = area.height - 1;
    const int pages = (static_cast<int>(lines.size()) + perPage - 1) / perPage;
    const int first = page % pages * perPage;
    for (int i = first; i < std::min(first + perPage, static_cast<int>(lines.size())); ++i) {
        drawLine(canvas, {area.x, area.y + i - first, area.width, 1}, lines[i]);
    }
    drawKeys(canvas, {area.x, area.y + perPage},
             {{"Tab", page % pages + 1 < pages ? "read on" : "read again", NEXT_PAGE_KEY}});
}

}  // namespace

bool panelHoldsItsWords(Rect area, const ScreenState& state, const Scene& scene) {
    return std::ssize(linesOfPanel(area, state, scene)) <= area.height;
}

void drawPanel(Canvas& canvas, Rect area, const ScreenState& state, const Scene& scene,
               bool withMoves, Look look) {
    const std::vector<PanelLine> lines = linesOfPanel(area, state, scene);
    if (std::ssize(lines) > area.height) {
        drawPage(canvas, area, lines, state.page);
        return;
    }
    for (const PanelLine& line : lines) drawLine(canvas, takeLines(area, 1), line);
    if (scene.company) drawTalk(canvas, area, scene.company->talk, look);

    constexpr int FEW_LINES = 3;
    const int moveLines = withMoves ? linesOfMoves(scene, area.width) : 0;
    const auto& review = scene.ending ? scene.ending->review : scene.review;
    // At the foot, where it stays put while the words change.
    if (review &&
        area.height > CHART_HEIGHT + (withMoves ? std::min(moveLines, FEW_LINES) + 2 : 0)) {
        area.height -= CHART_HEIGHT + 1;
        drawChart(canvas, {area.x, area.y + area.height + 1, area.width, CHART_HEIGHT}, *review,
                  static_cast<int>(scene.board.moves().size()), look);
    }
    if (moveLines == 0) return;
    if (area.height >= FEW_LINES) {
        takeLines(area, 1);
        drawHeading(canvas, takeLines(area, 1), "Moves", look);
    }
    drawMoves(canvas, area, scene);
}

}  // namespace connect4::screen
