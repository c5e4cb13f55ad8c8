#!/bin/bash
# wrfout.sh HAVE_NETCDF: a wrfout in, NetCDF out, and that in again.
source "$WSM5_SOURCE/tests/io/setup.sh"
[[ $1 == 1 ]] || skip_test "this build has no NetCDF"
wrfout=$WSM5_DATA/wrfout_supercell.nc

exits_with 0 wsm5_convert "$wrfout" -o in
exits_with 0 wsm5_driver_vanilla in -o expected --diag expected_diag
exits_with 0 wsm5_driver_vanilla "$wrfout" -o out --diag diag.nc
cmp out expected
exits_with 0 wsm5_convert expected_diag -o expected_diag.nc
exits_with 0 compare_snaps diag.nc expected_diag.nc --tolerance exact

exits_with 0 wsm5_driver_vanilla "$wrfout" -o out.nc
exits_with 0 wsm5_convert expected -o expected.nc
exits_with 0 compare_snaps out.nc expected.nc --tolerance exact

exits_with 0 wsm5_driver_vanilla out.nc -o both.nc --diag both.nc
does_not_say '^note'
exits_with 0 compare_snaps both.nc both.nc
says '^REFL_10CM +identical'
says '^QSNOW +identical'

exits_with 0 wsm5_driver_vanilla "$wrfout" -o wrfout_d01 --format netcdf
says '^format +NetCDF$'
cmp wrfout_d01 out.nc
exits_with 0 wsm5_driver_vanilla "$wrfout" -o snapshot.nc --format snapshot
says '^format +a snapshot$'
cmp snapshot.nc expected

# After a step, the diagnostics of the state as it is are that step's.
exits_with 0 wsm5_driver_vanilla "$wrfout" -o stepped.nc --diag stepped.nc --precision double
exits_with 0 wsm5_driver_vanilla stepped.nc -o still.nc --steps 0
says 'no step'
exits_with 0 compare_snaps still.nc stepped.nc --tolerance exact --fields T,QVAPOR,QRAIN,QSNOW,RAINNC
exits_with 0 compare_snaps still.nc stepped.nc --fields REFL_10CM
exits_with 0 wsm5_driver_vanilla in -o still --diag still_diag --steps 0
exits_with 1 compare_snaps still_diag expected_diag
exits_with 0 wsm5_convert in -o in.nc
exits_with 0 compare_snaps still in.nc --tolerance exact
exits_with 2 wsm5_driver_vanilla in -o still --steps 0
says 'need --diag FILE or NetCDF output'

files=$WSM5_DATA/files
for form in storm restart_v3 three_ice summed_fields; do
    exits_with 0 wsm5_driver_vanilla "$files/$form.nc" -o "$form.nc"
    exits_with 0 compare_snaps "$form.nc" "$files/storm_out"
    says '^PASS: the results agree at tolerance single in every cell'
    exits_with 0 wsm5_driver_vanilla "$form.nc" -o again
done
exits_with 0 wsm5_convert "$files/restart_v4.nc" -o restart_in
exits_with 0 compare_snaps restart_in "$files/restart_v4_in" --inputs --tolerance exact

exits_with 0 wsm5_driver_vanilla "$files/bucket_300mm.nc" -o bucket.nc
says 'buckets of 100 mm are added'
exits_with 0 wsm5_driver_vanilla "$files/bucket_0mm.nc" -o no_bucket.nc
exits_with 1 compare_snaps bucket.nc no_bucket.nc --fields RAINNC --tolerance exact
says 'RAINNC is off by 3.00e\+02 mm'

exits_with 0 wsm5_driver_vanilla "$files/mpas_history.nc" -o from_mpas --rates rates.nc
says '12 x 1 columns, 12 levels'
says 'WSM5_RATES=all sums the true ones'
exits_with 0 wsm5_driver_vanilla "$WSM5_DATA/wsm5_in_004" -o out --rates rates.nc
does_not_say WSM5_RATES
exits_with 2 wsm5_driver_vanilla "$files/masked_corner.nc" -o refused
says 'holds a fill value at \(i, k, j\) = \(1, 1, 1\)'
