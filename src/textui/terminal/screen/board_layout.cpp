// The board. From the top: a line for the analysis, one for the cursor, the squares, and the names
// of the columns.

#include <algorithm>
#include <array>
#include <string>

#include "player/search/verdicts.hpp"
#include "textui/terminal/screen/layout.hpp"
#include "textui/text.hpp"

namespace connect4::screen {
namespace {

/// With the gap before the next square. A disc of two lines leaves its own gap.
int squareWidth(int height) {
    return discWidth(height) + (height == 2 ? 0 : 1);
}

/// With a margin of two columns on each side.
int widthOfBoard(int columns, int squareHeight) {
    return (columns - 1) * squareWidth(squareHeight) + discWidth(squareHeight) + 4;
}

/// "W12", "L3", "D" or "62%": short enough to stand over a column.
std::string abbreviateVerdict(const Board& board, const Verdict& verdict) {
    if (!verdict.score) return fmt::format("{}%", chanceOfPoints(verdict.estimate));
    if (*verdict.score == 0) return "D";
    return fmt::format("{}{}", *verdict.score > 0 ? 'W' : 'L',
                       movesToWin(*verdict.score, board.emptySquares()));
}

/// What one square shows.
struct SquareLook {
    std::optional<Side> disc{};
    /// From 1 if the disc is a move to come, in their order if that is shown.
    int ghost = 0;
    std::vector<Side> threats{};
    bool isLastMove = false;
    bool isWinning = false;
    bool isRinged = false;
    bool hasCursor = false;
};

class BoardPainter {
public:
    BoardPainter(Canvas& canvas, Point corner, int squareHeight, const ScreenState& state,
                 const Scene& scene)
        : canvas_(canvas),
          state_(state),
          scene_(scene),
          height_(squareHeight),
          area_{corner.x + ROW_NUMBERS_WIDTH, corner.y + 1, widthOfBoard(columns_, height_),
                rows_ * height_ + 2} {}

    void paint() {
        canvas_.fill(area_, {hasColour() ? U' ' : U'│', ON_BOARD});
        canvas_.fill({area_.x + 1, area_.y, area_.width - 2, area_.height}, {' ', ON_BOARD});
        for (int i = 0; i < columns_ * rows_; ++i) paintSquare({i % columns_, i / columns_});
        paintRowNumbers();
        for (int column = 0; column < columns_; ++column) paintColumn(column);
        if (scene_.moves.focusOnNext && !scene_.moves.ahead.empty()) {
            paintPointer(scene_.moves.ahead.front());
        } else if (enterDrops(scene_, state_.aim) && state_.work.empty()) {
            paintPointer(state_.aim.square.column);
        }
    }

private:
    bool hasColour() const { return canvas_.look().colours > 0; }
    /// Whether a disc has a cell in its very middle, where a mark can go.
    bool hasMiddle() const { return height_ > 1 && height_ % 2 == 1; }

    /// Without the gaps on its left and right.
    Rect areaOf(Square square) const {
        return {area_.x + 2 + square.column * pitch_,
                area_.y + 1 + (rows_ - 1 - square.row) * height_, discWidth(height_), height_};
    }

    Rect middleOf(Square square) const { return areaOf(square).line((height_ - 1) / 2); }

    /// One line of a column, counted from the top of the board.
    Rect lineOf(int column, int line) const {
        return {areaOf({column, 0}).x, area_.y + line, discWidth(height_), 1};
    }

    SquareLook lookOf(Square square) const {
        const std::vector<Square>& falling = state_.falling;
        if (!falling.empty() && square == Square{falling.front().column, state_.fallingRow}) {
            return {board_.sideAt(falling.front())};
        }
        if (std::ranges::count(falling, square) > 0) return {};

        SquareLook look{board_.sideAt(square)};
        const Annotation& marks = scene_.annotation;
        for (int i = 0; i < std::ssize(marks.ghosts) && !look.disc; ++i) {
            if (marks.ghosts[i].square == square)
                look = {marks.ghosts[i].side, showsOrder_ ? i + 1 : 1};
        }
        for (const SidedSquare& disc : scene_.looseDiscs) {
            if (disc.square == square) look = {disc.side};
        }
        for (const SidedSquare& threat : marks.threats) {
            if (threat.square == square) look.threats.push_back(threat.side);
        }
        look.isRinged = std::ranges::count(marks.rings, square) > 0;
        look.hasCursor = isEditing_ && square == state_.aim.square;
        look.isWinning = falling.empty() && std::ranges::count(winningLine_, square) > 0;
        look.isLastMove = falling.empty() && !isEditing_ && scene_.looseDiscs.empty() &&
                          board_.lastMove() == square;
        return look;
    }

