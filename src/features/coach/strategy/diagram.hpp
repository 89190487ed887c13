// A *diagram* marks some squares of the standard board. With a few fixed rules, it tells Red what
// to play until the game is won. docs/learning.md teaches the rules.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string_view>

#include "player/search/bits/position.hpp"

namespace connect4 {

struct Diagram {
    using Squares = search::Bits64;
    static constexpr search::StandardGeometry GEOMETRY{};

    enum Kind : std::uint8_t { TAKE_1, TAKE_2, TAKE_3, SPARE, AVOID, NO_MARK };
    static constexpr std::string_view SYMBOLS = "123+x.";

    /// In the order in which Red tries them.
    enum class Rule : std::uint8_t { WIN, BLOCK, NUMBER, EVEN_ROW, SPARE, ODD_ROW, LAST_RESORT };

    struct Choice {
        Rule rule;
        /// One square, or two that are equally near the centre. Either wins.
        Squares squares;
    };

    /// The squares with each kind of mark.
    std::array<Squares, NO_MARK> marks{};

    Squares marked() const {
        return marks[TAKE_1] | marks[TAKE_2] | marks[TAKE_3] | marks[SPARE] | marks[AVOID];
    }
    int markCount() const { return search::countBits(marked()); }

    Kind kindAt(Squares square) const {
        int kind = 0;
        while (kind < NO_MARK && (marks[kind] & square) == 0) ++kind;
        return static_cast<Kind>(kind);
    }

    void mark(Squares squares, Kind kind) {
        for (Squares& each : marks) each &= ~squares;
        if (kind != NO_MARK) marks[kind] |= squares;
    }

    Diagram mirrored() const {
        Diagram image = *this;
        for (Squares& each : image.marks) each = mirrorImage(GEOMETRY, each);
        return image;
    }

    /// Red's move on a board that is not full, given each side's threats.
    Choice choose(Squares occupied, Squares redThreats, Squares blackThreats) const {
        const Squares playable = playableSquares(GEOMETRY, occupied);
        if ((playable & redThreats) != 0) return {Rule::WIN, playable & redThreats};
        if ((playable & blackThreats) != 0) return central(Rule::BLOCK, playable & blackThreats);

        const Squares safe = playable & ~(blackThreats >> search::UP);
        for (const Kind number : {TAKE_1, TAKE_2, TAKE_3}) {
            if ((safe & marks[number]) != 0) return central(Rule::NUMBER, safe & marks[number]);
        }
        const Squares quiet = safe & ~(redThreats >> search::UP) & ~marks[AVOID];
        const Squares even = quiet & ~marks[SPARE] & search::StandardGeometry::lateRows;
        if (even != 0) return central(Rule::EVEN_ROW, even);
        if ((quiet & marks[SPARE]) != 0) return central(Rule::SPARE, quiet & marks[SPARE]);
        if (quiet != 0) return central(Rule::ODD_ROW, quiet);
        return central(Rule::LAST_RESORT, safe != 0 ? safe : playable);
    }

    friend auto operator<=>(const Diagram&, const Diagram&) = default;

private:
    static Choice central(Rule rule, Squares squares) {
        Squares columns = search::StandardGeometry::middle;
        while ((squares & columns) == 0) columns = widened(GEOMETRY, columns);
        return {rule, squares & columns};
    }
};

}  // namespace connect4
