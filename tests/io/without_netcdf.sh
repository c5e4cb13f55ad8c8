#!/bin/bash
# without_netcdf.sh CONVERT: a build without NetCDF says so, and still handles snapshots.
source "$WSM5_SOURCE/tests/io/setup.sh"
exits_with 3 "$1" "$WSM5_DATA/wrfout_supercell.nc" -o out
says 'wrfout_supercell.nc needs NetCDF, which this build lacks'
exits_with 3 "$1" "$WSM5_DATA/wsm5_in_001" -o out.nc
says 'out.nc needs NetCDF'
[[ -z $(ls -A) ]] || fail "a file was left"
exits_with 0 "$1" "$WSM5_DATA/wsm5_in_001" -o out
cmp out "$WSM5_DATA/wsm5_in_001"
