# shellcheck shell=bash
# One scheme for all of the default GPU architectures, where the other steps take one. Needs: tools.
CUDAARCHS='' scripts/build build-architectures wsm5_driver_chocolate -DWSM5_WERROR=ON -DWSM5_CUDA=ON \
    -DWSM5_SCHEMES=wrf4 -DWSM5_{TESTS,VECTORS,OPENCL,NETCDF,FORTRAN,MPI,DERIVATIVES}=OFF
strings build-architectures/bin/wsm5_driver_chocolate | grep -E -- '-arch sm_90' | sort -u
