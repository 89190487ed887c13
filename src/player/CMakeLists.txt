connect4_module(board)
# The installed headers include "../board/...". Make must find them by that path too, or it would
# take every file that uses them for out of date.
file(CREATE_LINK ${connect4_SOURCE_DIR}/src/board ${connect4_BINARY_DIR}/modules/player/src/board SYMBOLIC)
target_link_libraries(connect4_player PUBLIC Threads::Threads)
connect4_embed(connect4_player openingBook data/opening-book.bin)
connect4_embed(connect4_player playNetwork data/play-network.bin)
connect4_embed(connect4_player orderNetwork data/order-network.bin)
connect4_publish(player
  player.hpp human_player.hpp random_player.hpp minimax_player.hpp match.hpp opponents/run_bot.hpp
  search/engine.hpp search/limits.hpp search/score.hpp search/timed_thinker.hpp
  search/vector_path.hpp)

# The network's inner loops are optimised in every kind of build.
set_source_files_properties(search/network/evaluator.cpp PROPERTIES
  COMPILE_OPTIONS -O3 SKIP_UNITY_BUILD_INCLUSION ON)

# So is the proof search. Each of its files chooses its own instructions (see bits/path_code.hpp),
# so it cannot share a translation unit.
set(x86_proofs search/solver/proof_avx2.cpp search/solver/proof_avx512.cpp)
set_source_files_properties(search/solver/proof_portable.cpp ${x86_proofs} PROPERTIES
  COMPILE_OPTIONS "-O3;$<$<CXX_COMPILER_ID:GNU>:-finline-limit=10000>" SKIP_UNITY_BUILD_INCLUSION ON)

# Systems have several names for this processor, so the compiler is asked.
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(__x86_64__ "" CONNECT4_X86_64)
if(CONNECT4_X86_64 AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  target_compile_definitions(connect4_player PRIVATE CONNECT4_X86_VECTORS)
else()
  set_source_files_properties(${x86_proofs} PROPERTIES HEADER_FILE_ONLY ON)
endif()
