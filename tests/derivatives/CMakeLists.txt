wsm5_test_program(test_no_derivatives SOURCES test_not_built.c ../../derivatives/api.c ../../derivatives/kernels.c
  LIBRARIES core_test_settings wsm5_deriving wsm5_cpu_only)
target_include_directories(test_no_derivatives BEFORE PRIVATE without_kernels)
wsm5_test(derivatives_not_built COMMAND test_no_derivatives LABELS derivatives)
if(NOT WSM5_HAVE_DERIVATIVES)
  wsm5_test(derivatives COMMAND sh -c "echo skipped: this build has no derivatives && exit 77")
  return()
endif()

foreach(subject any_state calls)
  wsm5_test_program(test_derivatives_${subject} SOURCES test_${subject}.c LIBRARIES core_test_settings wsm5_deriving wsm5_static)
  foreach(backend ${WSM5_INSTRUCTION_SETS})
    if(NOT backend STREQUAL scalar OR subject STREQUAL calls) # the others are held against it
      wsm5_test(derivatives_${subject}_${backend} COMMAND test_derivatives_${subject} ${backend} LABELS derivatives)
    endif()
  endforeach()
  wsm5_test(derivatives_${subject}_cuda COMMAND test_derivatives_${subject} cuda 5000 LABELS derivatives gpu)
endforeach()

wsm5_test_program(planted_derivatives SOURCES planted.c LIBRARIES wsm5_derivative_checks wsm5_deriving wsm5_static)
target_link_options(planted_derivatives PRIVATE LINKER:--wrap=wsm5_tangent,--wrap=wsm5_adjoint)
wsm5_test(derivatives_runit COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/runit.sh $<TARGET_FILE:planted_derivatives> LABELS derivatives)

if(WSM5_HAVE_FORTRAN)
  add_executable(derivatives_from_fortran from_fortran.f90)
  target_link_libraries(derivatives_from_fortran PRIVATE wsm5_fortran wsm5_derivatives)
  wsm5_test(derivatives_from_fortran COMMAND derivatives_from_fortran LABELS derivatives)
endif()
