# Settings for every target of the project.
function(connect4_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow
                         $<$<BOOL:${CONNECT4_WERROR}>:-Werror>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # When optimising, GCC raises these falsely inside std::string, std::vector and std::optional.
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-stringop-overflow -Wno-maybe-uninitialized)
  endif()
  if(CMAKE_BUILD_TYPE STREQUAL Release AND NOT DEFINED CMAKE_UNITY_BUILD)
    # Most of the time goes on library headers, so they are read once for several files.
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 24)
  endif()
endfunction()

# Lets the target include and call these modules, and the modules that they use.
function(connect4_use target)
  foreach(module IN LISTS ARGN)
    if(NOT TARGET connect4_${module})
      message(FATAL_ERROR "${target} uses \"${module}\", and there is no such folder in src/features.")
    endif()
    target_link_libraries(${target} PUBLIC connect4_${module})
    target_include_directories(${target} PRIVATE $<TARGET_PROPERTY:connect4_${module},INCLUDE_DIRECTORIES>)
  endforeach()
endfunction()

# Builds every .cpp file under this folder as the library connect4_<folder>. The arguments name the
# modules that it may use. Its include path holds links to those folders alone, so including any
# other folder is a compile error.
function(connect4_module)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(connect4_${name} STATIC ${sources})
  connect4_configure(connect4_${name})

  set(root ${connect4_BINARY_DIR}/modules/${name}/src)
  file(RELATIVE_PATH folder ${connect4_SOURCE_DIR}/src ${CMAKE_CURRENT_SOURCE_DIR})
  file(MAKE_DIRECTORY ${root}/features)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${folder} SYMBOLIC)
  target_include_directories(connect4_${name} PRIVATE ${root})
  connect4_use(connect4_${name} ${ARGN})
endfunction()

# connect4_module(), for a folder of src/features. The arguments name the other features it uses.
function(connect4_feature)
  foreach(other IN LISTS ARGN)
    connect4_add_feature(${other})
  endforeach()
  connect4_module(textui ${ARGN})
endfunction()

function(connect4_add_feature name)
  set(folder ${connect4_SOURCE_DIR}/src/features/${name})
  if(NOT TARGET connect4_${name} AND EXISTS ${folder})
    add_subdirectory(${folder} ${connect4_BINARY_DIR}/src/features/${name})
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

# Compiles a file of the project into the target. Code that reads it declares
# `namespace connect4::embedded { std::string_view <function>(); }`.
function(connect4_embed target function file)
  set(path ${connect4_SOURCE_DIR}/${file})
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}_data.cpp)
  configure_file(${connect4_SOURCE_DIR}/cmake/embedded_data.cpp.in ${source} @ONLY)
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS ${path} SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
