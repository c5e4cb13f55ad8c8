#!/bin/bash
# Builds the library for AArch64 and checks its bits under an emulator.
set -euo pipefail

for tool in aarch64-linux-gnu-gcc qemu-aarch64; do
    if ! command -v $tool >/dev/null; then
        echo "skipped: $tool is not installed"
        exit 77
    fi
done

cmake -S "$WSM5_SOURCE" -B arm -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DWSM5_WERROR=ON -DWSM5_CUDA=OFF -DWSM5_NETCDF=OFF \
    -DWSM5_PNG=OFF -DWSM5_FORTRAN=OFF -DWSM5_MPI=OFF >/dev/null
cmake --build arm --parallel 2 --target test_hashes test_properties >/dev/null

# A skip inside would hide a missing back end, so here it is a failure.
on_arm() { qemu-aarch64 -L /usr/aarch64-linux-gnu "arm/tests/bin/$1" "${@:2}" || exit 1; }
on_arm test_hashes neon
on_arm test_properties neon 2000
