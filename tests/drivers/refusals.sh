#!/bin/bash
# Wrong options and wrong inputs are named, and leave nothing behind.
source "$WSM5_SOURCE/tests/io/setup.sh"
program=wsm5_driver_vanilla
cp "$WSM5_DATA/wsm5_in_001" in

for name in wsm5_driver_vanilla wsm5_convert; do
    exits_with 0 $name --help
    says "^Usage: $name IN -o OUT"
    says "^  $name data/"
    exits_with 0 $name --version
    says "^$name [0-9]+\.[0-9]+\.[0-9]+$"
done

exits_with 2 $program in
says '-o OUT is missing'
refuses 'IN is missing'
refuses "unexpected argument 'other'" in other
refuses "unknown option '--block'" in --block 8x8
refuses '--steps needs a value' in --steps
refuses '--steps needs a value' in --steps --dt 5
refuses "unknown option '--step'" in --step 2
refuses "unknown option '-output'" in -output x
exits_with 2 compare_snaps in in --inputs=yes
says '--inputs takes no value'
exits_with 0 $program --steps x --help
cp in ./-in
exits_with 0 $program -o=out --steps=2 -- -in
says '^output +out$'
refuses "--scheme takes wrf4\|2008\|wsm6\|wsm6-hail\|wsm3\|wsm7, not 'wrf'" in --scheme wrf
for steps in -1 1.5 2x 99999999999999999999; do
    refuses '--steps takes a whole number' in --steps $steps
done
for dt in 0 -5 86401 nan inf 1,5 10s ''; do
    refuses '--dt takes a number above 0 and up to 86400' in --dt="$dt"
done
refuses '--diag needs --scheme wrf4' in --scheme 2008 --diag diag
refuses 'only a NetCDF file can hold both' in --diag ./refused
refuses 'would overwrite the input' in --diag in
refuses 'cannot write nowhere/diag' in --diag nowhere/diag

foreign=neon
[[ $(uname -m) == x86_64 ]] || foreign=avx2
exits_with 3 $program in -o refused --isa $foreign
says $foreign

refuses 'is an output snapshot, not an input' "$WSM5_DATA/wrf4/wsm5_out_001"
refuses 'cannot read missing' missing

# with_bytes OFFSET BYTES: makes a changed copy.
with_bytes() {
    cp in changed
    printf '%b' "$2" | dd of=changed bs=1 seek="$1" conv=notrunc status=none
}
with_bytes $((164 + 4 * (2 + 37 * (3 + 27 * 4)))) '\x7f\xc0\x00\x00'
refuses 'changed: .*th.*\(3, 4, 5\)' changed
with_bytes 84 '\x00\x00\x00\x00'
refuses 'changed: .*(delt|time step)' changed
with_bytes 92 '\x7f\xc0\x00\x00'
refuses 'changed: .*rd' changed
# In one row, a lowest layer of 2 cm would keep the fall of 2008 going for too many passes.
cp "$WSM5_DATA/wsm5_in_006" changed
cells=$((37 * 9 * 50))
for ((column = 0; column < 37; column++)); do printf '\x3c\xa3\xd7\x0a'; done |
    dd of=changed bs=1 seek=$(($(stat -c %s changed) - 4 * cells - 4)) conv=notrunc status=none
refuses 'changed: .*passes' changed --scheme 2008 --dt 120

check_full_disk in out

# Where the second of two files cannot be written, neither is replaced.
mkfifo pipe
: <pipe &
trap '' PIPE
exits_with 2 $program in -o out --diag pipe
says 'cannot write pipe: Broken pipe'
[[ $(<out) == earlier ]] || fail "out was replaced"
no_temporaries
