add_library(wsm5_io STATIC
  dataset.c files.c json.c output_file.c records.c snapshot.c snapshot_layout.c wrf_variables.c)
target_link_libraries(wsm5_io PUBLIC wsm5_base)

target_sources(wsm5_io PRIVATE wrfout_absent.c)
