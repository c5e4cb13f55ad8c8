#!/bin/bash
# Snapshots of over 2^31 bytes. Needs GNU time, 9 GB of memory and 9 GB of disk.
source "$WSM5_SOURCE/tests/io/setup.sh"
trap 'rm -f large large_out' EXIT
small=$WSM5_DATA/wsm5_in_010

# within_memory FILE COMMAND...: the command needs at most 1.2 times the file's size.
within_memory() {
    exits_with 0 env time -f %M -o peak "${@:2}"
    local size peak=$(($(<peak) * 1024))
    size=$(stat -c %s "$1")
    echo "$2: $peak bytes of memory for a file of $size"
    ((size > 2 ** 31 && peak * 10 <= size * 12)) || fail "too much memory, or too small a file"
}

within_memory large wsm5_convert "$small" --size 1500x1400 -o large
within_memory large wsm5_driver_vanilla large -o large_out
exits_with 0 wsm5_driver_vanilla "$small" -o small_out
wsm5_convert small_out --size 1500x1400 -o /dev/stdout | cmp - large_out
rm large_out

# Diagnostics have the fewest arrays, so they are the smallest file whose records must be split.
diagnostics=$WSM5_DATA/wrf4/wsm5_diag_004
within_memory large wsm5_convert "$diagnostics" --size 4000x4000 -o large
(($(od -An -td4 --endian=big -j 80 -N 4 large) == -2147483639)) || fail "the record is not split"
wsm5_convert large -o /dev/stdout | cmp - large
