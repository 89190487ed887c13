// Whose move a caption says it is.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "textui/storage/line_reader.hpp"
#include "features/formats/reading.hpp"

namespace connect4 {

/// The word for the side in a line such as `X to move`, in lower case. Empty if there is none.
std::string moverNamedIn(const std::vector<TextLine>& lines);

/// The symbols of the discs come first, since Red may be drawn as a blue disc or a black one.
std::optional<Side> sideOfMover(std::string_view mover, char32_t red, char32_t black);

}  // namespace connect4
