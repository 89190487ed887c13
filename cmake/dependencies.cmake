# What the textui module needs. A feature finds any other library in its own CMakeLists.txt.
include(${CMAKE_CURRENT_LIST_DIR}/curses.cmake)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)
