find_package(Catch2 REQUIRED)
include(Catch)
