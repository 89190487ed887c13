// The openings that the course teaches, for the conventional rules.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "player/board_shape.hpp"
#include "player/search/verdicts.hpp"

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
    Board board() const;
    RepertoireEntry mirrored() const;

    /// Whether this move is the answer, or its mirror image on a symmetric board.
    bool isAnswer(int column) const;

    friend bool operator==(const RepertoireEntry&, const RepertoireEntry&) = default;
};

class Repertoire {
public:
    /// Throws BadInput if two entries have one shape.
    explicit Repertoire(std::vector<RepertoireEntry> entries = {});

    /// docs/formats.md has the format. Throws BadInput.
    static Repertoire parse(std::string_view text);
    std::string toText() const;

    /// data/openings.txt, as compiled into the program.
    static const Repertoire& builtIn();

    /// In the order in which to learn them.
    const std::vector<RepertoireEntry>& entries() const { return entries_; }
    int sizeFor(Side side) const;

    /// The entry for this position, with the board's own moves and the right way round.
    std::optional<RepertoireEntry> find(const Board& board) const;

private:
    std::vector<RepertoireEntry> entries_;
    std::map<std::string, std::size_t> byShape_;
};

}  // namespace connect4::learn
