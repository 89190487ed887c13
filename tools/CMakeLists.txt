add_executable(tune_move_order tune_move_order.cpp)
connect4_configure(tune_move_order)
find_package(fmt REQUIRED)
target_link_libraries(tune_move_order PRIVATE connect4_player fmt::fmt)
