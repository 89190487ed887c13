#include "features/analysis/book/census.hpp"

#include "features/analysis/book/openings.hpp"
#include "player/player.hpp"
#include "player/search/verdicts.hpp"

namespace connect4::search {
namespace {

std::optional<int> scoreOf(const Book& book, const Opening& opening) {
    return opening.over ? -scoreIfFinished(opening.board()).value() : book.find(opening.position);
}

bool agreesWithChildren(const Book& book, const Opening& opening, int score) {
    bool reached = opening.over;
    for (const Opening& child : opening.children()) {
        const std::optional<int> reply = scoreOf(book, child);
        if (reply && -*reply > score) return false;
        reached = reached || !reply || -*reply == score;
    }
    return reached;
}

void count(const Book& book, const Opening& opening, Census& census) {
    const Bits64 key = keyOf(StandardGeometry{}, opening.position);
    const int images = key == mirrorImage(StandardGeometry{}, key) ? 1 : 2;
    census.all += images;
    if (opening.over) census.alreadyOver += images;

    const std::optional<int> score = scoreOf(book, opening);
    if (!score) {
        census.missing += images;
        return;
    }
    if (!agreesWithChildren(book, opening, *score)) census.inconsistent += images;
    const int forRed = opening.moves.size() % 2 == 0 ? *score : -*score;
    if (forRed > 0) census.redWins += images;
    if (forRed == 0) census.draws += images;
    if (forRed < 0) census.redLoses += images;
}

}  // namespace

std::vector<Census> takeCensus(const Book& book, int discs) {
    std::vector<Census> censuses(discs);
    std::vector<Opening> layer(1);
    for (Census& census : censuses) {
        layer = nextLayer(layer);
        for (const Opening& opening : layer) count(book, opening, census);
    }
    return censuses;
}

bool randomEntryHolds(const Book& book, Dice& dice, const Engine& engine,
                      const SearchLimits& limits) {
    // The deepest entry on a random walk: the shallow ones follow from those by minimax.
    Board deepest = analysisBoard();
    std::optional<int> stored;
    for (Board board = deepest; !board.isOver(); board.drop(dice.pick(board.legalColumns()))) {
        if (const auto score = book.find(positionOf(StandardGeometry{}, board))) {
            deepest = board;
            stored = score;
        }
    }
    return stored && engine.solve(deepest, limits) == stored;
}

}  // namespace connect4::search
