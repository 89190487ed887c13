target_sources(connect4_player PRIVATE
  search/solver/proof_portable.cpp search/solver/solver.cpp search/solver/table.cpp
  search/solver/zeroed_memory.cpp)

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
