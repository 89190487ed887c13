// What the plain view and the commands print. Each text ends with a newline.
#pragma once

#include <string>
#include <vector>

#include "board/text/notation.hpp"
#include "textui/terminal/menu.hpp"
#include "textui/terminal/scene.hpp"

namespace connect4 {

/// The discs of a winning line are in lower case.
std::string drawGrid(const Board& board, const Notation& notation, bool colour = false);

/// A wider picture, with numbered rows and a key. A ring is `[ ]`, a ghost `( )` and a threat `!`.
std::string drawMarkedGrid(const Board& board, const Notation& notation, const Annotation& notes,
                           bool colour = false, const std::vector<SidedSquare>& loose = {});

/// A line for each column with its result, and its reason if there are `reasons`.
std::string drawAnalysis(const Board& board, const Analysis& analysis, const Notation& notation,
                         const std::vector<std::string>& reasons = {});

/// One under the other, each followed by an empty line.
std::string drawSections(const std::vector<Section>& sections);

}  // namespace connect4
