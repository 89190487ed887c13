target_sources(connect4_player PRIVATE
  search/solver/solver.cpp search/solver/table.cpp)

set(proofs search/solver/proof_portable.cpp)

# Systems have several names for this processor, so the compiler is asked.
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(__x86_64__ "" CONNECT4_X86_64)
if(CONNECT4_X86_64 AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  list(APPEND proofs search/solver/proof_avx2.cpp search/solver/proof_avx512.cpp)
  target_compile_definitions(connect4_player PRIVATE CONNECT4_X86_VECTORS)
endif()

# The proof search is optimised in every kind of build. Each file chooses its own instructions (see
# bits/path_code.hpp), so it cannot share a translation unit or a precompiled header.
target_sources(connect4_player PRIVATE ${proofs})
set_source_files_properties(${proofs} PROPERTIES
  COMPILE_OPTIONS "-O3;$<$<CXX_COMPILER_ID:GNU>:-finline-limit=10000>"
  SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
