connect4_module(player)
target_compile_definitions(connect4_textui PRIVATE CONNECT4_VERSION="${PROJECT_VERSION}")
target_include_directories(connect4_textui SYSTEM PRIVATE ${CURSES_INCLUDE_DIRS})
target_link_libraries(connect4_textui
  PUBLIC fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE CLI11::CLI11 SQLiteCpp ${UTF8PROC_LIBRARY} ${CURSES_LIBRARIES})
# The macros of curses must not reach other files.
set_source_files_properties(terminal/screen/terminal.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
