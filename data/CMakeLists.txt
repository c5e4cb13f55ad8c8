# Unpacks the cases into the build folder.
set(WSM5_DATA_DIR ${PROJECT_BINARY_DIR}/data CACHE INTERNAL "The unpacked cases")

foreach(archive sets edge wsm6 wsm3 wsm7 files mpas)
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/${archive}.tar.xz)
  set(stamp ${WSM5_DATA_DIR}/${archive}.unpacked)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  if(${source} IS_NEWER_THAN ${stamp})
    file(ARCHIVE_EXTRACT INPUT ${source} DESTINATION ${WSM5_DATA_DIR})
    file(TOUCH ${stamp})
  endif()
endforeach()
configure_file(wrfout_supercell.nc ${WSM5_DATA_DIR}/ COPYONLY)
configure_file(targets.txt ${WSM5_DATA_DIR}/ COPYONLY)