    Colour backgroundOf(const SquareLook& look) const {
        if (look.hasCursor) return colours::SELECTION;
        if (look.isRinged || (look.isWinning && !hasMiddle())) return colours::HIGHLIGHT;
        return look.isLastMove && !hasMiddle() ? colours::SELECTION : colours::BOARD;
    }

    /// A coloured square reaches halfway into the gap on each side. Without colour it has brackets.
    void paintBackground(Square square, const SquareLook& look) {
        const Rect area = areaOf(square);
        const int gap = pitch_ - area.width;
        const int left = area.x - gap;
        const int right = area.x + area.width - 1 + gap;
        const Colour colour = backgroundOf(look);
        if (!hasColour() && (look.hasCursor || look.isRinged)) {
            canvas_.put({left, middleOf(square).y}, {look.hasCursor ? U'>' : U'[', BOLD});
            canvas_.put({right, middleOf(square).y}, {look.hasCursor ? U'<' : U']', BOLD});
        }
        if (!hasColour() || colour == colours::BOARD) return;
        canvas_.fill(area, {' ', {colour, colour}});
        if (gap == 0 || !canvas_.look().unicode) return;
        // Squares are painted from left to right, so the gap may already be half coloured.
        const Cell& before = canvas_.at({left, area.y});
        const Colour neighbour = before.glyph == U'▌' ? before.style.foreground : colours::BOARD;
        canvas_.fill({left, area.y, 1, height_}, {U'▌', {neighbour, colour}});
        canvas_.fill({right, area.y, 1, height_}, {U'▌', {colour, colours::BOARD}});
    }

    void paintSquare(Square square) {
        const SquareLook look = lookOf(square);
        paintBackground(square, look);
        const Colour background = backgroundOf(look);
        const std::vector<Mark>& marks = scene_.annotation.marks;
        const auto mark = std::ranges::find(marks, square, &Mark::square);
        if (look.disc && hasColour()) {
            paintDisc(square, *look.disc, look);
        } else if (look.disc) {
            paintLetteredDisc(square, *look.disc, look);
        } else if (mark != marks.end()) {
            const Rect middle = middleOf(square);
            drawMark(canvas_, {middle.x + middle.width / 2 - 1, middle.y}, *mark);
        } else if (!look.threats.empty()) {
            paintThreats(square, look.threats, background);
        } else {
            // Between two lines, a full stop on the upper one is nearest to the middle.
            canvas_.writeCentred(middleOf(square), height_ % 2 == 1 ? "·" : ".",
                                 {colours::EMPTY_SQUARE, background, true});
        }
        const Rect area = areaOf(square);
        const char32_t key = FIRST_SQUARE + square.row * columns_ + square.column;
        if (isEditing_) canvas_.bind({area.x, area.y, pitch_, height_}, key);
    }

    void paintDisc(Square square, Side side, const SquareLook& look) {
        const Rect area = areaOf(square);
        const Colour background = backgroundOf(look);
        Colour colour = styleOf(side).foreground;
        // Eight colours have no pale ones, so there a move to come is dotted.
        const bool isDotted = look.ghost > 0 && canvas_.look().colours == 8;
        if (look.ghost > 0) colour = side == Side::RED ? colours::PALE_RED : colours::PALE_BLACK;
        drawDisc(canvas_, {area.x, area.y}, height_, {colour, background}, isDotted);
        if (look.ghost > 0 && height_ > 2 && showsOrder_) {
            static constexpr std::array DOTS{"•", "• •", "•••"};
            canvas_.writeCentred(middleOf(square), DOTS.at(look.ghost - 1),
                                 {styleOf(side).foreground, isDotted ? background : colour});
        } else if (hasMiddle() && (look.isWinning || look.isLastMove)) {
            canvas_.writeCentred(middleOf(square), look.isWinning ? "★" : "•",
                                 {colours::WHITE, colour});
        }
    }

