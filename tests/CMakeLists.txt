include(${PROJECT_SOURCE_DIR}/cmake/catch.cmake)

# Settings for whatever is built from this folder. A test may include any header of src/.
add_library(test_support INTERFACE)
target_include_directories(test_support INTERFACE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_support INTERFACE connect4_player)
target_compile_definitions(test_support INTERFACE
  CONNECT4_SOURCE="${PROJECT_SOURCE_DIR}"
  CONNECT4_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data"
  CONNECT4_BINARY="${PROJECT_BINARY_DIR}/connect4")
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  target_compile_definitions(test_support INTERFACE CONNECT4_SANITIZED)
  # These repeat long searches, read huge files or start hundreds of bots.
  set(selection TEST_SPEC ~[long])
endif()

# Builds <name>_tests from the .cpp files under these folders.
function(connect4_add_tests name)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  if(NOT sources)
    return()
  endif()
  set(target ${name}_tests)
  add_executable(${target} ${sources})
  connect4_configure(${target})
  target_link_libraries(${target} PRIVATE test_support Catch2::Catch2WithMain)
  if(NOT name STREQUAL library)
    target_link_libraries(${target} PRIVATE whole_program)
    add_dependencies(${target} connect4)
  endif()
  # Catch2's macros take long to optimise, and to check for undefined behaviour.
  target_compile_options(${target} PRIVATE -O0 $<$<CONFIG:Sanitized>:-fno-sanitize=undefined>)
  catch_discover_tests(${target} ${selection} PROPERTIES TIMEOUT 600)
endfunction()

connect4_add_tests(library board player)
add_executable(every_search portability/every_search.cpp)
connect4_configure(every_search)
target_link_libraries(every_search PRIVATE test_support)
if(NOT CONNECT4_PROGRAM)
  return()
endif()

# Tests run the program inside their own process, with the features that main.cpp lists.
add_library(whole_program STATIC ${PROJECT_SOURCE_DIR}/src/main.cpp)
connect4_configure(whole_program)
connect4_use(whole_program textui ${CONNECT4_FEATURES})
target_compile_definitions(whole_program PRIVATE main=unusedMain)

# It walks tens of millions of positions, so it is optimised, and left out of sanitized builds.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  add_executable(check_strategy strategy/check_strategy.cpp)
  connect4_configure(check_strategy)
  target_compile_options(check_strategy PRIVATE -O2)
  add_test(NAME "The strategy beats every defence"
           COMMAND check_strategy ${PROJECT_SOURCE_DIR}/data/strategy.txt)
  add_test(NAME "The strategy's checker finds a defence once the marks are gone"
           COMMAND sh -c "sed '/^[.123+x]*$/s/././g' \"$0\" | \"$1\" /dev/stdin"
                   ${PROJECT_SOURCE_DIR}/data/strategy.txt $<TARGET_FILE:check_strategy>)
  set_tests_properties("The strategy's checker finds a defence once the marks are gone" PROPERTIES
                       PASS_REGULAR_EXPRESSION "Some defence holds, in [0-9][0-9]")
endif()

connect4_add_tests(textui textui)
connect4_add_tests(end_to_end end_to_end)
foreach(feature IN LISTS CONNECT4_FEATURES)
  connect4_add_tests(${feature} features/${feature})
endforeach()

# fuzz/<module>_readers.cpp says what must hold for that module's readers.
set(readers fuzz/readers.cpp)
foreach(module textui ${CONNECT4_FEATURES})
  file(GLOB own CONFIGURE_DEPENDS fuzz/${module}_readers.cpp)
  list(APPEND readers ${own})
endforeach()
add_library(fuzz_readers OBJECT ${readers})
connect4_configure(fuzz_readers)
target_compile_options(fuzz_readers PRIVATE -O0)
target_link_libraries(fuzz_readers PUBLIC test_support whole_program)
connect4_add_tests(corpus fuzz/replay)
target_link_libraries(corpus_tests PRIVATE fuzz_readers)

if(CONNECT4_FUZZERS)
  add_executable(fuzz_target fuzz/fuzz_target.cpp)
  connect4_configure(fuzz_target)
  target_link_libraries(fuzz_target PRIVATE fuzz_readers)
  target_link_options(fuzz_target PRIVATE -fsanitize=fuzzer)
endif()
