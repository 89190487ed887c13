# Only the program reads files, so this is a library of its own, and is not installed.
add_library(connect4_reading STATIC
  arrays.cpp
  board_finder.cpp
  cell_board.cpp
  cells.cpp
  game_text.cpp
  kaggle_json.cpp
  line_reader.cpp
  lines_ahead.cpp
  move_order.cpp
  mover.cpp
  nested_array.cpp
  passage.cpp
  passage_reader.cpp
  picture.cpp
  picture_line.cpp
  position_line.cpp
  reading.cpp
  stacked_board.cpp
  table.cpp
)
connect4_configure(connect4_reading)
target_link_libraries(connect4_reading PUBLIC connect4_board fmt::fmt PRIVATE nlohmann_json::nlohmann_json)
