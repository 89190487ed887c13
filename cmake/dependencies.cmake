# What the program needs beyond the libraries that are installed.
include(${CMAKE_CURRENT_LIST_DIR}/curses.cmake)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
