#pragma once

#include "textui/flags.hpp"

namespace connect4 {

void addAnalyzeCommand(const Flags& program);
void addReviewCommand(const Flags& program);

}  // namespace connect4
