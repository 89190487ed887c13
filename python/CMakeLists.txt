# Only pip reads this file, by way of pyproject.toml. The game's own build knows nothing of it.
cmake_minimum_required(VERSION 3.21)
project(connect4_python LANGUAGES CXX)

# Only the proof search gains from -O3, and it asks for that itself.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
# The compiler may then inline the libraries' functions, as it does in the program.
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
add_subdirectory(.. libraries)

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
nanobind_add_module(_core NB_SUPPRESS_WARNINGS NOMINSIZE ${sources})
connect4_configure(_core)
connect4_use(_core player)
target_compile_definitions(_core PRIVATE CONNECT4_VERSION="${SKBUILD_PROJECT_VERSION}")

# With its own C++ library, the wheel also loads in a Python that brings an older one, as conda's do.
include(CheckLinkerFlag)
set(own_runtime -static-libstdc++ -Wl,--exclude-libs,ALL)
check_linker_flag(CXX "${own_runtime}" CONNECT4_HAS_STATIC_RUNTIME)
if(CONNECT4_HAS_STATIC_RUNTIME)
  target_link_options(_core PRIVATE ${own_runtime})
endif()

install(TARGETS _core LIBRARY DESTINATION connect4)
