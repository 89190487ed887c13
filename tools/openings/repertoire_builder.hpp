// Deriving a repertoire from the solver, and measuring one. derive_openings.cpp runs both.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "features/learn/repertoire.hpp"

namespace connect4::learn {

struct RepertoireOptions {
    /// Where the learner is first to move. They are equally likely.
    std::vector<Board> starts{};
    int mostPositions = 0;
    /// How many candidate moves may have their replies worked out, which is what takes the time.
    int mostExplored = 0;
    /// A line needs no more than this many discs, even if it has reached no plan.
    int horizon = Rules{}.squares();
    /// Told the moves explored so far, and the share of games that would end well.
    std::function<void(int explored, double share)> onProgress{};
};

/// The answers with which the most games against the strong levels reach a plan, likeliest first.
std::vector<RepertoireEntry> deriveRepertoire(const RepertoireOptions& options,
                                              const Engine& engine);

/// What parseRepertoire() reads.
std::string textOfRepertoire(const Repertoire& repertoire);

/// Plays Red's answers against a defence, and returns the first position without one.
Board followRepertoire(const Repertoire& repertoire,
                       const std::function<int(const Board&)>& defence);

}  // namespace connect4::learn
