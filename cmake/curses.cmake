# Finds ncurses with wide characters. FindCurses insists that it be called ncursesw and have a
# folder of that name, but macOS and the BSDs call it ncurses and have a plain curses.h.
find_library(CURSES_LIBRARY NAMES ncursesw ncurses REQUIRED)
get_filename_component(curses_folder ${CURSES_LIBRARY} DIRECTORY)
find_path(CURSES_INCLUDE_DIRS curses.h HINTS ${curses_folder}/../include PATH_SUFFIXES ncursesw REQUIRED)
set(CURSES_LIBRARIES ${CURSES_LIBRARY})

# Some systems keep the terminal database in a library of its own.
find_library(CURSES_TINFO_LIBRARY NAMES tinfow tinfo PATHS ${curses_folder} NO_DEFAULT_PATH)
if(CURSES_TINFO_LIBRARY)
  list(APPEND CURSES_LIBRARIES ${CURSES_TINFO_LIBRARY})
endif()
