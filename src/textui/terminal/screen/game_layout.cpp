// The board as large as the window allows, with the panel beside it or, failing that, below.

#include <algorithm>
#include <array>

#include "textui/text.hpp"
#include "textui/phrases.hpp"
#include "textui/terminal/screen/disc_art.hpp"
#include "textui/terminal/screen/layout.hpp"

namespace connect4::screen {
namespace {

/// Largest first. An odd width has a middle for the letter.
constexpr auto SQUARES = std::to_array<Size>({{23, 11},
                                              {19, 9},
                                              {17, 8},
                                              {15, 7},
                                              {13, 6},
                                              {11, 5},
                                              {9, 4},
                                              {7, 3},
                                              {5, 2},
                                              {4, 2},
                                              {3, 1}});
/// The verdicts and the cursor above the squares, and the labels below.
constexpr int EXTRA_ROWS = 3;
constexpr int GAP = 2;
constexpr int NARROWEST_PANEL = 26;
/// A large board is not worth a narrow panel.
constexpr int PANEL_BESIDE_LARGE_BOARD = 32;
constexpr int PANEL_BESIDE_MOVES = 38;
constexpr int WIDEST_PANEL = 50;
constexpr int LOWEST_PANEL = 5;
constexpr int USUAL_PANEL_HEIGHT = 22;

struct Placement {
    Size square;
    Rect board;
    Rect panel;
    /// Where the window is wide enough for the moves to have a column of their own.
    std::optional<Rect> moves{};
};

std::optional<Placement> placeBeside(Rect room, Size square, Size board) {
    int spare = room.width - board.width - GAP;
    const int narrowest = square.height > 3 ? PANEL_BESIDE_LARGE_BOARD : NARROWEST_PANEL;
    if (spare < narrowest || board.height > room.height) return std::nullopt;
    const int forMoves = MOVES_WIDTH + 2 * GAP;
    const bool hasMoves = spare >= PANEL_BESIDE_MOVES + forMoves + GAP;
    if (hasMoves) spare -= forMoves;
    const int width = std::min(spare - (spare > NARROWEST_PANEL + 3 ? GAP : 0), WIDEST_PANEL);
    const int x = (spare - width) / 2;
    // A low board leaves the panel the rows above and below it too.
    const int height = std::min(room.height, std::max(board.height - 1, USUAL_PANEL_HEIGHT));
    const int y = room.y + (room.height - board.height) / 2;
    const int top =
        std::clamp(y + 1 - (height - board.height + 1) / 2, room.y, room.y + room.height - height);
    Placement place{
        square, {x, y, board.width, board.height}, {x + board.width + GAP, top, width, height}};
    if (hasMoves) place.moves = Rect{place.panel.x + width + 2 * GAP, top, MOVES_WIDTH, height};
    return place;
}

std::optional<Placement> placeBelow(Rect room, Size square, Size board) {
    const int spare = room.height - board.height;
    if (room.width < std::max(board.width, NARROWEST_PANEL) || spare < LOWEST_PANEL)
        return std::nullopt;
    return Placement{square,
                     {(room.width - board.width) / 2, room.y, board.width, board.height},
                     {0, room.y + board.height, room.width, spare}};
}

/// The largest board, or a smaller one if that leaves room for all the words.
std::optional<Placement> place(Rect room, const ScreenState& state, const Scene& scene) {
    const Rules& rules = scene.board.rules();
    std::optional<Placement> largest;
    for (const auto placeBoard : {placeBeside, placeBelow}) {
        for (const Size square : SQUARES) {
            const auto tried = placeBoard(
                room, square,
                {rules.columns() * square.width + 2, rules.rows() * square.height + EXTRA_ROWS});
            if (!tried) continue;
            if (panelHoldsItsWords(tried->panel, state, scene)) return tried;
            if (!largest) largest = tried;
        }
        if (largest) break;
    }
    return largest;
}

class BoardPainter {
public:
    BoardPainter(Canvas& canvas, const ScreenState& state, const Scene& scene,
                 const Placement& place, Look look)
        : canvas_(canvas),
          state_(state),
          scene_(scene),
          board_(scene.board),
          area_(place.board),
          square_(place.square),
          look_(look) {}

    void paint() {
        const Rect frame{area_.x, area_.y + 1, area_.width, area_.height - 2};
        canvas_.fill(frame, {look_.colours == 0 ? U'|' : U' ', {Ink::WHITE, Ink::BOARD}});
        canvas_.fill({frame.x + 1, frame.y, frame.width - 2, frame.height},
                     {' ', {Ink::WHITE, Ink::BOARD}});
        paintSquares();
        for (const SidedSquare& threat : scene_.marked.threats) paintThreat(threat);
        for (int row = 0; row < board_.rules().rows(); ++row) {
            canvas_.write({area_.x, middleOf({0, row}).y}, std::to_string(row + 1),
                          {Ink::WHITE, Ink::BOARD});
        }
        for (int column = 0; column < board_.rules().columns(); ++column) {
            const std::string label = scene_.notation.column(column);
            canvas_.writeCentred(strip(column, area_.height - 1), label, BOLD);
            canvas_.bind({strip(column, 0).x, area_.y, square_.width, area_.height}, label.front());
            if (scene_.analyser) paintVerdict(column);
        }
        if (scene_.review) {
            paintCursor(scene_.undone.front(), board_.sideToMove());
        } else if (scene_.offers(Command::DROP)) {
            paintCursor(state_.cursor, scene_.dropper.value_or(board_.sideToMove()));
        }
    }

private:
    /// One line of a column.
    Rect strip(int column, int line) const {
        return {area_.x + 1 + column * square_.width, area_.y + line, square_.width, 1};
    }

