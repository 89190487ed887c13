// What the review of a file of games prints. Each text ends with a newline.
#pragma once

#include <string>
#include <vector>

#include "board/text/notation.hpp"
#include "features/coach/review/mistakes.hpp"

namespace connect4 {

struct ShownSlip {
    Slip slip;
    Advice advice{};
    /// What opens its game.
    std::string command{};
};

struct MistakeReport {
    std::string label{};
    MistakeSummary summary{};
    std::vector<ShownSlip> worst{};
};

/// One player's mistakes by kind and phase, its forfeits, and its worst moves as boards.
std::string drawMistakes(const MistakeReport& report, const Notation& notation, bool colour);

/// A line for each player.
std::string drawMistakesBriefly(const std::vector<MistakeReport>& reports);

}  // namespace connect4
