#!/usr/bin/env bash
# yardstick.sh HAVE_NETCDF: drift after many steps, and the start of a yardstick.
# shellcheck source=tests/check.sh
source "$WSM5_SOURCE/tests/check.sh"
files=$WSM5_DATA/files
by_single=("$files/chain30_double" --yardstick "$files/chain30_single")

exits_with 0 wsm5_driver_vanilla "$files/planted_in" --steps 30 -o ours
exits_with 0 compare_snaps ours "${by_single[@]}"
says "^PASS: the difference is within the reference's own noise"
exits_with 1 compare_snaps "$files/chain30_psacw_single" "${by_single[@]}"
says "^FAIL: the difference in qr is 83 times the reference's own noise"
cp "$files/chain30_psacw_single" faulty
exits_with 2 compare_snaps faulty "${by_single[@]}" --yardstick "$files/chain30_psacw_single"
says 'cannot be its own yardstick'
exits_with 2 compare_snaps ours "${by_single[@]}" --tolerance double
says 'takes the place of --tolerance'

exits_with 0 wsm5_convert "$files/planted_in" --perturb 1 -o start
exits_with 1 compare_snaps start "$files/planted_in" --inputs --tolerance exact
says '^  q has other bits in 1850 cells'
says '^q +7\.[0-9] '
[[ $(grep -c 'identical' <<<"$output") == 14 ]] || fail "more than the vapour moved: $output"
exits_with 0 wsm5_convert "$files/planted_in" --perturb 1 -o again
cmp start again
exits_with 0 wsm5_convert "$files/planted_in" --perturb 2 -o again
exits_with 1 cmp start again
exits_with 2 wsm5_convert "$files/planted_in" --perturb 1 --size 2x2 -o refused
exits_with 2 wsm5_convert "$WSM5_DATA/wrf4/wsm5_diag_004" --perturb 1 -o refused
says 'holds no vapour'

[[ $1 == 1 ]] || skip_test "this build has no NetCDF"
command -v ncgen >/dev/null || skip_test "ncgen is not installed"

for source in "$files/restart_v4.nc" "$WSM5_DATA/wrfout_supercell.nc"; do
    exits_with 0 wsm5_convert "$source" --perturb 7 -o wrfrst
    cmp <(ncdump -hs -n same wrfrst) <(ncdump -hs -n same "$source")
    exits_with 1 compare_snaps wrfrst "$source" --all --tolerance exact
    says '^QVAPOR +7\.[0-9] '
    [[ $(grep -c 'has other bits' <<<"$output") == 1 ]] || fail "more than the vapour moved: $output"
done
exits_with 2 wsm5_convert "$files/packed.nc" --perturb 1 -o refused
says 'QVAPOR is packed'
[[ ! -e refused ]] || fail "a refusal left a file"

# make_run FOLDER TYPE FIRST LAST [SED SCRIPT]: U at two times, in two files.
make_run() {
    mkdir -p "$1"
    for time in 3 4; do
        sed -E "${5:-}" <<END | ncgen -o "$1/out_$time.nc"
netcdf run { dimensions: Time = UNLIMITED; x = 2; variables:
$2 U(Time, x);
int N;
data:
U = ${!time}, 0;
N = 3;
}
END
    done
}

rm -rf reference noise louder result
make_run reference double 0 1024
make_run noise double 0 1026
make_run louder double 0 1028
make_run result double 0 1034
exits_with 0 compare_snaps result reference --yardstick noise
says 'drift of at most 5.00 where 5 is allowed, in all 2 files'
make_run result double 0 1034.5
exits_with 1 compare_snaps result reference --yardstick noise --json numbers.json
says 'U is 5.25 times .* in 1 of 2 files, first in out_4.nc'
grep -q '"tolerance": "yardstick".*"drift": 5.25,' numbers.json || fail "$(<numbers.json)"
exits_with 0 compare_snaps result reference --yardstick noise --yardstick louder

# Without noise, the floor is 16 spacings of the largest mean at any time, which is 512.
make_run result float 0.009765625 1024
exits_with 0 compare_snaps result reference --yardstick noise
says 'drift of at most 5.00 '
make_run result double 0.009765625 1024
exits_with 1 compare_snaps result reference --yardstick noise

make_run result double 0 NaN
exits_with 1 compare_snaps result reference --yardstick noise
says 'U holds NaN'
exits_with 2 compare_snaps louder reference --yardstick result
says 'is no yardstick: its U holds NaN'
make_run result double 0 1025 '/^(int )?N/d'
exits_with 1 compare_snaps result reference --yardstick noise
says 'N is only in the reference'
exits_with 0 compare_snaps result reference --yardstick noise --except N
exits_with 1 compare_snaps noise reference --yardstick result --all
says 'N is not in the yardstick'

if compare_snaps louder reference --yardstick noise --report page.html >/dev/null 2>&1; then
    output=$(<page.html)
    says 'aria-label="The largest drift"'
    says 'drift up to 2.00'
else
    exits_with 3 compare_snaps louder reference --yardstick noise --report page.html
fi
