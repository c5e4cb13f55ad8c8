#!/bin/bash
# gfortran_files.sh WRITER...: every variant that gfortran writes reads as the original.
source "$WSM5_SOURCE/tests/check.sh"
(($# > 0)) || skip_test "this build has no gfortran"

wsm5_convert "$WSM5_DATA/wsm5_in_004" --size 5x3 -o input >/dev/null
wsm5_convert "$WSM5_DATA/wrf4/wsm5_out_004" --size 5x3 -o output >/dev/null
wsm5_convert "$WSM5_DATA/wrf4/wsm5_diag_004" --size 5x3 -o diagnostics >/dev/null

for kind in input output diagnostics; do
    wsm5_convert $kind --precision double -o double >/dev/null
    "$1" $kind theirs big 4
    cmp $kind theirs || fail "we do not write $kind as gfortran does"
    "$1" $kind theirs big 8
    cmp double theirs || fail "we do not write $kind in double as gfortran does"

    : >sums
    for writer in "$@"; do
        for endian in big little; do
            for size in 4 8; do
                "$writer" $kind variant $endian $size
                cksum <variant >>sums
                exits_with 0 wsm5_convert variant -o read
                expected=$kind
                ((size == 4)) || expected=double
                cmp read $expected || fail "$kind from $writer, $endian-endian, $size-byte reals"
            done
        done
    done
    (($(sort -u sums | wc -l) == 16)) || fail "the 16 variants are not all different"
done
