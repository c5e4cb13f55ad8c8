if(NOT WSM5_HAVE_MPI OR NOT MPIEXEC_EXECUTABLE)
  wsm5_test(mpi COMMAND sh -c "echo skipped: these tests need MPI and mpirun && exit 77")
  return()
endif()

set(here ${CMAKE_CURRENT_SOURCE_DIR})
wsm5_test(mpi_bits COMMAND bash ${here}/bits.sh ${MPIEXEC_EXECUTABLE})
wsm5_test(mpi_errors COMMAND bash ${here}/errors.sh ${MPIEXEC_EXECUTABLE})
wsm5_test(mpi_gpu COMMAND bash ${here}/gpu.sh ${MPIEXEC_EXECUTABLE} LABELS gpu)
