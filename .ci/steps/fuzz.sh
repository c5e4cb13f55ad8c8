# shellcheck shell=bash
# A short run of each parser's fuzzer. Needs: tools.
CC=clang scripts/build build-fuzz fuzzers -DWSM5_FUZZ=ON \
    -DWSM5_{VECTORS,CUDA,OPENCL,FORTRAN,MPI,OPENMP,DERIVATIVES}=OFF
ctest --test-dir build-fuzz --label-regex fuzz --output-on-failure --no-tests=error
