# Only the program reads files, so this is a library of its own, and is not installed.
add_library(connect4_reading STATIC
  drawn_board.cpp
  line_reader.cpp
  position_line.cpp
  table_header.cpp
)
connect4_configure(connect4_reading)
target_link_libraries(connect4_reading PUBLIC connect4_board fmt::fmt)
