// The side panel. Its parts come in order of importance, and the last give way in a low window.

#include "player/support/sides.hpp"
#include "textui/view/screen/disc_art.hpp"
#include "textui/view/screen/keys.hpp"
#include "textui/view/screen/layout.hpp"

namespace connect4::screen {
namespace {

constexpr int KEY_WIDTH = 13;
constexpr int MOST_LINES_OF_MOVES = 4;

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
        if (roomy_) paragraph(scene_.score, MUTED);
        if (!scene_.review) skipLine();
        paragraph(scene_.status, BOLD);
        paragraph(state_.work.empty() ? scene_.news : state_.work, {});
        if (!state_.notes.empty() && !scene_.review) skipLine();
        for (const std::string& note : state_.notes) paragraph(note, {});

        const std::vector<std::pair<char, std::string>> keys = keyList();
        const int perLine = std::max(1, area_.width / KEY_WIDTH);
        const int keyLines = (static_cast<int>(keys.size()) + perLine - 1) / perLine;
        const bool keysFit = linesLeft() >= keyLines;
        if (!scene_.review) {
            drawMoves(std::min(MOST_LINES_OF_MOVES, linesLeft() - (keysFit ? keyLines : 1) - 3));
        }
        // The keys keep their place while the text above them comes and goes.
        y_ = std::max(y_, area_.y + std::min(area_.height, 21) - (keysFit ? keyLines : 1));
        drawKeys(keysFit ? keys : std::vector{keys.back()}, perLine);
    }

private:
    int linesLeft() const { return area_.y + area_.height - y_; }
    void skipLine() { y_ += roomy_ ? 1 : 0; }

    void paragraph(const std::string& text, Style style) {
        for (const std::string& line : wrap(text, area_.width)) {
            if (linesLeft() > 0) canvas_.write({area_.x, y_++}, line, style);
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

    /// The lines around the current move, with the moves that lie ahead of it greyed.
    void drawMoves(int lines) {
        std::vector<int> moves = scene_.board.moves();
        const auto played = static_cast<int>(moves.size());
        moves.insert(moves.end(), scene_.undone.begin(), scene_.undone.end());
        if (lines < 1 || moves.empty()) return;
        skipLine();
        paragraph("Moves", MUTED);
        const int perLine = area_.width / 4 * 2;
        const int first = std::max(0, std::max(0, played - 1) / perLine - lines + 1) * perLine;
        const int count = std::min(static_cast<int>(moves.size()) - first, lines * perLine);
        for (int i = 0; i < count; ++i) {
            const Ink ink = (first + i) % 2 == 0 ? Ink::RED : Ink::DEFAULT;
            const Style style = first + i < played ? Style{ink, Ink::DEFAULT, true} : MUTED;
            const Point at{area_.x + 2 * (i % perLine), y_ + i / perLine};
            canvas_.write(at, scene_.notation.column(moves[first + i]), style);
            if (first + i + 1 == played && !scene_.undone.empty()) {
                canvas_.write({at.x + 1, at.y}, "|");
            }
        }
        y_ += (count + perLine - 1) / perLine;
    }

    std::vector<std::pair<char, std::string>> keyList() const {
        std::vector<std::pair<char, std::string>> keys;
        if (!state_.work.empty()) keys.emplace_back(MOVE_NOW_KEY, "now");
        for (const Command command : scene_.commands) {
            if (command == Command::DROP || command == Command::PASTE) continue;
            keys.emplace_back(keyFor(command, scene_),
                              command == Command::AGAIN ? "rematch" : nameOf(command).word);
        }
        keys.emplace_back(HELP_KEY, "help");
        return keys;
    }

    void drawKeys(const std::vector<std::pair<char, std::string>>& keys, int perLine) {
        for (int i = 0; i < std::ssize(keys) && linesLeft() > 0; ++i) {
            const auto& [key, label] = keys[i];
            const Point at{area_.x + i % perLine * KEY_WIDTH, y_ + i / perLine};
            const int width =
                canvas_.write(at, key == MOVE_NOW_KEY ? "Space" : std::string(1, key), BOLD);
            canvas_.write({at.x + width + 1, at.y}, label, MUTED);
            canvas_.bind({at.x, at.y, KEY_WIDTH, 1}, key);
        }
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
