#pragma once

#include <string>
#include <vector>

#include "textui/terminal/section.hpp"

namespace connect4 {

/// One under the other, each followed by an empty line.
std::string drawSections(const std::vector<Section>& sections);

}  // namespace connect4
