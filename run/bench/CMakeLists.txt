# Workloads and timing, which the tuner shares. A program adds a library and a form of gpu.h.
add_library(wsm5_timing STATIC
  domain.c entrant.c levels.c method_library.c method_peer.c method_yardstick.c workload.c)
target_link_libraries(wsm5_timing PUBLIC wsm5_cli wsm5_io wsm5_compare ${CMAKE_DL_LIBS} m)
if(WSM5_HAVE_OPENMP)
  target_link_libraries(wsm5_timing PRIVATE OpenMP::OpenMP_C)
else()
  target_compile_options(wsm5_timing PRIVATE -Wno-unknown-pragmas)
endif()

# The CUDA runtime itself comes with the library.
if(WSM5_HAVE_CUDA)
  add_library(wsm5_timing_gpu OBJECT gpu_cuda.c)
  target_include_directories(wsm5_timing_gpu SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
else()
  add_library(wsm5_timing_gpu OBJECT gpu_absent.c)
endif()
target_link_libraries(wsm5_timing_gpu PUBLIC wsm5_headers)

add_library(wsm5_bench_objects OBJECT heat.c main.c report.c report_json.c targets.c)
target_link_libraries(wsm5_bench_objects PUBLIC wsm5_timing)

add_executable(wsm5_bench)
target_link_libraries(wsm5_bench PRIVATE wsm5_bench_objects wsm5_timing_gpu wsm5_timing wsm5_static)

add_custom_target(bench
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/make_bench $<TARGET_FILE:wsm5_bench>
          ${PROJECT_BINARY_DIR}/bench.json
  DEPENDS wsm5_bench
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  USES_TERMINAL VERBATIM)
