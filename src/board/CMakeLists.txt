connect4_module()
connect4_publish(board board.hpp rules.hpp winning_lines.hpp text/board_text.hpp)
