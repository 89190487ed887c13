add_library(connect4_player STATIC
  dice.cpp
  human_player.cpp
  levels.cpp
  match.cpp
  minimax_player.cpp
  player.cpp
  player_spec.cpp
  random_player.cpp
  referee.cpp
  coach/explain.cpp
  coach/puzzle.cpp
  coach/puzzle_miner.cpp
  coach/review.cpp
  coach/tactics.cpp
  search/engine.cpp
  search/vector_path.cpp
  search/watch.cpp
  search/zeroed_memory.cpp
  search/book/book.cpp
  search/book/book_builder.cpp
  search/book/census.cpp
  search/book/openings.cpp
  search/lookahead/lookahead.cpp
  search/solver/proof_portable.cpp
  search/solver/solver.cpp
  search/solver/table.cpp
)
connect4_configure(connect4_player)
connect4_embed(connect4_player openingBook opening-book.bin)
connect4_embed(connect4_player puzzles puzzles.txt)
target_link_libraries(connect4_player PUBLIC connect4_board Threads::Threads)
connect4_publish(player
  player.hpp human_player.hpp random_player.hpp minimax_player.hpp match.hpp
  search/engine.hpp search/limits.hpp search/score.hpp search/vector_path.hpp)

# The proof search is optimised and wholly inlined in every kind of build. Besides speed, that keeps
# a helper compiled for AVX from being the copy that the linker picks for the portable path.
set(proof_flags -O3 $<$<CXX_COMPILER_ID:GNU>:-finline-limit=10000>)
set_source_files_properties(search/solver/proof_portable.cpp PROPERTIES COMPILE_OPTIONS "${proof_flags}")

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  set(avx2_flags ${proof_flags} -mavx2 -mbmi -mbmi2 -mpopcnt)
  set(avx512_flags ${avx2_flags} -mavx512f -mavx512dq -mavx512vl -mavx512vpopcntdq)
  foreach(path avx2 avx512)
    target_sources(connect4_player PRIVATE search/solver/proof_${path}.cpp)
    set_source_files_properties(search/solver/proof_${path}.cpp PROPERTIES COMPILE_OPTIONS "${${path}_flags}")
  endforeach()
  target_compile_definitions(connect4_player PRIVATE CONNECT4_X86_VECTORS)
endif()
