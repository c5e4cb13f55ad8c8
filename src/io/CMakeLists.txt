# All that a host model needs to capture its calls and to sum its rates.
add_library(wsm5_io_snapshots STATIC dataset.c large_memory.c output_file.c pool.c rate_sums.c records.c
  snapshot.c snapshot_forms.c snapshot_layout.c wrf_outputs.c)
target_link_libraries(wsm5_io_snapshots PUBLIC wsm5_base)

add_library(wsm5_io STATIC
  files.c perturb.c sums_folder.c sums_tile.c units.c value_coding.c variables.c wrf_input.c wrf_rules.c wrf_variables.c)
target_link_libraries(wsm5_io PUBLIC wsm5_io_snapshots PRIVATE $<TARGET_NAME_IF_EXISTS:OpenMP::OpenMP_C>)
wsm5_vectorise(dataset.c rate_sums.c records.c value_coding.c wrf_rules.c wrf_variables.c)

if(WSM5_HAVE_NETCDF)
  target_sources(wsm5_io PRIVATE
    netcdf_classic.c netcdf_digest.c netcdf_file.c netcdf_relations.c netcdf_sums.c netcdf_variables.c
    wrfout_carry.c wrfout_perturb.c wrfout_read.c wrfout_write.c)
  target_link_libraries(wsm5_io PRIVATE PkgConfig::NETCDF Threads::Threads ${CMAKE_DL_LIBS})
else()
  target_sources(wsm5_io PRIVATE wrfout_absent.c)
endif()
