#pragma once

#include <memory>

#include "textui/terminal/console.hpp"
#include "textui/terminal/view.hpp"

namespace connect4 {

/// The full-screen view, or null if the terminal cannot show one. Destroying it restores the
/// terminal and, if a signal asked the program to end, ends it by that signal.
std::unique_ptr<View> openScreenView(const Console& console, bool animation);

}  // namespace connect4
