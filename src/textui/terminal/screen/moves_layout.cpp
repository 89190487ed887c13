// The numbered moves around the current one. Move N is the Nth disc.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "textui/phrases.hpp"
#include "textui/terminal/screen/layout.hpp"

namespace connect4::screen {
namespace {

/// That of the game on the board, once it has been reviewed.
const Review* judgementsOf(const Scene& scene) {
    if (scene.review) return scene.review.get();
    return scene.ending ? scene.ending->review.get() : nullptr;
}

class MoveList {
public:
    explicit MoveList(const Scene& scene)
        : scene_(scene),
          review_(judgementsOf(scene)),
          moves_(scene.board.moves()),
          played_(static_cast<int>(moves_.size())),
          unlisted_(scene.board.discCount() - played_) {
        moves_.insert(moves_.end(), scene.undone.begin(), scene.undone.end());
        if (!scene.loose.empty()) moves_.clear();
    }

    int count() const { return static_cast<int>(moves_.size()); }
    int digits() const { return unlisted_ + count() > 99 ? 3 : 2; }
    /// Between entries. In a review the room for a sign adds to it.
    int gap() const { return review_ != nullptr ? 1 : 2; }
    int entryWidth() const { return digits() + (review_ != nullptr ? 5 : 3) + gap(); }

    /// Always pairs, so that each side keeps to its own columns.
    int mostPerLine(int width) const { return std::max(1, (width + gap()) / entryWidth() / 2) * 2; }
    int linesFor(int perLine) const { return (count() + perLine - 1) / perLine; }

    /// `width` is that of an entry. A wide one names its judgement.
    void draw(Canvas& canvas, Rect area, int perLine, int width) const {
        const int current = scene_.review ? played_ : played_ - 1;
        const int lastTop = std::max(0, linesFor(perLine) - area.height);
        const int first = std::clamp(current / perLine - area.height / 2, 0, lastTop) * perLine;
        for (int i = first; i < std::min(count(), first + area.height * perLine); ++i) {
            Point at{area.x + width * (i % perLine), area.y + (i - first) / perLine};
            const bool isHere = i == current && !scene_.undone.empty();
            at.x += canvas.write(at, fmt::format("{:{}}. ", unlisted_ + i + 1, digits()),
                                 isHere ? Style{.bold = true, .reverse = true} : MUTED);
            drawMove(canvas, at, i, width >= MOVES_WIDTH);
        }
    }

private:
    /// Outside a review, the moves that lie ahead are greyed.
    void drawMove(Canvas& canvas, Point at, int index, bool inWords) const {
        const bool isReds =
            ((index + played_) % 2 == 0) == (scene_.board.sideToMove() == Side::RED);
        const Style own{isReds ? Ink::RED : Ink::DEFAULT, Ink::DEFAULT, true};
        canvas.write(at, scene_.notation.column(moves_[index]),
                     index < played_ || scene_.review ? own : MUTED);
        if (review_ == nullptr || index >= std::ssize(review_->moves)) return;
        const ReviewedMove& move = review_->moves[index];
        if (move.given) return;
        static constexpr std::array SIGNS{"", "", "?!", "?", "??"};
        canvas.write({at.x + 1, at.y}, SIGNS.at(static_cast<std::size_t>(move.judgement)),
                     styleOf(move.judgement));
        if (!inWords) return;
        canvas.write({at.x + 4, at.y}, (move.isEstimate() ? "~" : "") + nameOf(move.judgement),
                     move.judgement > Judgement::GOOD ? Style{} : MUTED);
    }

    const Scene& scene_;
    const Review* review_;
    std::vector<int> moves_;
    int played_;
    int unlisted_;
};

}  // namespace

Style styleOf(Judgement judgement) {
    static constexpr auto STYLES = std::to_array<Style>({{Ink::BLACK, Ink::GREEN},
                                                         {Ink::BLACK, Ink::GREEN},
                                                         {Ink::BLACK, Ink::HOLE},
                                                         {Ink::BLACK, Ink::GOLD},
                                                         {Ink::WHITE, Ink::RED, true}});
    return STYLES.at(static_cast<std::size_t>(judgement));
}

int linesOfMoves(const Scene& scene, int width) {
    const MoveList list(scene);
    return list.linesFor(list.mostPerLine(width));
}

void drawMoves(Canvas& canvas, Rect area, const Scene& scene) {
    const MoveList list(scene);
    list.draw(canvas, area, list.mostPerLine(area.width), list.entryWidth());
}

void drawMoveColumn(Canvas& canvas, Rect area, const Scene& scene, Look look) {
    const MoveList list(scene);
    drawHeading(canvas, area, "Moves", look);
    const Rect below{area.x, area.y + 1, area.width, area.height - 1};
    const int perLine = judgementsOf(scene) != nullptr && list.count() <= below.height ? 1 : 2;
    list.draw(canvas, below, perLine, area.width / perLine);
}

}  // namespace connect4::screen
