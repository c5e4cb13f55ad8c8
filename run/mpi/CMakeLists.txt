if(WSM5_HAVE_MPI)
  add_executable(wsm5_driver_mpi main.c options.c ranks.c shared_snapshot.c)
  target_link_libraries(wsm5_driver_mpi PRIVATE wsm5_driver_parts wsm5_static MPI::MPI_C)
endif()
