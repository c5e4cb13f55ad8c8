#!/bin/bash
# netcdf.sh HAVE_NETCDF: wrfout files as tools leave them, what is refused, and what we write.
source "$WSM5_SOURCE/tests/io/setup.sh"
[[ $1 == 1 ]] || skip_test "this build has no NetCDF"
command -v ncgen >/dev/null || skip_test "ncgen is not installed"

# vary SED_SCRIPT [FORMAT]: makes varied.nc.
vary() {
    sed -E "$1" "$WSM5_SOURCE/tests/io/wrfout.cdl" | ncgen -k "${2:-classic}" -o varied.nc
}

# Directly, and through a NetCDF file of ours.
reads_alike() {
    exits_with 0 wsm5_convert varied.nc "$@" -o read
    cmp read expected
    exits_with 0 wsm5_convert varied.nc "$@" -o ours.nc
    exits_with 0 wsm5_convert ours.nc -o read
    cmp read expected
}

dump() {
    output=$(ncdump "$@" | tr -s '\n\t ' ' ')
}

vary ''
mv varied.nc plain.nc
exits_with 0 wsm5_convert plain.nc --time 1 -o expected
says 'note: MP_PHYSICS is 3'
says 'note: no QCLOUD: taken as 0'
says '^time 1 of 2, counted from 0 \(2001-02-03_01:00:00\)'

for format in classic 64-bit-offset cdf5 netCDF-4; do
    vary '' $format
    reads_alike --time 1
    size=$(stat -c %s varied.nc)
    for kept in 4 300 $((size - 100)) $((size - 1)); do
        head -c "$kept" varied.nc >cut.nc
        refuses 'cut.nc is cut off' cut.nc
    done
done

vary '/Times|XTIME|XLAT/d; s/Time/t/g; s/bottom_top/lev/g; s/south_north/y/g; s/west_east/x/g'
reads_alike --time 1
vary 's/UNLIMITED/2/; s/PB\(Time, /PB(/; s/(PB = .*5e4), 9e4.*/\1 ;/'
reads_alike --time 1
vary 's/float P\(.*/short P(Time, bottom_top, south_north, west_east) ; P:scale_factor = .5 ; P:add_offset = 7. ;/
      s/ P = .*/P = 0, 0, 0, 0, 0, 0, 0, 2, 4, 6, 8, 10 ;/'
reads_alike --time 1
vary 's/:TITLE/string :TITLE/; s/float XTIME/int64 XTIME/; s/= 400/= 400LL/' netCDF-4
reads_alike --time 1
vary '/:DT/d'
refuses 'no time step in the attribute DT; give one with --dt' varied.nc
reads_alike --time 1 --dt 30
vary 's/float/double/'
exits_with 0 wsm5_convert varied.nc -o read
says 'double precision'

refuses 'plain.nc: no time 2: its 2 times have the indices 0 to 1' plain.nc --time 2
vary '/ PHB| QVAPOR/d'
refuses 'varied.nc: missing variable PHB, QVAPOR' varied.nc
vary 's/ T = -10, -9, -5/ T = -10, -9, _/'
refuses 'T holds a fill value at \(i, k, j\) = \(1, 2, 1\)' varied.nc
exits_with 0 wsm5_convert varied.nc --time 1 -o read
vary 's/:TITLE/QRAIN:_FillValue = 2e-4f ; &/'
refuses 'QRAIN holds a fill value at \(i, k, j\) = \(2, 1, 1\)' varied.nc
vary 's/:TITLE/RAINNC:missing_value = 2.f ; &/'
refuses 'RAINNC holds a fill value at \(i, j\) = \(2, 1\)' varied.nc
vary 's/ PH = 0/ PH = NaN/'
refuses 'PH holds NaN' varied.nc
vary 's/:TITLE/RAINNC:missing_value = 7.f, 2.f ; &/'
refuses 'RAINNC holds a fill value at \(i, j\) = \(2, 1\)' varied.nc
for limit in 'valid_range = 0.f, 1.5f' 'valid_max = 1.5f'; do
    vary "s/:TITLE/RAINNC:$limit ; &/"
    refuses 'RAINNC holds a fill value, or one outside its valid range, at \(i, j\) = \(2, 1\)' varied.nc
done
for type in short ushort int uint int64 uint64 double; do
    vary "s/float RAINNC/$type RAINNC/; s/RAINNC = 1, 2/RAINNC = 1, _/" netCDF-4
    refuses 'RAINNC holds a fill value at \(i, j\) = \(2, 1\)' varied.nc
    reads_alike --time 1
