// The side panel. Its parts come in order of importance, and the last give way in a low window.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "player/support/sides.hpp"
#include "textui/view/screen/disc_art.hpp"
#include "textui/view/screen/layout.hpp"

namespace connect4::screen {
namespace {

struct JudgementLook {
    std::string_view sign;
    Style style;
};

const JudgementLook& lookOf(Judgement judgement) {
    static constexpr auto LOOKS = std::to_array<JudgementLook>({
        {"", {Ink::BLACK, Ink::GREEN}},
        {"", {Ink::BLACK, Ink::GREEN}},
        {"?!", {Ink::BLACK, Ink::HOLE}},
        {"?", {Ink::BLACK, Ink::GOLD}},
        {"??", {Ink::WHITE, Ink::RED, true}},
    });
    return LOOKS.at(static_cast<std::size_t>(judgement));
}

class Panel {
public:
    Panel(Canvas& canvas, Rect area, const ScreenState& state, const Scene& scene)
        : canvas_(canvas),
          area_(area),
          state_(state),
          scene_(scene),
          y_(area.y),
          roomy_(area.height >= 14) {}

    void draw() {
        if (roomy_ && !scene_.players[0].empty()) {
            drawPlayer(Side::RED);
            drawPlayer(Side::BLACK);
        }
        if (roomy_ && !scene_.review) paragraph(scene_.score, MUTED);
        skipLine();
        scene_.judgement ? drawVerdict(*scene_.judgement) : paragraph(scene_.status, BOLD);
        paragraph(state_.work.empty() ? scene_.news : state_.work, {});
        if (!state_.notes.empty()) skipLine();
        for (const std::string& note : state_.notes) paragraph(note, {});
        if (!scene_.marked.words.empty()) skipLine();
        paragraph(scene_.marked.words, {});
        drawMoves();
    }

private:
    int linesLeft() const { return area_.y + area_.height - y_; }
    void skipLine() { y_ += roomy_ && y_ > area_.y ? 1 : 0; }

    void paragraph(const std::string& text, Style style) {
        for (const std::string& line : wrap(text, area_.width)) {
            if (linesLeft() > 0) canvas_.write({area_.x, y_++}, line, style);
        }
    }

    void drawVerdict(Judgement judgement) {
        const Style style = lookOf(judgement).style;
        for (const std::string& line : wrap(scene_.status, area_.width - 2)) {
            canvas_.fill({area_.x, y_, area_.width, 1}, {' ', style});
            canvas_.write({area_.x + 1, y_++}, line, style);
        }
    }

    void drawPlayer(Side side) {
        const bool toMove = scene_.board.sideToMove() == side && !scene_.board.isOver();
        canvas_.write({area_.x, y_}, ' ' + nameOf(side).substr(0, 1) + ' ', chipStyle(side));
        std::vector<std::string> lines = wrap(scene_.players.at(indexOf(side)), area_.width - 6);
        // However long the names are, half of the panel stays for the game.
        if (std::ssize(lines) > area_.height / 4) {
            lines.resize(area_.height / 4);
            lines.back() = "...";
        }
        if (toMove && !lines.empty()) lines.back() += " <";
        for (const std::string& line : lines)
            canvas_.write({area_.x + 4, y_++}, line, {.bold = toMove});
    }

    /// The lines around the current move. Move N is the Nth disc.
    void drawMoves() {
        std::vector<int> moves = scene_.board.moves();
        const auto played = static_cast<int>(moves.size());
        moves.insert(moves.end(), scene_.undone.begin(), scene_.undone.end());
        if (moves.empty() || !scene_.loose.empty()) return;
        if (linesLeft() > 3) skipLine();
        if (linesLeft() > 3) paragraph("Moves", MUTED);
        const int lines = linesLeft();
        if (lines < 1) return;

        const auto total = static_cast<int>(moves.size());
        const int unlisted = scene_.board.discCount() - played;
        const int digits = unlisted + total > 99 ? 3 : 2;
        const int width = digits + (scene_.review ? 6 : 4);
        const int perLine = std::max(1, area_.width / width / 2) * 2;
        const int current = scene_.review ? played : played - 1;
        const int lastTop = std::max(0, (total + perLine - 1) / perLine - lines);
        const int first = std::clamp(current / perLine - lines / 2, 0, lastTop) * perLine;
        const int count = std::min(total - first, lines * perLine);
        for (int i = first; i < first + count; ++i) {
            Point at{area_.x + width * (i % perLine), y_ + (i - first) / perLine};
            const bool isHere = i == current && !scene_.undone.empty();
            at.x += canvas_.write(at, fmt::format("{:{}}. ", unlisted + i + 1, digits),
                                  isHere ? Style{.bold = true, .reverse = true} : MUTED);
            drawMove(at, moves[i], i, played);
        }
        y_ += (count + perLine - 1) / perLine;
    }

    /// Outside a review, the moves that lie ahead are greyed.
    void drawMove(Point at, int column, int index, int played) {
        const bool isReds = ((index + played) % 2 == 0) == (scene_.board.sideToMove() == Side::RED);
        const Style own{isReds ? Ink::RED : Ink::DEFAULT, Ink::DEFAULT, true};
        canvas_.write(at, scene_.notation.column(column),
                      index < played || scene_.review ? own : MUTED);
        if (!scene_.review || scene_.review->moves.at(index).given) return;
        const JudgementLook& look = lookOf(scene_.review->moves.at(index).judgement);
        canvas_.write({at.x + 1, at.y}, look.sign, look.style);
    }

    Canvas& canvas_;
    Rect area_;
    const ScreenState& state_;
    const Scene& scene_;
    int y_;
    bool roomy_;
};

}  // namespace

void drawPanel(Canvas& canvas, Rect area, const ScreenState& state, const Scene& scene) {
    Panel(canvas, area, state, scene).draw();
}

}  // namespace connect4::screen
