add_executable(tune_move_order tune_move_order.cpp)
connect4_configure(tune_move_order)
find_package(fmt REQUIRED)
target_link_libraries(tune_move_order PRIVATE connect4_player fmt::fmt)

add_executable(derive_openings derive_openings.cpp)
connect4_configure(derive_openings)
target_link_libraries(derive_openings PRIVATE connect4_player fmt::fmt)

add_executable(train_network
  training/calibration.cpp training/learner.cpp training/self_play.cpp training/subject.cpp
  training/train_network.cpp)
connect4_configure(train_network)
target_link_libraries(train_network PRIVATE connect4_player fmt::fmt)

# The tutorial's player, against the headers that FetchContent would offer.
add_executable(my_player ../examples/my_player/my_player.cpp)
target_link_libraries(my_player PRIVATE connect4::player)
