set(CURSES_NEED_NCURSES ON)
set(CURSES_NEED_WIDE ON)
find_package(Curses REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(connect4_textui STATIC
  match_report.cpp
  request.cpp
  saved_game.cpp
  scoreboard.cpp
  setup_menu.cpp
  text_ui.cpp
  text_ui_activities.cpp
  text_ui_requests.cpp
  text_ui_scene.cpp
  view.cpp
  coach/hints.cpp
  coach/phrases.cpp
  coach/puzzle_attempt.cpp
  coach/puzzle_picker.cpp
  coach/puzzle_session.cpp
  coach/review_session.cpp
  commands/analyze.cpp
  commands/bench.cpp
  commands/book.cpp
  commands/command_line.cpp
  commands/json.cpp
  commands/match.cpp
  commands/move.cpp
  commands/options.cpp
  commands/play.cpp
  commands/position_list.cpp
  commands/puzzle.cpp
  commands/review.cpp
  commands/solve.cpp
  input/drawn_board.cpp
  input/line_reader.cpp
  input/position_line.cpp
  input/table_header.cpp
  plain/pictures.cpp
  plain/plain_view.cpp
  plain/progress_line.cpp
  screen/animation.cpp
  screen/canvas.cpp
  screen/chart_layout.cpp
  screen/disc_art.cpp
  screen/game_layout.cpp
  screen/keys.cpp
  screen/layout.cpp
  screen/menu_layout.cpp
  screen/panel_layout.cpp
  screen/screen_view.cpp
  screen/signals.cpp
  screen/terminal.cpp
  storage/book_journal.cpp
  storage/fields.cpp
  storage/files.cpp
  storage/game_store.cpp
  storage/preferences.cpp
  storage/puzzle_progress.cpp
)
connect4_configure(connect4_textui)
target_compile_definitions(connect4_textui PRIVATE CONNECT4_VERSION="${PROJECT_VERSION}")
target_include_directories(connect4_textui SYSTEM PRIVATE ${CURSES_INCLUDE_DIRS})
target_link_libraries(connect4_textui
  PUBLIC connect4_player fmt::fmt
  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json ${CURSES_LIBRARIES})
# The macros of curses must not reach other files.
set_source_files_properties(screen/terminal.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(connect4 main.cpp)
connect4_configure(connect4)
target_link_libraries(connect4 PRIVATE connect4_textui)
set_target_properties(connect4 PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
