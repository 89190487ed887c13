cmake_minimum_required(VERSION 3.21)
project(my_player CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)  # CMake's default is not to optimise
endif()

find_package(connect4 REQUIRED)

add_executable(my_player my_player.cpp)
target_link_libraries(my_player PRIVATE connect4::player)
