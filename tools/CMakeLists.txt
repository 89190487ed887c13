# The tutorial's player, against the headers that FetchContent would offer.
add_executable(my_player ../examples/my_player/my_player.cpp)
target_link_libraries(my_player PRIVATE connect4::player)

# A tool is built if the feature that it uses is there.
function(connect4_add_tool name feature)
  if(TARGET connect4_${feature})
    add_executable(${name} ${ARGN})
    connect4_configure(${name})
    connect4_use(${name} ${feature})
    target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  endif()
endfunction()

connect4_add_tool(tune_move_order analysis tune_move_order.cpp)
connect4_add_tool(train_network analysis
  training/calibration.cpp training/learner.cpp training/self_play.cpp training/subject.cpp
  training/train_network.cpp)
connect4_add_tool(make_strategy coach
  strategy/diagram_search.cpp strategy/make_strategy.cpp strategy/opening_tree.cpp strategy/sharing.cpp)
if(TARGET make_strategy AND TARGET check_strategy)
  add_test(NAME "The strategy's tool, once resumed, wins an opening against every defence"
           COMMAND sh -c "rm -f work && \"$0\" work cards from:452123 grow:120 && \"$0\" work cards from:452123 share:10 prune:10 && \"$1\" cards 452123"
                   $<TARGET_FILE:make_strategy> $<TARGET_FILE:check_strategy>)
endif()
