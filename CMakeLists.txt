cmake_minimum_required(VERSION 3.21)
project(connect4 VERSION 2.0.0 LANGUAGES CXX
        DESCRIPTION "Connect Four for the terminal: a game, a coach and an exact solver")

option(CONNECT4_PROGRAM "Build the connect4 program, not only its libraries" ${PROJECT_IS_TOP_LEVEL})
option(CONNECT4_INSTALL "Add the rules for installing" ${PROJECT_IS_TOP_LEVEL})
option(CONNECT4_TESTS "Build the tests and the tools (needs Catch2)" OFF)
option(CONNECT4_FUZZERS "Build the fuzz target with the tests (needs Clang)" OFF)
option(CONNECT4_WERROR "Treat warnings as errors" OFF)

if(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "connect4 needs Clang 16 or later, or GCC; this is Clang ${CMAKE_CXX_COMPILER_VERSION}. "
                      "Name another compiler in CXX, and use a new build folder.")
endif()

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
  # Only the proof search gains from -O3, and it asks for that itself.
  string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
elseif(NOT CMAKE_CXX_FLAGS MATCHES "(^| )-O")
  # The kind of build is the parent's to choose. If it chooses none, our part is still optimised.
  add_compile_options($<$<CONFIG:>:-O2>)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
# A library need not wait for those that it uses, so all cores stay busy.
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)

include(GNUInstallDirs)
include(cmake/targets.cmake)
find_package(Threads REQUIRED)

if(CONNECT4_PROGRAM)
  include(cmake/dependencies.cmake)
  file(GLOB CONNECT4_FEATURES CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src/features src/features/*/CMakeLists.txt)
  list(TRANSFORM CONNECT4_FEATURES REPLACE /CMakeLists.txt "")
endif()
add_subdirectory(src)

if(CONNECT4_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(tools)
endif()

if(CONNECT4_INSTALL)
  include(cmake/install.cmake)
endif()
