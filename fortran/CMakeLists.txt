# The one library on WRF's link line. It holds its own copy of libwsm5, and is all C, so that WRF
# may be built with any Fortran compiler.
add_library(wsm5_wrf SHARED
  wrf/entry.c wrf/device_arrays.c wrf/host.c wrf/settings.c wrf/capture.c wrf/call_count.c wrf/radius_limits.c wrf/summing.c)
target_link_libraries(wsm5_wrf PRIVATE wsm5_io_snapshots wsm5_static Threads::Threads)
target_link_options(wsm5_wrf PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(wsm5_wrf PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

include(wsm5_api.cmake)
if(WSM5_HAVE_FORTRAN)
  add_library(wsm5_fortran STATIC ${CMAKE_CURRENT_BINARY_DIR}/wsm5_api.f90 wsm5_derivatives.f90)
  target_link_libraries(wsm5_fortran PUBLIC wsm5_shared)
  target_include_directories(wsm5_fortran INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/modules>)
  set_target_properties(wsm5_fortran PROPERTIES
    Fortran_MODULE_DIRECTORY ${PROJECT_BINARY_DIR}/modules)
  target_compile_options(wsm5_fortran PRIVATE
    "$<$<Fortran_COMPILER_ID:GNU>:-std=f2008;-Wall;-Wextra>")
endif()
