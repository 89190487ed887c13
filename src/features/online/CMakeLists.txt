connect4_feature()

find_package(OpenSSL 1.1.1 REQUIRED)
find_path(ASIO_INCLUDE_DIR asio.hpp REQUIRED)
target_include_directories(connect4_online SYSTEM PRIVATE ${ASIO_INCLUDE_DIR})
target_link_libraries(connect4_online PRIVATE OpenSSL::SSL)
# Asio is slow to compile, and a few lines a second need no optimiser.
set_source_files_properties(network.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O0)
