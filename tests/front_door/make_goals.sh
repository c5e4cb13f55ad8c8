#!/usr/bin/env bash
# The Makefile, in a copy of the checkout whose path has spaces, on a machine without CUDA.
# shellcheck source=tests/check.sh
source "$WSM5_SOURCE/tests/check.sh"

rm -rf "a checkout" "moved checkout"
mkdir "a checkout"
cd "a checkout"
for part in CMakeLists.txt Makefile runit cmake compare cuda data derivatives explain fortran opencl python run scripts src; do
    cp -r "$WSM5_SOURCE/$part" .
done
rm -rf data/{wsm5_in_*,wrf4,2008,edge}

export CUDACXX=/nonexistent/nvcc CMAKE_GENERATOR="Unix Makefiles" # as on a machine without Ninja
unset CMAKE_BUILD_TYPE CFLAGS
quick='-DCMAKE_BUILD_TYPE=Unoptimised -DWSM5_TESTS=OFF -DWSM5_FORTRAN=OFF -DWSM5_MPI=OFF'
quick+=' -DWSM5_VECTORS=OFF'
quick+=' -DCMAKE_C_FLAGS=-march=native' # users add it, and the scalar kernel must still build

block_is() {
    exits_with 0 grep -E '^WSM5_(XXX|YYY):' build/CMakeCache.txt
    says "XXX:STRING=$1\$"
    says "YYY:STRING=$2\$"
}

echo "The first ./runit builds only what it runs, and make adds the rest."
# shellcheck disable=SC2086
exits_with 0 env WSM5_SUITE_ONLY=cpu cmake -S . -B build $quick -DWSM5_OPENCL=OFF
exits_with 0 ./runit
says '^PASS'
[[ -z $(find build -name '*.o' -path '*instrumented*') ]] || fail "rates were built for the suite"
exits_with 3 ./wsm5_driver_vanilla build/data/wsm5_in_004 -o out --scale prevp=0
says 'make adds rates and levers'
exits_with 0 make vanilla
exits_with 0 ./runit --help
exits_with 0 ./wsm5_driver_vanilla build/data/wsm5_in_004 -o out --scale prevp=0

echo "WSM5_SCHEMES leaves schemes out, and they are refused by name."
exits_with 2 make vanilla WSM5_SCHEMES=wsm9
says 'WSM5_SCHEMES names wsm9'
exits_with 0 make vanilla WSM5_SCHEMES='wsm5;2008'
exits_with 0 ./wsm5_driver_vanilla build/data/wsm5_in_004 -o out
exits_with 3 ./wsm5_driver_vanilla build/data/wsm6/sets/winter_in -o out --scheme wsm6-hail
says 'lacks the scheme wsm6-hail'
exits_with 0 ./wsm5_driver_vanilla --describe --scheme wsm6
exits_with 0 make vanilla WSM5_SCHEMES=
exits_with 0 ./wsm5_driver_vanilla build/data/wsm6/sets/winter_in -o out --scheme wsm6-hail
rm build/CMakeCache.txt data/wsm5_in_*

echo "Without CUDA and OpenCL, make chocolate says so plainly."
mkdir no-packages
exits_with 2 env PKG_CONFIG_LIBDIR="$PWD/no-packages" PKG_CONFIG_PATH= CMAKE_PREFIX_PATH= \
    make chocolate XXX=32 YYY=8 CMAKE_FLAGS="$quick -DWSM5_OPENCL=OFF"
says 'GPU driver needs CUDA or OpenCL'
says 'CUDA .*nvcc'
block_is 32 8
exits_with 0 cat build/parts.txt
says 'NetCDF +off: install libnetcdf-dev'

echo "A plain make forgets the block size, and finds what has been installed since."
echo "the user's own" >data/wsm5_in_001
exits_with 0 make vanilla
block_is '' ''
if pkg-config --exists netcdf 2>/dev/null; then
    grep -qE 'NetCDF +on' build/parts.txt || fail "NetCDF was not found again"
fi

echo "The 2008 benchmark's command works in the root."
exits_with 0 ./wsm5_driver_vanilla <<<"4 ./data/"
exits_with 0 ./compare_snaps snap_out_004 data/2008/wsm5_out_004
exits_with 3 ./wsm5_driver_vanilla data/wsm5_in_004 -o out --isa avx2
says 'this build does not have avx2'

echo "Building for ./runit is quiet, and keeps the block size."
exits_with 0 make suite-programs XXX=8 YYY=4
exits_with 0 make suite-programs
[[ -z $output && -x build/bin/wsm5_runit ]] || fail "not quiet, or no wsm5_runit: $output"
block_is 8 4

if ${CC:-cc} -E -x c - <<<'#include <CL/cl.h>' &>/dev/null; then
    echo "OpenCL's headers alone are enough for make chocolate."
    exits_with 0 make chocolate XXX=8 YYY=4 CMAKE_FLAGS=-DWSM5_OPENCL=ON
    hide_gpus
    exits_with 3 ./wsm5_driver_chocolate <<<"4 ./data/"
    says 'no OpenCL device can be used'
fi

echo "A missing part can be made an error, also in a checkout that was moved."
cd ..
mv "a checkout" "moved checkout"
cd "moved checkout"
exits_with 2 make CMAKE_FLAGS="$quick -DWSM5_REQUIRE_ALL=ON"
says 'these parts are missing: CUDA'

echo "make clean removes what make made, and nothing else."
exits_with 2 make clean BUILD=src
exits_with 0 make clean
[[ ! -e build && ! -e data/wsm5_in_004 && -z $(find . -type l) ]] || fail "something is left"
[[ -d src && $(<data/wsm5_in_001) == "the user's own" ]] || fail "the user's files are gone"
cd ..
rm -rf "moved checkout"
