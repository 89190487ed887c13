#pragma once

#include <memory>

#include "textui/registry.hpp"

namespace connect4::learn {

/// Writes each game into the record as it is played, and after a run offers another level.
std::unique_ptr<GameExtension> makeGameRecorder();

}  // namespace connect4::learn
