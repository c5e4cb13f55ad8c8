set(fortran_source ${PROJECT_SOURCE_DIR}/fortran)

wsm5_test_program(test_wrf_settings
  SOURCES test_settings.c ${fortran_source}/wrf/settings.c LIBRARIES wsm5_cpu_only)
wsm5_test(wrf_settings COMMAND test_wrf_settings)

wsm5_test_program(test_wrf_entry
  SOURCES test_entry.c LIBRARIES wsm5_wrf wsm5_shared wsm5_io Threads::Threads)
wsm5_test(wrf_entry COMMAND test_wrf_entry cpu)
wsm5_test(wrf_entry_gpu COMMAND test_wrf_entry cuda LABELS gpu)

if(NOT WSM5_HAVE_FORTRAN OR NOT CMAKE_Fortran_COMPILER_ID STREQUAL GNU)
  wsm5_test(fortran COMMAND sh -c "echo skipped: these tests need gfortran && exit 77")
  return()
endif()

# WRF's flags, with those of its debug build.
function(fortran_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;OPTIONS")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES})
  target_compile_options(${name} PRIVATE -O1 -std=f2018 -Wall -Wextra ${arg_OPTIONS} -fopenmp
    -fconvert=big-endian -frecord-marker=4 -fcheck=bounds,do,pointer,recursion
    -ffpe-trap=invalid,zero,overflow)
  target_link_options(${name} PRIVATE -fopenmp)
  set_target_properties(${name} PROPERTIES
    Fortran_FORMAT FREE Fortran_MODULE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${name}_modules)
endfunction()

file(GLOB shared_parts ${fortran_source}/wrf/*.inc)

# As WRF's make build hands a module on. Sets `module` and `preprocessed`.
macro(preprocess_as_wrf name)
  set(module ${fortran_source}/${name}.F)
  set(preprocessed ${CMAKE_CURRENT_BINARY_DIR}/${name}.f90)
  set(cpp ${CMAKE_C_COMPILER} -E -x c -P -nostdinc -traditional-cpp)
  add_custom_command(OUTPUT ${preprocessed} DEPENDS ${module} ${shared_parts}
    COMMAND ${cpp} -Dwrfmodel ${module} -o ${name}.i
    COMMAND ${cpp} ${name}.i -o ${preprocessed})
  set_source_files_properties(${module} ${preprocessed} PROPERTIES
    COMPILE_OPTIONS -Wno-unused-dummy-argument)
endmacro()

preprocess_as_wrf(module_mp_wsm6)
set(host ccpp_kind_types.f90 ${fortran_source}/physics_mmm/mp_wsm6.F90
  ${fortran_source}/physics_mmm/mp_wsm6_effectRad.F90 model_state.f90 graupel_host.F90)
set(options -ffree-line-length-none -Wno-unused-dummy-argument -Wno-unused-parameter)
fortran_program(graupel_single SOURCES ${preprocessed} ${host} LIBRARIES wsm5_wrf OPTIONS ${options})
fortran_program(graupel_double SOURCES ${module} ${host} LIBRARIES wsm5_wrf
  OPTIONS ${options} -fdefault-real-8)

fortran_program(graupel_mpas SOURCES mpas_framework.f90 ${module} ${host} LIBRARIES wsm5_wrf
  OPTIONS ${options} -DCORE_ATMOSPHERE)

set(WSM5_OFFLOAD -foffload=disable CACHE STRING "How gfortran compiles the OpenACC host for a GPU")
separate_arguments(offload UNIX_COMMAND "-fopenacc ${WSM5_OFFLOAD}")
add_executable(openacc_host ${module} model_state.f90 openacc_host.f90)
set_target_properties(openacc_host PROPERTIES Fortran_FORMAT FREE Fortran_MODULE_DIRECTORY openacc_modules)
target_compile_options(openacc_host PRIVATE -O1 -Wall -fconvert=big-endian ${options} ${offload})
target_link_libraries(openacc_host PRIVATE wsm5_wrf)
target_link_options(openacc_host PRIVATE ${offload})
set(script bash ${CMAKE_CURRENT_SOURCE_DIR}/openacc.sh $<TARGET_FILE:openacc_host>)
wsm5_test(fortran_openacc COMMAND env ACC_DEVICE_TYPE=host ${script})
if(NOT WSM5_OFFLOAD MATCHES disable)
  wsm5_test(fortran_openacc_on_gpu COMMAND ${script} gpu LABELS gpu)
endif()

foreach(scheme wsm3 wsm7)
  preprocess_as_wrf(module_mp_${scheme})
  list(APPEND family_single ${preprocessed})
  list(APPEND family_double ${module})
endforeach()
fortran_program(family_single SOURCES ${family_single} family_host.F90 LIBRARIES wsm5_wrf wsm5_fortran
  OPTIONS ${options})
fortran_program(family_double SOURCES ${family_double} family_host.F90 LIBRARIES wsm5_wrf wsm5_fortran
  OPTIONS ${options} -fdefault-real-8)

preprocess_as_wrf(module_mp_wsm5)
# One host gets the module as WRF's make build hands it on, the other as it is.
set(host model_state.f90 model_physics.f90 stand_in.f90)
fortran_program(stand_in_single SOURCES ${preprocessed} ${host} LIBRARIES wsm5_wrf)
fortran_program(stand_in_double SOURCES ${module} ${host} LIBRARIES wsm5_wrf
  OPTIONS -fdefault-real-8)
fortran_program(stand_in_xeon SOURCES ${module} ${host} LIBRARIES wsm5_wrf
  OPTIONS -DXEON_OPTIMIZED_WSM5)
fortran_program(accel_host SOURCES ${module} model_state.f90 accel_host.f90 LIBRARIES wsm5_wrf
  OPTIONS -D_ACCEL)
fortran_program(test_fortran_api SOURCES model_state.f90 test_api.f90 LIBRARIES wsm5_fortran)
fortran_program(fortran_example SOURCES ${fortran_source}/example.f90 LIBRARIES wsm5_fortran)

foreach(script bits api captures errors graupel family)
  wsm5_test(fortran_${script}
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()
