#pragma once

#include <istream>

#include "features/formats/passage.hpp"

namespace connect4 {

Reading readAnyPassage(const Passage& passage, const ReadingOptions& options);
Reading readOne(std::istream& in, const ReadingOptions& options);

}  // namespace connect4
