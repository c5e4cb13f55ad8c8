# The OpenCL back end. Adds to gpu_objects, gpu_needs and gpu_definitions for the library.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*.h *.h *.cl)
set(schemes ${kernel_schemes})
list(REMOVE_DUPLICATES schemes)
foreach(name probe ${schemes})
  set(source opencl/kernels/step.cl)
  if(name STREQUAL probe)
    set(source opencl/kernels/probe.cl)
  endif()
  add_custom_command(OUTPUT ${name}.c ${name}.cl
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DSOURCE=${source} -DSCHEME=${name}
            -DNAME=wsm5_opencl_source_${name} -DOUTPUT=${name} -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
    DEPENDS embed.cmake ${headers} COMMENT "Embedding the OpenCL source of ${name}" VERBATIM)
  list(APPEND embedded ${name}.c)
endforeach()

add_library(wsm5_opencl_objects OBJECT
  bits_check.c clock.c devices.c driver.c flushing_ptx.c launch.c library.c memory.c programs.c
  ${embedded})
target_include_directories(wsm5_opencl_objects SYSTEM PRIVATE ${WSM5_OPENCL_HEADERS})
target_link_libraries(wsm5_opencl_objects PRIVATE wsm5_headers)
list(APPEND gpu_objects $<TARGET_OBJECTS:wsm5_opencl_objects>)

foreach(bits 32 64)
  add_library(wsm5_trials_${bits} OBJECT probe_on_cpu.c)
  target_compile_definitions(wsm5_trials_${bits} PRIVATE WSM5_REAL_BITS=${bits} WSM5_TRIALS=wsm5_trials_${bits})
  target_link_libraries(wsm5_trials_${bits} PRIVATE wsm5_headers)
  list(APPEND gpu_objects $<TARGET_OBJECTS:wsm5_trials_${bits}>)
endforeach()

set(gpu_objects ${gpu_objects} PARENT_SCOPE)
set(gpu_needs ${gpu_needs} ${CMAKE_DL_LIBS} PARENT_SCOPE)
set(gpu_definitions ${gpu_definitions} WSM5_HAVE_OPENCL PARENT_SCOPE)
