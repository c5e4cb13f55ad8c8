#!/usr/bin/env bash
# Snapshots that must not be said to agree, each in both argument orders.
# shellcheck source=tests/compare/both_orders.sh
source "$WSM5_SOURCE/tests/compare/both_orders.sh"
alter=$1
good=$WSM5_DATA/wrf4/wsm5_out_004

cp "$good" copy
both_orders 0 '^PASS: .*identical in every bit' copy "$good" --tolerance exact

for value in nan inf -inf; do
    "$alter" "$good" bad set qr 5 6 7 $value
    cp bad bad_too
    for tolerance in exact single; do
        both_orders 1 'qr holds NaN or infinity in 1 cell; at \(5, 6, 7\)' bad "$good" --tolerance $tolerance
        both_orders 1 'qr holds NaN or infinity' bad bad_too --tolerance $tolerance
    done
done

both_orders 2 'different shapes.*of 27' "$WSM5_DATA/wrf4/wsm5_out_001" "$good"
wsm5_convert "$good" --size 6x4 -o wide >/dev/null
wsm5_convert "$good" --size 4x6 -o deep >/dev/null
both_orders 2 'different shapes.*4 x 6' wide deep

both_orders 2 'nothing to compare' "$WSM5_DATA/wrf4/wsm5_diag_004" "$good"
both_orders 2 'neither has the field re_ice' copy "$good" --fields th,re_ice
both_orders 2 'wsm5_in_004 is an input snapshot' "$WSM5_DATA/wsm5_in_004" "$good"
both_orders 2 'wsm5_in_004 is an input snapshot' "$WSM5_DATA/wsm5_in_004" "$WSM5_DATA/wsm5_in_004"

for field in th q qc qr qi qs rain rainncv; do
    "$alter" "$good" shuffled shuffle $field 1 1 1 1
    both_orders 1 "^$field +-?[0-9.]+ +15 " shuffled "$good"
done

for bit in 0 22 31; do
    "$alter" "$good" flipped flip snowncv 37 1 9 $bit
    both_orders 1 'snowncv has other bits in 1 cell; at \(37, 9\)' flipped "$good" --tolerance exact
done
"$alter" "$good" flipped flip th 2 3 4 0
both_orders 1 'th has other bits in 1 cell; at \(2, 3, 4\)' flipped "$good" --tolerance exact
both_orders 0 '^PASS: the results agree at tolerance single' flipped "$good"

"$alter" "$good" spiked add th 2 3 4 2.5
both_orders 1 'th is off by 2.50e\+00 K at \(2, 3, 4\), above the cap' spiked "$good"

# A pass with columns off says how many and where, and does not read like a clean one.
"$alter" "$good" few add th 2 3 4 0.05 add qc 30 1 8 1e-5
both_orders 0 '^PASS WITH 2 OF 333 COLUMNS OFF' few "$good"
says 'Off at \(i, j\) = \(2, 4\), \(30, 8\)\.'
does_not_say 'agree'
both_orders 1 '2 of 333 columns are off; the tolerance allows 0' few "$good" --tolerance double

: >empty
head -c 100000 "$good" >short
for file in missing empty short; do
    both_orders 2 "^compare_snaps: .*$file" $file "$good"
done

input=$WSM5_DATA/wsm5_in_004
"$alter" "$input" denser add den 1 2 3 1e-6
both_orders 1 'den has other bits' denser "$input" --inputs --tolerance exact
both_orders 0 '^PASS' denser "$input" --inputs
wsm5_convert "$input" --dt 60 -o shorter >/dev/null
both_orders 2 'different delt' shorter "$input" --inputs
