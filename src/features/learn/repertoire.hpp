// The openings that the course teaches, for the standard rules, and when each is drilled.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "features/learn/progress.hpp"
#include "player/board_shape.hpp"

namespace connect4::learn {

struct LikelyReply {
    int column = 0;
    /// How often the opponents that were sampled choose it.
    int percent = 0;

    friend bool operator==(const LikelyReply&, const LikelyReply&) = default;
};

/// A position, and the one move to know in it.
struct RepertoireEntry {
    std::vector<int> moves{};
    int answer = 0;
    /// What the position is worth to the mover. The answer keeps that, or in a loss lasts longest.
    Outcome result = Outcome::WIN;
    /// To the answer, the likeliest first.
    std::vector<LikelyReply> replies{};

    Side side() const { return moves.size() % 2 == 0 ? Side::RED : Side::BLACK; }
    Board board() const { return analysisBoard({}, moves); }
    std::string name() const { return Notation().moves(moves); }
    RepertoireEntry mirrored() const;

    /// Whether this move is the answer, or its mirror image on a symmetric board.
    bool isAnswer(int column) const;

    /// The coach's reason for the answer.
    Advice advice(const Engine& engine, const SearchLimits& limits) const;

    friend bool operator==(const RepertoireEntry&, const RepertoireEntry&) = default;
};

/// In the order in which to learn them.
using Repertoire = std::vector<RepertoireEntry>;

/// Reads what tools/openings writes. docs/formats.md has the format.
Repertoire parseRepertoire(std::string_view text);

/// data/openings.txt, as compiled into the program.
const Repertoire& builtInRepertoire();

/// The entry for this position, with the board's own moves and the right way round.
std::optional<RepertoireEntry> findOpening(const Board& board,
                                           const Repertoire& repertoire = builtInRepertoire());

/// The number of days since 1970-01-01, by the person's own clock.
int dayNow();

/// A right answer puts a card off for longer each time.
Card afterRightAnswer(Card card, int today);

/// One side's positions to drill on one day.
struct Deck {
    Deck(Side side, const Progress& progress, int today);

    /// The longest overdue first.
    std::vector<RepertoireEntry> due;
    std::vector<RepertoireEntry> unseen;
};

}  // namespace connect4::learn
