add_library(connect4_board STATIC
  board.cpp
  rules.cpp
  winning_lines.cpp
  text/board_text.cpp
  text/notation.cpp
  text/words.cpp
)
connect4_configure(connect4_board)
connect4_publish(board board.hpp rules.hpp winning_lines.hpp text/board_text.hpp)
