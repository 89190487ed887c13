#pragma once

#include <vector>

#include "textui/terminal/screen/canvas.hpp"
#include "textui/terminal/section.hpp"

namespace connect4::screen {

/// The first goes across the top. In a wide area the second is on the left under it, and the others
/// on the right. A chart grows into the room that is left. Returns the height used.
int drawSections(Canvas& canvas, Rect area, const std::vector<Section>& sections, Look look);

}  // namespace connect4::screen
