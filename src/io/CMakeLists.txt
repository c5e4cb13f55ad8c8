# Snapshots alone, for a host model that captures its calls.
add_library(wsm5_io_snapshots STATIC dataset.c output_file.c records.c snapshot.c snapshot_layout.c)
target_link_libraries(wsm5_io_snapshots PUBLIC wsm5_base)

add_library(wsm5_io STATIC files.c json.c wrf_variables.c ../base/text_lines.c)
target_link_libraries(wsm5_io PUBLIC wsm5_io_snapshots)

target_sources(wsm5_io PRIVATE wrfout_absent.c)
