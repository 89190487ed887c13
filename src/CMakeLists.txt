# features -> textui -> player -> board
add_subdirectory(board)
add_subdirectory(player)
if(NOT CONNECT4_PROGRAM)
  return()
endif()

# The fuzzers need no coverage of the searches, which it would make many times slower.
if(CONNECT4_FUZZERS)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# With sanitizers, optimising the rest takes longer than its tests do.
add_compile_options($<$<CONFIG:Sanitized>:-O0>)
add_subdirectory(textui)
foreach(feature IN LISTS CONNECT4_FEATURES)
  connect4_add_feature(${feature})
endforeach()

# These mostly wait for a person or a bot, so a quicker build is worth more than faster code.
foreach(module textui learn arena online)
  if(TARGET connect4_${module})
    target_compile_options(connect4_${module} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
endforeach()

add_executable(connect4 main.cpp)
connect4_configure(connect4)
connect4_use(connect4 textui ${CONNECT4_FEATURES})
set_target_properties(connect4 PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
