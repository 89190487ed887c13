// The files of data/, which the build turns into source code (cmake/embed.cmake).
#pragma once

#include <string_view>

namespace connect4::embedded {

std::string_view openingBook();
std::string_view puzzles();

}  // namespace connect4::embedded
