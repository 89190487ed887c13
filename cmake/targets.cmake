# Settings for every target of the project. Its own sources include from src/.
function(connect4_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${connect4_SOURCE_DIR}/src)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow
                         $<$<BOOL:${CONNECT4_WERROR}>:-Werror>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # When optimising, GCC raises these falsely inside std::string, std::vector and std::optional.
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-stringop-overflow -Wno-maybe-uninitialized)
  endif()
  if(CMAKE_BUILD_TYPE STREQUAL Release AND NOT DEFINED CMAKE_UNITY_BUILD)
    # Most of the time goes on library headers, so they are read once for several files.
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 14)
  endif()
endfunction()

# Makes a module a library that others can use as connect4::<module>, with these headers as
# <connect4/<module>/...>. The build tree holds just those too, so FetchContent offers no more than
# an installation does.
function(connect4_publish module)
  add_library(connect4::${module} ALIAS connect4_${module})
  set_target_properties(connect4_${module} PROPERTIES EXPORT_NAME ${module} POSITION_INDEPENDENT_CODE ON)
  target_include_directories(connect4_${module} INTERFACE
                             $<BUILD_INTERFACE:${connect4_BINARY_DIR}/include>
                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  foreach(header IN LISTS ARGN)
    file(CONFIGURE OUTPUT ${connect4_BINARY_DIR}/include/connect4/${module}/${header}
         CONTENT "#include \"${CMAKE_CURRENT_SOURCE_DIR}/${header}\"\n")
  endforeach()
  if(CONNECT4_INSTALL)
    foreach(header IN LISTS ARGN)
      get_filename_component(folder ${header} DIRECTORY)
      install(FILES ${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/connect4/${module}/${folder})
    endforeach()
    install(TARGETS connect4_${module} EXPORT connect4Targets)
  endif()
endfunction()

# Compiles a file of the project into the target, as connect4::embedded::<function>().
function(connect4_embed target function file)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}_data.cpp)
  add_custom_command(
    OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} -DINPUT=${connect4_SOURCE_DIR}/${file}
            -DOUTPUT=${source} -P ${connect4_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${connect4_SOURCE_DIR}/${file} ${connect4_SOURCE_DIR}/cmake/embed.cmake
    VERBATIM)
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()
