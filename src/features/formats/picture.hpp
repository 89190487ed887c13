#pragma once

#include <vector>

#include "textui/storage/line_reader.hpp"
#include "features/formats/reading.hpp"

namespace connect4 {

/// A board drawn over several lines, with any frame, labels and title. Up to three rows are the
/// bottom of a board. Throws BadInput.
Reading readPicture(const std::vector<TextLine>& lines, const ReadingOptions& options);

}  // namespace connect4
