#!/usr/bin/env bash
# NetCDF files are compared as stored and at every time. The argument tells if the build has NetCDF.
# shellcheck source=tests/compare/both_orders.sh
source "$WSM5_SOURCE/tests/compare/both_orders.sh"

if [[ $1 == 0 ]]; then
    both_orders 3 NetCDF "$WSM5_DATA/wrfout_supercell.nc" "$WSM5_DATA/wrfout_supercell.nc"
    skip_test "this build has no NetCDF"
fi
command -v ncgen >/dev/null || skip_test "ncgen is not installed"

# make_file NAME [SED SCRIPT]: three times of two columns, with an edit.
make_file() {
    sed -e "${2:-}" <<'END' | ncgen -o "$1.nc"
netcdf small {
dimensions:
  Time = UNLIMITED; DateStrLen = 19; west_east = 2; south_north = 1; bottom_top = 3;
variables:
  char Times(Time, DateStrLen);
  float T(Time, bottom_top, south_north, west_east);
  float QRAIN(Time, bottom_top, south_north, west_east);
  float QGRAUP(Time, bottom_top, south_north, west_east);
  float RAINNC(Time, south_north, west_east);
  :TITLE = "<script>alert(1)</script>";
  :MP_PHYSICS = 3;
data:
  Times = "2020-01-01_00:00:00", "2020-01-01_01:00:00", "2020-01-01_02:00:00";
  T = 1, 2, 3, 4, 5, 6, 11, 12, 13, 14, 15, 16, 21, 22, 23, 24, 25, 26;
  QRAIN = 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0;
  QGRAUP = 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0;
  RAINNC = 0, 0, 1, 1, 2, 2;
}
END
}

make_file good
make_file same
both_orders 0 'identical in every bit, at all 3 times' same.nc good.nc --tolerance exact
says '^RAINNC +identical'

make_file middle 's/ 14,/ 19,/'
both_orders 1 '^FAIL.* at 1 of 3 times, first at time 1' middle.nc good.nc
says 'T is off by 5.00e\+00 K at \(2, 2, 1\)'
says '--yardstick'
both_orders 0 '^PASS' middle.nc good.nc --time 2
both_orders 1 '^FAIL' middle.nc good.nc --time 1
both_orders 2 'no time 3' middle.nc good.nc --time 3

make_file last 's/ 26;/ 26.1;/'
both_orders 1 '^FAIL.* at 1 of 3 times' last.nc good.nc
says 'Off at \(i, j\) = \(2, 1\)'

make_file nan 's/ 26;/ NaNf;/'
both_orders 1 'T holds NaN or infinity' nan.nc good.nc
both_orders 1 'T holds NaN or infinity' nan.nc nan.nc
make_file fill 's/ 26;/ _;/'
both_orders 0 'identical in every bit' fill.nc fill.nc
both_orders 1 'T is masked on one side only in 1 cell; at \(2, 3, 1\)' fill.nc good.nc

# A field of zeros is not the same as none.
make_file dry '/QRAIN/d'
both_orders 1 'QRAIN is only in the (result|reference)' dry.nc good.nc
both_orders 0 '^PASS.*; left out: QGRAUP, QRAIN\.$' dry.nc good.nc --fields T,RAINNC

make_file short '/QRAIN/d; /QGRAUP/d; s/, "2020-01-01_02:00:00"//; s/, 21,.*;/;/; s/, 2, 2;/;/'
both_orders 2 'different dates: dry.nc has 2020-01-01_02:00:00, and short.nc does not' short.nc dry.nc
both_orders 2 'different numbers of times' short.nc dry.nc --except Times
make_file turned 's/west_east = 2; south_north = 1/west_east = 1; south_north = 2/'
both_orders 2 'different shapes' turned.nc good.nc
make_file other 's/\bT\b/U/; s/QRAIN/V/; s/RAINNC/HGT/'
both_orders 1 'T is only in the' other.nc good.nc
make_file timeless '/^  [A-Za-z]* = ["01]/d'
both_orders 2 'Time has length 0' timeless.nc timeless.nc

make_file later 's/2020/2021/g'
both_orders 2 'different dates' later.nc good.nc
both_orders 0 'is dated 202.-01-01_00:00:00, but the reference 202' later.nc good.nc --except Times

# Against a snapshot, T stands for th.
snapshot=$WSM5_DATA/wrf4/wsm5_out_004
wsm5_convert "$snapshot" -o converted.nc >/dev/null
both_orders 0 '^th +identical' converted.nc "$snapshot" --tolerance exact
wsm5_convert "$WSM5_DATA/wrfout_supercell.nc" -o supercell_in >/dev/null 2>&1
both_orders 0 '^delz +identical' "$WSM5_DATA/wrfout_supercell.nc" supercell_in --inputs --time 0

if compare_snaps last.nc good.nc --report page.html --json page.json &>/dev/null || [[ $? == 1 ]]; then
    output=$(cat page.html page.json)
    says 'alert\(1\)'
    does_not_say '<script'
    says 'shown at time 2 '
else
    exits_with 3 compare_snaps last.nc good.nc --report page.html
fi
