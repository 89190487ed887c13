add_library(connect4_player STATIC
  human_player.cpp
  minimax_player.cpp
  player.cpp
  random_player.cpp
  arena/board_shape.cpp
  arena/game.cpp
  arena/game_loop.cpp
  arena/match.cpp
  arena/match_score.cpp
  arena/opening_moves.cpp
  arena/ratings.cpp
  arena/referee.cpp
  arena/results.cpp
  arena/schedule.cpp
  arena/standings.cpp
  arena/varied_move.cpp
  bookmaking/book_builder.cpp
  bookmaking/census.cpp
  bookmaking/openings.cpp
  coach/exam.cpp
  coach/explain.cpp
  coach/forcing.cpp
  coach/game_tree.cpp
  coach/judgement.cpp
  coach/mistakes.cpp
  coach/plan.cpp
  coach/position_sampler.cpp
  coach/puzzle.cpp
  coach/puzzle_judge.cpp
  coach/puzzle_miner.cpp
  coach/review.cpp
  coach/scorecard.cpp
  course/game_summary.cpp
  course/ladder.cpp
  course/lesson_check.cpp
  course/opening_graph.cpp
  course/playing_record.cpp
  course/proven_moves.cpp
  course/repertoire.cpp
  course/repertoire_builder.cpp
  course/rungs.cpp
  friends/ledger.cpp
  friends/party.cpp
  friends/protocol.cpp
  friends/standing.cpp
  friends/welcome.cpp
  opponents/mcts_player.cpp
  opponents/player_spec.cpp
  opponents/run_bot.cpp
  opponents/outside/codingame_bot.cpp
  opponents/outside/environment.cpp
  opponents/outside/exec_bot.cpp
  opponents/outside/kaggle_bot.cpp
  opponents/outside/keeper.cpp
  opponents/outside/outside_player.cpp
  opponents/outside/process.cpp
  opponents/outside/uci_bot.cpp
  search/column_scores.cpp
  search/levels.cpp
  search/threats.cpp
  search/vector_path.cpp
  search/verdicts.cpp
  search/watch.cpp
  search/bits/zeroed_memory.cpp
  search/book/book.cpp
  search/engine/engine.cpp
  search/engine/shared.cpp
  search/engine/task.cpp
  search/lookahead/lookahead.cpp
  search/network/board_network.cpp
  search/network/evaluator.cpp
  search/network/layers.cpp
  search/network/network.cpp
  search/play/estimator.cpp
  support/dice.cpp
  support/helpers.cpp
  support/parallel.cpp
)
connect4_configure(connect4_player)
connect4_embed(connect4_player repertoire data/openings.txt)
connect4_embed(connect4_player openingBook data/opening-book.bin)
connect4_embed(connect4_player playNetwork data/play-network.bin)
connect4_embed(connect4_player orderNetwork data/order-network.bin)
connect4_embed(connect4_player puzzles data/puzzles.txt)
connect4_embed(connect4_player lessons data/lessons.txt)
connect4_embed(connect4_player kaggleHost src/player/opponents/outside/kaggle_host.py)
target_link_libraries(connect4_player PUBLIC connect4_board Threads::Threads)
connect4_publish(player
  player.hpp human_player.hpp random_player.hpp minimax_player.hpp match.hpp opponents/run_bot.hpp
  search/engine.hpp search/limits.hpp search/score.hpp search/timed_thinker.hpp
  search/vector_path.hpp)

# The network's inner loops are optimised in every kind of build, as the proof search is.
set_source_files_properties(search/network/layers.cpp search/network/evaluator.cpp PROPERTIES
  COMPILE_OPTIONS -O3 SKIP_UNITY_BUILD_INCLUSION ON)

include(search/solver/sources.cmake)
