# shellcheck shell=bash
# One scheme for all of the default processors and GPUs, which `test` leaves out. Needs: tools.
CUDAARCHS='' scripts/build build-architectures wsm5_driver_chocolate -DWSM5_WERROR=ON \
    -DWSM5_SCHEMES=wrf4 -DWSM5_{TESTS,OPENCL,NETCDF,FORTRAN,MPI}=OFF
strings build-architectures/bin/wsm5_driver_chocolate | grep -E -- '-arch sm_90' | sort -u
cmake --build build-architectures --target wsm5_avx512_wrf4_32_{tangent,adjoint}
