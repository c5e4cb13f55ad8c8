#!/usr/bin/env bash
# The commands of docs/wrf.md, after an install into lib64, on a stand-in for WRF's two builds.
# shellcheck source=tests/check.sh
source "$WSM5_SOURCE/tests/check.sh"
for tool in gfortran pkg-config; do
    command -v $tool >/dev/null || skip_test "$tool is not installed"
done
# Neither WRF nor these commands take a path with spaces.
HOME=$(mktemp -d)
trap 'rm -rf "$HOME"' EXIT
unset LD_LIBRARY_PATH PKG_CONFIG_PATH

exits_with 0 cmake -S "$WSM5_SOURCE" -B build -DCMAKE_INSTALL_LIBDIR=lib64 -DWSM5_TESTS=OFF \
    -DCMAKE_BUILD_TYPE=Unoptimised -DWSM5_SCHEMES=wrf4 -DWSM5_{VECTORS,CUDA,OPENCL,MPI,FORTRAN,NETCDF,PNG,DERIVATIVES}=OFF
exits_with 0 cmake --build build --parallel 2
exits_with 0 cmake --install build --prefix "$HOME/wsm5"
[[ -e $HOME/wsm5/lib64/libwsm5_wrf.so && ! -e $HOME/wsm5/lib ]] || fail "not installed into lib64"

mkdir -p "$HOME/WRF/phys"
cd "$HOME/WRF"
cp "$WSM5_SOURCE"/tests/fortran/{model_state,model_physics,stand_in}.f90 .
sources='phys/module_mp_wsm5.F model_state.f90 model_physics.f90 stand_in.f90'
flags='-ffree-form -fconvert=big-endian'
printf '%s\n' 'include configure.wrf' "em_real: ; gfortran $flags $sources \$(LIB_LOCAL) -o by_make" >Makefile
cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.20)
project(WRF LANGUAGES Fortran)
add_compile_options($flags)
add_library(WRF_Core STATIC ${sources% *})
add_executable(by_cmake stand_in.f90)
target_link_libraries(by_cmake WRF_Core)
END
echo 'make "$@"' >compile
echo 'cmake -B _build' >configure_new
echo 'cmake --build _build' >compile_new
# As in WRF 4.7, where physics_mmm is not there until it is fetched.
mkdir -p arch tools/manage_externals
touch arch/Externals.cfg
fetcher=tools/manage_externals/checkout_externals
echo 'mkdir phys/physics_mmm && echo stock >phys/physics_mmm/mp_wsm6.F90' >$fetcher
chmod +x compile configure_new compile_new $fetcher

awk '/^## Environment/ { exit } /^```/ { inside = $0 == "```sh"; next } inside && !/^make install/' \
    "$WSM5_SOURCE/docs/wrf.md" >recipe
exits_with 0 bash -e recipe
cmp phys/physics_mmm/mp_wsm6.F90 "$HOME/wsm5/share/wsm5/physics_mmm/mp_wsm6.F90" || fail "WSM6 is not ours"
for model in ./by_make _build/by_cmake; do
    exits_with 0 $model run "$WSM5_DATA/wsm5_in_001" whole 1
    says '^wsm5 [0-9.]+: back end'
    says 'ran to its end'
done
