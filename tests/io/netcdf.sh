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
vary 's/(QRAIN.*)south_north, west_east/\1west_east, south_north/'
refuses 'QRAIN has the dimension west_east where south_north belongs' varied.nc
vary 's/PH\(Time, bottom_top_stag/PH(Time, bottom_top/; s/( PH = .*), 9, 10, 11, 12/\1/'
refuses 'PH has 2 x 1 columns and 3 levels, but to go with T it needs 2 x 1 and 4' varied.nc
vary '/^data/,/RAINNC/d'
refuses 'is empty: its dimension Time has length 0' varied.nc

# Small files that claim 0.5 GB and 100 TB.
for rows in 2000 400000000; do
    vary "/^data/,/RAINNC/d; s/UNLIMITED/1/; s/north = 1/north = $rows/; s/east = 2/east = 2500/" netCDF-4
    exits_with 2 under_memory_cap wsm5_convert varied.nc -o refused
    says "T holds a fill value|a grid of 2500 x $rows columns"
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

exits_with 2 wsm5_convert plain.nc -o plain.nc
says 'would overwrite the input'
check_full_disk "$WSM5_DATA/wrfout_supercell.nc" out.nc