    /// Without colour Red is solid and Black is dotted, and a move to come is a small letter.
    void paintLetteredDisc(Square square, Side side, const SquareLook& look) {
        const Rect area = areaOf(square);
        std::string label = nameOf(side).substr(0, 1);
        if (look.ghost > 0) {
            label = '(' + lowerCase(label) + std::string(look.ghost - 1, '\'') + ')';
            canvas_.writeCentred(middleOf(square), label);
            return;
        }
        if (look.isWinning || look.isLastMove) {
            label = look.isWinning ? '*' + label + '*' : '(' + label + ')';
        }
        if (height_ > 2) drawDisc(canvas_, {area.x, area.y}, height_, {}, side == Side::BLACK);
        const bool isOnSolid = side == Side::RED && (canvas_.look().unicode || height_ <= 2);
        canvas_.writeCentred(middleOf(square), label, {.bold = true, .reverse = isOnSolid});
    }

    void paintThreats(Square square, const std::vector<Side>& sides, Colour background) {
        const Rect line = middleOf(square);
        const bool isShared = sides.size() > 1;
        if (!hasColour()) {
            const std::string owners = isShared ? "rb" : sides[0] == Side::RED ? "r" : "b";
            canvas_.writeCentred(line, owners + '!', BOLD);
            return;
        }
        int x = line.x + line.width / 2 - (isShared ? 1 : 0);
        for (const Side side : sides) {
            canvas_.put({x, line.y}, {'!', {styleOf(side).foreground, background, true}});
            x += 2;
        }
    }

    /// They show only where the words may use them.
    void paintRowNumbers() {
        const std::string& words = scene_.annotation.words;
        const bool namesRows = words.find(" row") != std::string::npos;
        if (!namesRows && !isEditing_ && scene_.annotation.threats.empty()) return;
        const int left = area_.x - ROW_NUMBERS_WIDTH;
        canvas_.write({left, area_.y}, "row", MUTED);
        for (int row = 0; row < rows_; ++row) {
            canvas_.write({left + 1, middleOf({0, row}).y}, std::to_string(row + 1), MUTED);
        }
    }

    void paintColumn(int column) {
        const std::string name = scene_.notation.column(column);
        canvas_.writeCentred(lineOf(column, area_.height - 1), name,
                             {colours::LABEL, colours::BOARD, true});
        canvas_.bind({lineOf(column, 0).x, area_.y - 1, pitch_, area_.height + 1}, name.front());
        if (!scene_.analyser || !board_.isLegal(column)) return;
        if (state_.analysis.empty() || !state_.analysis.at(column)) {
            canvas_.writeCentred(lineOf(column, -1), "…", MUTED);
            return;
        }
        const Verdict verdict = state_.analysis[column].value_or(Verdict{});
        const Verdict best = state_.analysis[bestColumnOf(state_.analysis)].value_or(verdict);
        const bool isLost = verdict.score && *verdict.score < 0;
        const Style style = verdict.merit() == best.merit() ? KEY_STYLE : isLost ? MUTED : Style{};
        canvas_.writeCentred(lineOf(column, -1), abbreviateVerdict(board_, verdict), style);
    }

    void paintPointer(int column) {
        canvas_.writeCentred(lineOf(column, 0), "▼", styleOf(board_.sideToMove()));
    }

    Canvas& canvas_;
    const ScreenState& state_;
    const Scene& scene_;
    const Board& board_ = scene_.board;
    int columns_ = board_.rules().columns();
    int rows_ = board_.rules().rows();
    std::vector<Square> winningLine_ = board_.winningSquares();
    bool isEditing_ = scene_.offers(actions::PICK_SQUARE);
    /// Among marks, the digits give the order of the moves to come.
    bool showsOrder_ = scene_.annotation.marks.empty() && scene_.annotation.ghosts.size() > 1 &&
                       scene_.annotation.ghosts.size() <= 3;
    /// Of a square, in lines and in columns.
    int height_;
    int pitch_ = squareWidth(height_);
    /// The part that has the board's colour.
    Rect area_;
};

}  // namespace

void drawMark(Canvas& canvas, Point corner, const Mark& mark) {
    const Colour colour = colours::MARKS.at(static_cast<std::size_t>(mark.kind));
    const std::string symbol = mark.kind == Mark::Kind::WIN ? "★" : std::string{mark.symbol};
    canvas.write(corner, ' ' + symbol + ' ', {colours::WHITE, colour, true});
}

Size sizeOfBoard(const Rules& rules, int squareHeight) {
    return {ROW_NUMBERS_WIDTH + widthOfBoard(rules.columns(), squareHeight),
            rules.rows() * squareHeight + 3};
}

void drawBoard(Canvas& canvas, Point corner, int squareHeight, const ScreenState& state,
               const Scene& scene) {
    BoardPainter(canvas, corner, squareHeight, state, scene).paint();
}

}  // namespace connect4::screen
