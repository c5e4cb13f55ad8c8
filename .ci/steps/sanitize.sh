# shellcheck shell=bash
# The tests under the address and undefined-behaviour sanitizers. Needs: tools.
# It leaves out the slowest, which have shorter kin.
make test BUILD=build-sanitize CMAKE_FLAGS='-DWSM5_SANITIZE=ON -DWSM5_VECTORS=widest -DWSM5_CUDA=OFF -DWSM5_OPENCL=OFF -DWSM5_DERIVATIVES=OFF' \
    CTEST_FLAGS='--label-exclude gpu --exclude-regex "neon|python_(study|tutorial|explain)|garbage_avx"'
