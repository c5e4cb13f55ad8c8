# Compiler settings and output folders that every target shares.
option(WSM5_TESTS "Build the tests" ON)
option(WSM5_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

add_compile_definitions($<$<COMPILE_LANGUAGE:C>:_XOPEN_SOURCE=700> _FILE_OFFSET_BITS=64)
# Equal bits on every machine need every multiply and add to stay as written.
add_compile_options("$<$<COMPILE_LANGUAGE:C>:-ffp-contract=off;-fno-fast-math;-fno-math-errno>")
add_compile_options("$<$<COMPILE_LANGUAGE:C>:-Wall;-Wextra;-Wshadow;-Wstrict-prototypes>")
if(WSM5_WERROR)
  add_compile_options($<$<COMPILE_LANGUAGE:C,Fortran>:-Werror>)
endif()
