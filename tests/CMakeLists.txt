include(${PROJECT_SOURCE_DIR}/cmake/catch.cmake)

# Settings for whatever is built from this folder.
add_library(test_support INTERFACE)
target_include_directories(test_support INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support INTERFACE
  CONNECT4_SOURCE="${PROJECT_SOURCE_DIR}"
  CONNECT4_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data"
  CONNECT4_BINARY="${PROJECT_BINARY_DIR}/connect4")
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  target_compile_definitions(test_support INTERFACE CONNECT4_SANITIZED)
endif()

function(connect4_add_tests target)
  add_executable(${target} ${ARGN})
  connect4_configure(${target})
  target_link_libraries(${target} PRIVATE test_support connect4_player Catch2::Catch2WithMain)
  # Catch2's macros take long to optimise.
  target_compile_options(${target} PRIVATE -O0)
  if(NOT CMAKE_UNITY_BUILD)
    # And its header takes long to read, so that is done once for several files.
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16)
  endif()
  catch_discover_tests(${target} PROPERTIES TIMEOUT 600)
endfunction()

connect4_add_tests(library_tests
  board/board_test.cpp
  board/text/notation_test.cpp
  player/parallel_test.cpp
  player/players_test.cpp
  player/solver_test.cpp
  player/arena/match_test.cpp
  player/arena/ratings_test.cpp
  player/arena/schedule_test.cpp
  player/bookmaking/book_test.cpp
  player/coach/coach_test.cpp
  player/coach/game_tree_test.cpp
  player/coach/judgement_test.cpp
  player/coach/mistakes_test.cpp
  player/coach/plan_test.cpp
  player/coach/position_sampler_test.cpp
  player/coach/scorecard_test.cpp
  player/course/ladder_test.cpp
  player/course/repertoire_test.cpp
  player/course/rungs_test.cpp
  player/friends/party_test.cpp
  player/opponents/mcts_test.cpp
  player/search/estimator_test.cpp
  player/search/lookahead_test.cpp
  player/search/network_test.cpp
  player/search/verdicts_test.cpp
)

if(NOT CONNECT4_PROGRAM)
  return()
endif()

connect4_add_tests(program_tests
  board/text/reading/move_order_test.cpp
  board/text/reading/passage_reader_test.cpp
  board/text/reading/styles_test.cpp
  end_to_end/binary_test.cpp
  end_to_end/bots_test.cpp
  end_to_end/friends_test.cpp
  end_to_end/layers_test.cpp
  end_to_end/screen_test.cpp
  end_to_end/stress_test.cpp
  fuzz/corpus_test.cpp
  fuzz/readers.cpp
  release/release_test.cpp
  textui/descriptor_input_test.cpp
  textui/text_ui_test.cpp
  textui/activities/analysis_board_test.cpp
  textui/activities/interruption_test.cpp
  textui/activities/puzzle_test.cpp
  textui/activities/course/climb_test.cpp
  textui/activities/course/lessons_test.cpp
  textui/activities/course/openings_test.cpp
  textui/activities/door/front_door_test.cpp
  textui/commands/commands_test.cpp
  textui/commands/grade_test.cpp
  textui/commands/long_solve_test.cpp
  textui/commands/reading_forms_test.cpp
  textui/commands/reading_test.cpp
  textui/commands/stats_test.cpp
  textui/commands/tournament_test.cpp
  textui/commands/training_test.cpp
  textui/commands/tree_test.cpp
  textui/storage/course_progress_test.cpp
  textui/storage/files_test.cpp
  textui/storage/games_file_test.cpp
  textui/storage/games_test.cpp
  textui/storage/lesson_file_test.cpp
  textui/storage/preferences_test.cpp
  textui/storage/puzzle_progress_test.cpp
  textui/storage/roster_test.cpp
  textui/view/plain/plain_view_test.cpp
  textui/view/screen/input_decoder_test.cpp
  textui/view/screen/layout_test.cpp
)
target_link_libraries(program_tests PRIVATE connect4_textui nlohmann_json::nlohmann_json)
add_dependencies(program_tests connect4 every_header)

# It sees only the installed headers, as a stranger's program does.
add_executable(every_header release/2df369c/every_header.cpp)
target_link_libraries(every_header PRIVATE connect4::player)

if(CONNECT4_FUZZERS)
  add_executable(fuzz_target fuzz/fuzz_target.cpp fuzz/readers.cpp)
  connect4_configure(fuzz_target)
  target_link_libraries(fuzz_target PRIVATE test_support connect4_textui nlohmann_json::nlohmann_json)
  target_link_options(fuzz_target PRIVATE -fsanitize=fuzzer)
endif()
