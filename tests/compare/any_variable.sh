#!/usr/bin/env bash
# any_variable.sh HAVE_NETCDF: variables that are not ours, and folders.
# shellcheck source=tests/compare/both_orders.sh
source "$WSM5_SOURCE/tests/compare/both_orders.sh"
[[ $1 == 1 ]] || skip_test "this build has no NetCDF"
command -v ncgen >/dev/null || skip_test "ncgen is not installed"
files=$WSM5_DATA/files

# make_file NAME [SED SCRIPT]
make_file() {
    sed -E "${2:-}" <<'END' | ncgen -k netCDF-4 -o "$1"
netcdf any {
types:
  compound station { byte id; double height; string place; };
  int(*) ragged;
dimensions:
  Time = UNLIMITED; west_east = 2; west_east_stag = 3; south_north = 2; bottom_top = 1; a = 2; b = 1;
variables:
  float T(Time, bottom_top, south_north, west_east);
  float U(Time, bottom_top, south_north, west_east_stag);
    U:units = "<b>m/s</b>";
  float HOLES(south_north, west_east);
    HOLES:_FillValue = NaNf;
  int STEP(Time);
  int64 STAMP;
  short DEEP(a, b, bottom_top, south_north, west_east);
  string LABEL(a);
  station SITE;
  ragged LISTS(a);
data:
  T = 1, 2, 3, 4;
  U = 10, 10, 10, 10, 10, 0;
  HOLES = 1, NaNf, 3, 4;
  STEP = 7;
  STAMP = 1700000000000000000;
  DEEP = 1, 2, 3, 4, 5, 6, 7, 8;
  LABEL = "north", "south";
  SITE = {1, 2.5, "pier"};
  LISTS = {1, 2}, {3};
group: inner {
variables:
  double W(a);
data:
  W = 0.5, 0.25;
}
}
END
}

make_file good.nc
make_file same.nc
both_orders 0 '^PASS: the results agree, identical in every bit\.$' same.nc good.nc --all --tolerance exact

# differs SED_SCRIPT CAUSE: it fails by default, and at exact for this cause.
differs() {
    make_file edited.nc "$1"
    both_orders 1 '^FAIL' edited.nc good.nc
    both_orders 1 "$2" edited.nc good.nc --tolerance exact
}
differs 's/10, 0;/10, 20;/' 'U has other bits in 1 cell; at \(3, 1, 2\)'
both_orders 1 'U is beyond atol' edited.nc good.nc --all
both_orders 1 'U is beyond atol' edited.nc good.nc --fields U
both_orders 0 '^PASS: the results agree' edited.nc good.nc --atol 20 --rtol 0
both_orders 1 'U is beyond atol 19 and rtol 0 ' edited.nc good.nc --atol 19 --rtol 0
make_file edited.nc 's/10, 0;/10, -0.;/'
both_orders 0 '^PASS: the results agree at' edited.nc good.nc
both_orders 1 'U has other bits' edited.nc good.nc --tolerance exact
differs 's/STEP = 7/STEP = 8/' 'STEP has other bits'
differs 's/0000000000;/0000000001;/' 'STAMP differs past the 16 digits'
differs 's/6, 7, 8/6, 9, 8/' 'DEEP .* at \(a 2, b 1, bottom_top 1, south_north 2, west_east 1\)'
differs 's/"south"/"souths"/' 'LABEL has other contents, first at \(a 2\)'
differs 's/pier/peer/' 'SITE has other contents'
differs 's/\{1, 2\}, \{3\}/{1}, {2, 3}/' 'LISTS has other contents'
differs 's/0\.25/0.3/' 'inner/W has other bits'
differs 's/W\(a\)/W(b)/; s/, 0\.25//' 'inner/W has another shape'

# Where one cell of 10 differs, atol and rtol allow 1e-3 each, and beside our fields 0.1 and 0.01.
while read -r value strictly by_default; do
    make_file edited.nc "s/10, 0;/$value, 0;/"
    exits_with "$strictly" compare_snaps edited.nc good.nc --all
    exits_with "$by_default" compare_snaps edited.nc good.nc
done <<'END'
10.0019 0 0
10.0021 1 0
10.109 1 0
10.111 1 1
END