    Point cornerOf(Square square) const {
        const int fromTop = board_.rules().rows() - 1 - square.row;
        const Rect line = strip(square.column, 2 + fromTop * square_.height);
        return {line.x, line.y};
    }

    /// The line of a square that bears its letter.
    Rect middleOf(Square square) const {
        const Point corner = cornerOf(square);
        return {corner.x, corner.y + middleLineOf(square_), square_.width, 1};
    }

    /// Only for a threat that must wait, and where the words beside the board bring it up.
    bool parityMatters(Square square) const {
        const std::string words = lowerCase(scene_.marked.words);
        const std::vector<std::string_view> each = split(words, " .,:;()\n");
        return square.row > board_.height(square.column) &&
               std::ranges::count(each, std::string_view(square.row % 2 == 0 ? "odd" : "even")) > 0;
    }

    void paintThreat(SidedSquare threat) {
        if (std::ranges::count(scene_.marked.ghosts, threat.square, &Ghost::square) > 0) return;
        const bool shared =
            std::ranges::count(scene_.marked.threats, threat.square, &SidedSquare::square) > 1;
        std::string label = shared ? "!!" : "!";
        if (look_.colours == 0) {
            label = shared ? "rb!" : threat.side == Side::RED ? "r!" : "b!";
        } else if (square_.width >= 7 && parityMatters(threat.square)) {
            label = threat.square.row % 2 == 0 ? "odd!" : "even!";
        } else if (square_.width >= 7) {
            label = ' ' + label + ' ';
        }
        canvas_.writeCentred(middleOf(threat.square), label,
                             shared ? Style{Ink::BLACK, Ink::GOLD} : chipStyle(threat.side));
    }

    Mark markOf(Square square, const std::vector<Square>& winning) const {
        if (std::ranges::count(winning, square) > 0) return Mark::WINNING;
        // A threat's label would cut a ring in two.
        const bool isThreat =
            std::ranges::count(scene_.marked.threats, square, &SidedSquare::square) > 0;
        if (std::ranges::count(scene_.marked.rings, square) > 0 && !isThreat) return Mark::MEANT;
        return square == board_.lastMove() && scene_.loose.empty() ? Mark::LAST_MOVE : Mark::NONE;
    }

    void paintSquares() {
        const DiscArt art(square_, look_);
        const int rows = board_.rules().rows();
        const auto draw = [&](Square square, std::optional<Side> side, Mark mark) {
            art.draw(canvas_, cornerOf(square), side, mark);
        };
        const std::vector<Square> winning =
            state_.falling.empty() ? board_.winningSquares() : std::vector<Square>{};
        for (int column = 0; column < board_.rules().columns(); ++column) {
            for (int row = 0; row < rows; ++row) {
                draw({column, row}, board_.sideAt({column, row}), markOf({column, row}, winning));
            }
        }
        for (const auto& [square, side] : scene_.loose) draw(square, side, Mark::NONE);
        for (const auto& [square, side, number] : scene_.marked.ghosts) {
            art.drawGhost(canvas_, cornerOf(square), side, number, markOf(square, winning));
        }
        for (const FallingDisc& disc : state_.falling) draw(disc.target, std::nullopt, Mark::NONE);
        for (const FallingDisc& disc : state_.falling) {
            if (disc.row < rows) {
                draw({disc.target.column, disc.row}, board_.sideAt(disc.target), Mark::NONE);
            }
        }
    }

    void paintCursor(int column, Side side) {
        const Rect place = strip(column, 1);
        const int middle = place.x + (place.width - 1) / 2;
        canvas_.fill({middle - 1, place.y, 3, 1}, {' ', chipStyle(side)});
        canvas_.put({middle, place.y}, {look_.unicode ? U'▼' : U'v', chipStyle(side)});
    }

    void paintVerdict(int column) {
        if (!board_.isLegal(column)) return;
        const std::optional<Verdict> verdict =
            state_.analysis.empty() ? std::nullopt : state_.analysis[column];
        if (!verdict) {
            canvas_.writeCentred(strip(column, 0), "..", MUTED);
            return;
        }
        static constexpr std::array INKS{Ink::RED, Ink::DEFAULT, Ink::GREEN};
        const Ink ink = verdict->score ? INKS.at(outcomeOf(*verdict->score) + 1) : Ink::MUTED;
        canvas_.writeCentred(strip(column, 0), abbreviateVerdict(board_, *verdict),
                             {ink, Ink::DEFAULT, true});
    }

    Canvas& canvas_;
    const ScreenState& state_;
    const Scene& scene_;
    const Board& board_;
    Rect area_;
    Size square_;
    Look look_;
};

}  // namespace

bool drawGame(Canvas& canvas, const ScreenState& state, const Scene& scene, Look look) {
    const Size size = canvas.size();
    const auto placement = place({0, 1, size.width, size.height - 2}, state, scene);
    if (!placement) return false;

    const int left = std::min(placement->board.x, placement->panel.x);
    const int top = std::min(placement->board.y, placement->panel.y) - 1;
    // A review's panel is full, so its accuracy stands up here.
    const std::string title = scene.review ? scene.title + ". " + scene.score : scene.title;
    canvas.write({left + canvas.write({left, top}, "Connect Four  ", BOLD), top}, title, MUTED);
    BoardPainter(canvas, state, scene, *placement, look).paint();
    drawPanel(canvas, placement->panel, state, scene, !placement->moves, look);
    if (placement->moves) drawMoveColumn(canvas, *placement->moves, scene, look);
    drawFooter(canvas, {left, size.height - 1, size.width - left, 1}, state, scene);
    return true;
}

}  // namespace connect4::screen
