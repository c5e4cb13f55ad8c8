# Names no library of the physics: each driver links its own.
add_library(wsm5_driver_parts STATIC
  benchmark_line.c driver.c driver_report.c driver_request.c driver_steps.c guarded_state.c
  peer_steps.c simulator_check.c)
target_link_libraries(wsm5_driver_parts PUBLIC wsm5_run
  PRIVATE wsm5_compare $<TARGET_NAME_IF_EXISTS:OpenMP::OpenMP_C>)

add_executable(wsm5_driver_vanilla vanilla.c)
target_link_libraries(wsm5_driver_vanilla PRIVATE wsm5_driver_parts wsm5_cpu_only)

if(WSM5_HAVE_CUDA OR WSM5_HAVE_OPENCL)
  add_executable(wsm5_driver_chocolate chocolate.c)
  target_link_libraries(wsm5_driver_chocolate PRIVATE wsm5_driver_parts wsm5_static)
endif()
