find_package(Catch2 REQUIRED)
include(Catch)

# Catch2 2.13 has this library only if its packager asked for it.
if(NOT TARGET Catch2::Catch2WithMain)
  file(CONFIGURE OUTPUT catch_main.cpp CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
  add_library(catch_main STATIC ${CMAKE_CURRENT_BINARY_DIR}/catch_main.cpp)
  target_compile_features(catch_main PRIVATE cxx_std_20)
  target_compile_options(catch_main PRIVATE -O0)
  target_link_libraries(catch_main PUBLIC Catch2::Catch2)
  add_library(Catch2::Catch2WithMain ALIAS catch_main)
endif()
