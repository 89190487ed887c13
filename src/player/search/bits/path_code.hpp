// The solver is compiled once for each vector path, and the linker keeps one copy of each inline
// function of a given name. So that it cannot hand a processor the copy that is too new for it, no
// file is compiled with newer instructions as a whole. Only *path code* gets them: what stands
// between these two macros, inside a namespace named after the path. Everything else, the standard
// library included, is the same in every file. It must neither call path code nor take a vector
// by value.
//
// A file chooses its path by defining CONNECT4_PATH and CONNECT4_INSTRUCTIONS before any include.
#pragma once

#define CONNECT4_PRAGMA(text) _Pragma(#text)

#ifndef CONNECT4_PATH
#define CONNECT4_PATH portable
#define CONNECT4_ALLOW(instructions)
#define CONNECT4_END_PATH_CODE
#elif defined(__clang__)
#define CONNECT4_ALLOW(instructions) \
    CONNECT4_PRAGMA(                 \
        clang attribute push(__attribute__((target(instructions))), apply_to = function))
#define CONNECT4_END_PATH_CODE CONNECT4_PRAGMA(clang attribute pop)
#else
#define CONNECT4_ALLOW(instructions) \
    CONNECT4_PRAGMA(GCC push_options) CONNECT4_PRAGMA(GCC target(instructions))
#define CONNECT4_END_PATH_CODE CONNECT4_PRAGMA(GCC pop_options)
#endif

#define CONNECT4_BEGIN_PATH_CODE CONNECT4_ALLOW(CONNECT4_INSTRUCTIONS)
