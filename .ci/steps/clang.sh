# shellcheck shell=bash
# The CPU's bits, and forks among threads, with clang and LLVM's OpenMP. Needs: tools.
CC=clang scripts/build build-clang all -DWSM5_WERROR=ON -DWSM5_{CUDA,OPENCL,FORTRAN,MPI,DERIVATIVES}=OFF
ctest --test-dir build-clang --output-on-failure --no-tests=error --timeout 120 \
    --tests-regex '^(hashes|properties|rates)_(scalar|avx2|avx512)$|^python_(step|wrfout)$'
