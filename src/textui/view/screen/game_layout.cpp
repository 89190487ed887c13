// The board as large as the window allows, with the panel beside it or, failing that, below.

#include <algorithm>
#include <array>

#include "textui/view/phrases.hpp"
#include "textui/view/screen/disc_art.hpp"
#include "textui/view/screen/layout.hpp"

namespace connect4::screen {
namespace {

/// Largest first. Odd sizes have a middle for the letter.
constexpr auto SQUARES =
    std::to_array<Size>({{19, 9}, {15, 7}, {11, 5}, {7, 3}, {5, 2}, {4, 2}, {3, 1}});
/// The verdicts and the cursor above the squares, and the labels below.
constexpr int EXTRA_ROWS = 3;
constexpr int GAP = 2;
constexpr int NARROWEST_PANEL = 26;
constexpr int WIDEST_PANEL = 40;
constexpr int LOWEST_PANEL = 5;
/// A lower window has one line of keys, not two.
constexpr int HEIGHT_FOR_FOOTER = 20;
/// In a lower window, the chart would cost a review the usual size of its board.
constexpr int HEIGHT_FOR_CHART = 24 + CHART_HEIGHT;

struct Placement {
    Size square;
    Rect board;
    Rect panel;
};

std::optional<Placement> place(Rect room, const Rules& rules) {
    for (const bool beside : {true, false}) {
        for (const Size square : SQUARES) {
            const Size board{rules.columns() * square.width + 2,
                             rules.rows() * square.height + EXTRA_ROWS};
            const Size spare{room.width - board.width, room.height - board.height};
            if (beside && spare.width > GAP + NARROWEST_PANEL && spare.height >= 0) {
                const int panelWidth = std::min(spare.width - GAP - 1, WIDEST_PANEL);
                const int x = (spare.width - GAP - panelWidth + 1) / 2;
                const int y = room.y + spare.height / 2;
                // A low board leaves the panel the rows above it too.
                const int top = std::max(room.y, std::min(y + 1, room.y + room.height - 21));
                return Placement{
                    square,
                    {x, y, board.width, board.height},
                    {x + board.width + GAP, top, panelWidth, room.y + room.height - top}};
            }
            if (!beside && spare.width >= 0 && room.width >= NARROWEST_PANEL &&
                spare.height >= LOWEST_PANEL) {
                return Placement{square,
                                 {spare.width / 2, room.y, board.width, board.height},
                                 {0, room.y + board.height, room.width, spare.height}};
            }
        }
    }
    return std::nullopt;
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
        const Rect frame{area_.x, area_.y + 1, area_.width, area_.height - 1};
        canvas_.fill(frame, {look_.colours == 0 ? U'|' : U' ', {Ink::WHITE, Ink::BOARD}});
        canvas_.fill({frame.x + 1, frame.y, frame.width - 2, frame.height},
                     {' ', {Ink::WHITE, Ink::BOARD}});
        paintSquares();
        for (const SidedSquare& threat : scene_.marked.threats) paintThreat(threat);
        for (int row = 0; row < board_.rules().rows(); ++row) {
            canvas_.write({area_.x, middleOf({0, row}).y}, std::to_string(row + 1),
                          {Ink::HOLE, Ink::BOARD});
        }
        for (int column = 0; column < board_.rules().columns(); ++column) {
            const std::string label = scene_.notation.column(column);
            canvas_.writeCentred(strip(column, area_.height - 1), label,
                                 {Ink::WHITE, Ink::BOARD, true});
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
        return {corner.x, corner.y + square_.height / 2, square_.width, 1};
    }

    void paintThreat(SidedSquare threat) {
        if (std::ranges::count(scene_.marked.ghosts, threat.square, &Ghost::square) > 0) return;
        const bool shared =
            std::ranges::count(scene_.marked.threats, threat.square, &SidedSquare::square) > 1;
        std::string label = threat.side == Side::RED ? "r" : "b";
        if (shared) label = "rb";
        if (square_.width < 7 || (shared && square_.width < 11)) {
            label += '!';
        } else {
            label += threat.square.row % 2 == 0 ? " odd" : " even";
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
    const int chartHeight = scene.review && size.height >= HEIGHT_FOR_CHART ? CHART_HEIGHT : 0;
    const int footerHeight = size.height >= HEIGHT_FOR_FOOTER ? 2 : 1;
    const Rect room{0, 1, size.width, size.height - 1 - chartHeight - footerHeight};
    const auto placement = place(room, scene.board.rules());
    if (!placement) return false;

    const int left = std::min(placement->board.x, placement->panel.x);
    const int top = std::min(placement->board.y, placement->panel.y) - 1;
    // A review's panel is full, so its accuracy stands up here.
    const std::string title = scene.review ? scene.title + ". " + scene.score : scene.title;
    canvas.write({left + canvas.write({left, top}, "Connect Four  ", BOLD), top}, title, MUTED);
    BoardPainter(canvas, state, scene, *placement, look).paint();
    drawPanel(canvas, placement->panel, state, scene);
    drawFooter(canvas, {left, size.height - footerHeight, size.width - left, footerHeight}, state,
               scene);
    if (chartHeight > 0) {
        drawChart(canvas, {left, room.y + room.height, size.width - left - 1, chartHeight},
                  *scene.review, static_cast<int>(scene.board.moves().size()), look);
    }
    return true;
}

}  // namespace connect4::screen
