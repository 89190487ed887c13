include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/connect4)
write_basic_package_version_file(connect4ConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT connect4Targets NAMESPACE connect4:: DESTINATION ${package_folder})
install(FILES cmake/connect4Config.cmake ${PROJECT_BINARY_DIR}/connect4ConfigVersion.cmake
        DESTINATION ${package_folder})

if(NOT CONNECT4_PROGRAM)
  return()
endif()

install(TARGETS connect4)
install(FILES packaging/connect4.6 DESTINATION ${CMAKE_INSTALL_MANDIR}/man6)
install(FILES packaging/connect4.bash RENAME connect4
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES LICENSE README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The connect4 authors")
  set(CPACK_PACKAGE_DESCRIPTION "It comes with C++ libraries for writing your own player.")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION games)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  include(CPack)
endif()
