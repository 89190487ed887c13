add_library(connect4_textui STATIC
  setup_menu.cpp
  text_ui.cpp
  activities/activity.cpp
  activities/analysis_board.cpp
  activities/front_door.cpp
  activities/game_ending.cpp
  activities/game_keeper.cpp
  activities/game_session.cpp
  activities/game_steps.cpp
  activities/hints.cpp
  activities/match_report.cpp
  activities/opponent_menu.cpp
  activities/puzzle_attempt.cpp
  activities/puzzle_picker.cpp
  activities/puzzle_session.cpp
  activities/review_session.cpp
  activities/scoreboard.cpp
  activities/seats.cpp
  activities/sketch.cpp
  activities/stored_game_menu.cpp
  activities/course/climb.cpp
  activities/course/course_menu.cpp
  activities/course/demonstration.cpp
  activities/course/drill_schedule.cpp
  activities/course/lessons.cpp
  activities/course/opening_phrases.cpp
  activities/course/openings_browser.cpp
  activities/course/openings_drill.cpp
  activities/course/openings_study.cpp
  activities/course/progress_keeper.cpp
  activities/course/rung_attempt.cpp
  activities/course/slip.cpp
  commands/analyze.cpp
  commands/bench.cpp
  commands/book.cpp
  commands/command_line.cpp
  commands/contest.cpp
  commands/flags.cpp
  commands/games_review.cpp
  commands/grade.cpp
  commands/grade_report.cpp
  commands/json.cpp
  commands/learn.cpp
  commands/match.cpp
  commands/move.cpp
  commands/one_position.cpp
  commands/options.cpp
  commands/play.cpp
  commands/position_list.cpp
  commands/positions.cpp
  commands/puzzle.cpp
  commands/review.cpp
  commands/score_table.cpp
  commands/solve.cpp
  commands/tournament.cpp
  commands/tree.cpp
  storage/book_journal.cpp
  storage/course_progress.cpp
  storage/fields.cpp
  storage/files.cpp
  storage/game_file.cpp
  storage/game_input.cpp
  storage/game_store.cpp
  storage/games_file.cpp
  storage/games_journal.cpp
  storage/journal.cpp
  storage/lesson_file.cpp
  storage/lesson_values.cpp
  storage/preferences.cpp
  storage/puzzle_progress.cpp
  storage/roster.cpp
  view/coach_marks.cpp
  view/descriptor_input.cpp
  view/phrases.cpp
  view/reason_phrases.cpp
  view/request.cpp
  view/section.cpp
  view/view.cpp
  view/plain/mistake_tables.cpp
  view/plain/pictures.cpp
  view/plain/plain_view.cpp
  view/plain/progress_line.cpp
  view/plain/section_text.cpp
  view/plain/standings_tables.cpp
  view/plain/tree_pictures.cpp
  view/screen/animation.cpp
  view/screen/canvas.cpp
  view/screen/chart_layout.cpp
  view/screen/disc_art.cpp
  view/screen/disc_shape.cpp
  view/screen/footer_layout.cpp
  view/screen/game_layout.cpp
  view/screen/input_decoder.cpp
  view/screen/keyboard.cpp
  view/screen/keys.cpp
  view/screen/layout.cpp
  view/screen/menu_layout.cpp
  view/screen/moves_layout.cpp
  view/screen/panel_layout.cpp
  view/screen/screen_view.cpp
  view/screen/section_layout.cpp
  view/screen/signals.cpp
  view/screen/terminal.cpp
)
connect4_configure(connect4_textui)
target_compile_definitions(connect4_textui PRIVATE CONNECT4_VERSION="${PROJECT_VERSION}")
target_include_directories(connect4_textui SYSTEM PRIVATE ${CURSES_INCLUDE_DIRS})
target_link_libraries(connect4_textui
  PUBLIC connect4_player connect4_reading
  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json ${CURSES_LIBRARIES})
# The macros of curses must not reach other files.
set_source_files_properties(view/screen/terminal.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(connect4 main.cpp)
connect4_configure(connect4)
target_link_libraries(connect4 PRIVATE connect4_textui)
set_target_properties(connect4 PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
