// A complete way for Red to win the standard game: opening moves that lead to diagrams.
#pragma once

#include <cstddef>
#include <istream>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "features/coach/strategy/diagram.hpp"
#include "player/player_spec.hpp"
#include "textui/terminal/scene.hpp"

namespace connect4 {

/// One thing to learn: a move, or a diagram that serves to the end of the game.
struct Card {
    /// The columns that lead to each position where it begins. A move has one position. The card
    /// serves their mirror images too.
    std::vector<std::vector<int>> positions{};
    /// Nothing for a diagram.
    std::optional<int> column{};
    Diagram diagram{};
};

/// A card as it applies to one board, which may be the mirror image of the card's own.
struct CardInPlay {
    /// Its place in Strategy::cards().
    std::size_t index = 0;
    std::optional<int> column{};
    Diagram diagram{};
};

class Strategy {
public:
    /// docs/formats.md has the format. Throws BadInput.
    static Strategy read(std::istream& in);
    static std::string write(const std::vector<Card>& cards);

    /// data/strategy.txt, as compiled into the program.
    static const Strategy& builtIn();

    const std::vector<Card>& cards() const { return cards_; }

    /// The card that begins at this very position, with Red to move. Where Red can win or must
    /// block, no card is needed and none begins.
    std::optional<CardInPlay> cardAt(const Board& board) const;

    /// The card for Red's turn in this game: the diagram that Red has reached and kept to, or else
    /// cardAt().
    std::optional<CardInPlay> cardFor(const Board& board) const;

private:
    struct Place {
        std::size_t card;
        search::Bits64 key;
    };

    void add(Card card);

    std::vector<Card> cards_;
    /// By symmetricKeyOf().
    std::unordered_map<search::Bits64, Place> places_;
};

/// What a diagram tells the side to move to play on a standard board, and by which rule.
struct DiagramMove {
    Diagram::Rule rule;
    /// Any of them will do.
    std::vector<int> columns;
};
DiagramMove moveOf(const Diagram& diagram, const Board& board);

/// The diagram's marks on the squares that are still empty.
std::vector<Mark> marksOf(const Diagram& diagram, const Board& board);

/// Six rows of seven of Diagram::SYMBOLS, top row first. Throws BadInput.
Diagram readDiagram(const std::vector<std::string>& rows);
std::vector<std::string> rowsOf(const Diagram& diagram);

/// The player `strategy`. Where no card applies, it plays by a diagram with no marks.
PlayerKind strategyPlayerKind();

}  // namespace connect4