make_file edited.nc 's/10, 0;/10, NaNf;/'
both_orders 1 'U holds NaN or infinity' edited.nc good.nc
both_orders 1 'U holds NaN or infinity' edited.nc edited.nc
both_orders 1 'U holds NaN or infinity' edited.nc good.nc --equal-nan
both_orders 0 '^PASS.*; NaN or infinity on both sides in 1 cell' edited.nc edited.nc --equal-nan
make_file edited.nc 's/1, NaNf, 3/NaNf, 1, 3/'
both_orders 1 'HOLES is masked on one side only in 2 cells' edited.nc good.nc
make_file edited.nc 's/_FillValue = NaNf/_FillValue = -9.f/; s/1, NaNf/1, _/'
both_orders 0 'identical in every bit' edited.nc good.nc
make_file edited.nc 's/T = .*/T = _, _, _, _;/'
both_orders 2 'all that would be judged is masked' edited.nc edited.nc

make_file turned.nc 's/(T\(.*)south_north, west_east/\1west_east, south_north/'
both_orders 1 'T has other bits' turned.nc good.nc --tolerance exact
make_file turned.nc 's/(T\(.*)south_north, west_east/\1west_east, south_north/; s/T = .*/T = 1, 3, 2, 4;/'
both_orders 0 'identical in every bit' turned.nc good.nc --tolerance exact

make_file fewer.nc '/STEP/d'
both_orders 1 'STEP is only in the' fewer.nc good.nc
both_orders 0 '^PASS.*; left out: STEP\.$' fewer.nc good.nc --tolerance exact --except STEP
both_orders 2 'neither has the field, date or file STOP' fewer.nc good.nc --except STEP,STOP
both_orders 2 'do not go with tolerance exact' same.nc good.nc --tolerance exact --rtol 1e-3

make_file ours_gone.nc '/ T[ (]/d'
make_file edited.nc '/ T[ (]/d; s/10, 0;/10, 20;/'
both_orders 1 'U is beyond atol .* and rtol 0.0001 ' edited.nc ours_gone.nc
if compare_snaps edited.nc ours_gone.nc --report page.html >/dev/null 2>&1 || [[ $? == 1 ]]; then
    output=$(<page.html)
    says 'm/s'
    does_not_say '<b>m/s'
fi

for tolerance in exact single substeps double; do
    both_orders 1 'QGRAUP holds NaN' "$files"/graupel_{a,b}.nc --tolerance $tolerance
    both_orders 1 'T_2 is off by 5.00e\+00 K' "$files"/restart_v3{,_warmer}.nc --tolerance $tolerance
    both_orders 1 'RAINNC is off by 3.00e\+02 mm' "$files"/bucket_{0,300}mm.nc --tolerance $tolerance
done
both_orders 0 '^PASS: the results agree at' "$files"/{trace,dry}_out
both_orders 0 'identical in every bit' "$files"/mpas_history.nc "$files"/mpas_history.nc
both_orders 0 '^T(_2)? +identical' "$files"/{restart_v3,storm}.nc --except T_1,PH,PH_1,PH_2
both_orders 0 '^PASS' "$files"/{summed_fields,storm}.nc --except P,PB,PH,PHB,air_pressure,geopotential
both_orders 0 '^PASS' "$files"/{summed_fields,storm}.nc --inputs

# Of many variables, the worst comes first and the rest are counted.
many() {
    echo "netcdf many { dimensions: n = 1; variables: $(printf 'double v%d(n); ' {1..200}) data:"
    for n in {1..200}; do echo "v$n = $((n == 150 ? 1000 + 500 * $1 : 1000 + (n > 100) * $1));"; done
    echo '}'
}
many 0 | ncgen -o many.nc
many 1 | ncgen -o many_off.nc
exits_with 1 compare_snaps many_off.nc many.nc
says '^Of 170 more variables, 70 differ and 100 are identical'
[[ $(grep -m1 '^v' <<<"$output") == v150* ]] || fail "the worst is not first: $output"
(($(wc -l <<<"$output") < 70)) || fail "too long: $output"

rm -rf one other
mkdir -p one/deeper
cp good.nc one/wrfout_a
cp "$files/storm_out" one/deeper/result
cp "$files/storm_in" one/start
echo log >one/rsl.out.0000
cp -r one other
both_orders 0 '^PASS: .*identical in every bit, in all 3 files; 1 other file is not compared' one other
wsm5_driver_vanilla "$files/storm_in" --steps 2 -o other/deeper/result &>/dev/null
both_orders 1 '^FAIL.* in 1 of 3 files, first in deeper/result' one other
rm other/deeper/result
both_orders 1 '^FAIL: 1 file is in only one folder' one other
says 'Only in the (result|reference): deeper/result'
both_orders 0 '^PASS.*; left out: deeper/result;' one other --except deeper/result
: >other/wrfout_a
both_orders 2 'wrfout_a is empty' one other
both_orders 2 'one is a folder, but good.nc is not' one good.nc
