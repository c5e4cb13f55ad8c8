# Compiler settings and output folders that every target shares.
option(WSM5_TESTS "Build the tests" ON)
option(WSM5_WERROR "Treat warnings as errors" OFF)
option(WSM5_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_CUDA_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

include(GNUInstallDirs)
file(RELATIVE_PATH lib_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set(CMAKE_INSTALL_RPATH $ORIGIN/${lib_from_bin})
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON) # for a NetCDF or an MPI outside the system's folders

add_compile_definitions($<$<COMPILE_LANGUAGE:C>:_XOPEN_SOURCE=700> _FILE_OFFSET_BITS=64)
# Equal bits on every machine need every multiply and add to stay as written.
add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-ffp-contract=off;-fno-fast-math;-fno-math-errno>")
add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-Wall;-Wextra;-Wshadow>" $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes>)
if(CMAKE_C_COMPILER_ID MATCHES Clang)
  # Masks are joined by & and | even where they are bool; omitted members are meant to be zero; and
  # `omp simd` is only a hint.
  add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-Wno-bitwise-instead-of-logical>"
    "$<$<COMPILE_LANGUAGE:C>:-Wno-missing-field-initializers;-Wno-pass-failed>")
endif()
if(WSM5_WERROR)
  add_compile_options($<$<COMPILE_LANGUAGE:C,CXX,Fortran>:-Werror>)
  add_compile_options($<$<COMPILE_LANGUAGE:CUDA>:--Werror=all-warnings>)
endif()

if(WSM5_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  # At -O2 the instrumented physics takes three times as long to compile.
  set(flags ${sanitizers} -O1 -g1 -fno-omit-frame-pointer)
  add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX,Fortran>:${flags}>")
  add_link_options(${sanitizers})
endif()

# For sources whose plain loops pass over whole files, which GCC's -O2 leaves scalar.
function(wsm5_vectorise)
  set(optimised $<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${WSM5_SANITIZE}>>>)
  set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS "-fopenmp-simd;$<${optimised}:-O3>")
endfunction()

# Hidden visibility does not reach the runtimes that are linked in statically; this does.
function(wsm5_export_only_public_symbols target)
  set(script ${PROJECT_SOURCE_DIR}/cmake/exports.map)
  target_link_options(${target} PRIVATE LINKER:--version-script=${script})
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${script})
endfunction()
