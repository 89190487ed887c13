#pragma once

#include "features/formats/lines_ahead.hpp"

namespace connect4 {

/// Takes the picture, array or JSON that comes next, with its title and caption, if one does.
std::optional<Passage> takeBoard(LinesAhead& lines);

}  // namespace connect4