done
vary 's/float RAINNC.*/byte RAINNC(Time, south_north, west_east) ; RAINNC:_Unsigned = "true" ; RAINNC:add_offset = -126. ;/
      s/RAINNC = .*/RAINNC = 0, 0, -127, -126 ;/'
reads_alike --time 1
vary 's/QRAIN\(.*/QRAIN(Time, west_east, south_north, bottom_top) ;/
      s/(QRAIN = .*6e-4), 2e-4.*/\1, 2e-4, 4e-4, 6e-4, 3e-4, 5e-4, 7e-4 ;/'
reads_alike --time 1
vary 's/south_north, //'
reads_alike --time 1
vary 's/south_north, //; /Times|XTIME|XLAT/d; s/bottom_top/a/g; s/west_east/b/g'
reads_alike --time 1
vary 's/PH\(Time, bottom_top_stag/PH(Time, bottom_top/; s/( PH = .*), 9, 10, 11, 12/\1/'
refuses 'PH has 2 x 1 columns and 3 levels, but to go with T it needs 2 x 1 and 4' varied.nc
vary '/^data/,/RAINNC/d'
refuses 'is empty: its dimension Time has length 0' varied.nc

# Small files that claim 0.5 GB and 100 TB.
for rows in 2000 400000000; do
    vary "/^data/,/RAINNC/d; s/UNLIMITED/1/; s/north = 1/north = $rows/; s/east = 2/east = 2500/" netCDF-4
    exits_with 2 under_memory_cap wsm5_convert varied.nc -o refused
    says "P holds a fill value|a grid of 2500 x $rows columns"
done
cp plain.nc many_times.nc
printf '\x7f\xff\xff\x00' | dd of=many_times.nc bs=1 seek=4 conv=notrunc status=none
exits_with 2 under_memory_cap wsm5_convert many_times.nc -o refused
says 'is cut off'

exits_with 0 wsm5_convert plain.nc --time 1 -o ours.nc
dump ours.nc
says 'Times = "2001-02-03_01:00:00" ; XTIME = 60 ; XLAT = 50, 51 ; P = 7, 8, 9, 10, 11, 12 ;'
says ' T = -8, -7, -3, -2, 3, 4 ;.* QRAIN = 0.0002, 0.0003, 0, 0, 0, 0 ;.* RAINNC = 3, 4 ;'
says 'QSNOW:units = "kg kg-1" ; QSNOW:stagger = "" ; QSNOW:coordinates = "XLAT XTIME"'
says 'P:units = "Pa".*RAINNCV.*SR.*SNOWNC.*SNOWNCV.*:TITLE = "a test".*:MP_PHYSICS = 4'

exits_with 0 wsm5_convert plain.nc --size 1x1 -o ours.nc
dump ours.nc
says 'XLAT = 50 ; P = 1, 3, 5 ;'
exits_with 0 wsm5_convert plain.nc --size 3x1 -o ours.nc
dump ours.nc
says ' P = 1, 2, 1, 3, 4, 3, 5, 6, 5 ;'
does_not_say XLAT

# A snapshot has no geopotential, so its layers are stacked up.
exits_with 0 wsm5_convert expected -o ours.nc
dump -v P,PH ours.nc
says ' P = 90007, 90008, 70009, 70010, 50011, 50012 ; PH = 0, 0, 20007, 20008, 40009, 40010,'

exits_with 0 wsm5_driver_vanilla plain.nc --time all -o all.nc --diag all_diag.nc
for time in 0 1; do
    exits_with 0 wsm5_driver_vanilla plain.nc --time $time -o one.nc --diag one_diag.nc
    says "time $time of 2"
    exits_with 0 compare_snaps all.nc one.nc --time $time --all --tolerance exact
    exits_with 0 compare_snaps all_diag.nc one_diag.nc --time $time --all --tolerance exact
done
program=wsm5_driver_vanilla refuses '--time all needs NetCDF' plain.nc --time all
vary 's/ 3, 4 ;/ 3, _ ;/'
program=wsm5_driver_vanilla refuses 'fill value' varied.nc --time all --format netcdf

exits_with 2 wsm5_convert plain.nc -o plain.nc
says 'would overwrite the input'
check_full_disk "$WSM5_DATA/wrfout_supercell.nc" out.nc
