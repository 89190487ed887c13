// Files of the project, which the build turns into source code (cmake/embed.cmake).
#pragma once

#include <string_view>

namespace connect4::embedded {

std::string_view openingBook();
std::string_view playNetwork();
std::string_view orderNetwork();
std::string_view puzzles();
std::string_view lessons();
std::string_view kaggleHost();
std::string_view repertoire();

}  // namespace connect4::embedded
