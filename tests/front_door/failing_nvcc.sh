#!/usr/bin/env bash
# An nvcc that is there and does not work is reported with its own reason.
# shellcheck source=tests/check.sh
source "$WSM5_SOURCE/tests/check.sh"

configure_with_nvcc_that_says() {
    printf '#!/bin/sh\necho "%s" >&2\nexit 1\n' "$1" >nvcc
    chmod +x nvcc
    CUDACXX=$PWD/nvcc exits_with 0 cmake -S "$WSM5_SOURCE" -B build \
        -DWSM5_{TESTS,VECTORS,OPENCL,MPI,FORTRAN,NETCDF,PNG}=OFF
}

rm -rf build
configure_with_nvcc_that_says 'crt/host_config.h:132:2: error: #error -- unsupported GNU version! gcc versions later than 11 are not supported! The nvcc flag'
says "CUDA +off: .*/nvcc rejects the host's compiler .*later than 11 are not supported.*CUDAHOSTCXX"
configure_with_nvcc_that_says 'nvcc fatal   : Failed to preprocess host compiler properties.'
says 'CUDA +off: .*/nvcc does not work: .*Failed to preprocess'
