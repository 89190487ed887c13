#pragma once

#include <string_view>

#include "features/formats/reading.hpp"

namespace connect4 {

/// Kaggle's observation, scored position or episode, or an object with a `position`, as this
/// program prints. Python's way of printing a dictionary will do. Throws BadInput.
Reading readJson(std::string_view text, const ReadingOptions& options);

}  // namespace connect4
