# Workloads and timing, for the benchmark and the tuner. A program adds a library.
add_library(wsm5_timing STATIC
  domain.c entrant.c gpu.c levels.c method_fmas.c method_library.c method_peer.c
  method_copies.c workload.c)
wsm5_vectorise(method_fmas.c)
target_link_libraries(wsm5_timing PUBLIC wsm5_run wsm5_compare m)
if(WSM5_HAVE_OPENMP)
  target_link_libraries(wsm5_timing PRIVATE OpenMP::OpenMP_C)
endif()
