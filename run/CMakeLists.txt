add_library(wsm5_run STATIC bundled.c input.c peer.c)
target_link_libraries(wsm5_run PUBLIC wsm5_cli wsm5_io ${CMAKE_DL_LIBS})

add_executable(wsm5_convert convert.c)
target_link_libraries(wsm5_convert PRIVATE wsm5_run wsm5_cpu_only)

foreach(folder driver mpi suite derivatives timing bench tune)
  add_subdirectory(${folder})
endforeach()
