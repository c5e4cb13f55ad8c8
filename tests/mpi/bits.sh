#!/usr/bin/env bash
# Any number of ranks writes the plain driver's files, byte for byte.
# shellcheck source=tests/mpi/launch.sh
source "$WSM5_SOURCE/tests/mpi/launch.sh"

for ranks in 1 2 3; do
    gives_plain_bits "$ranks" wsm5_in_010
    says "^ranks +$ranks$"
    says '71 x 58 columns'
    says "^$(grep '^precipitation' <<<"$plain_output")$"
    (($(grep -c '^Call to WSM5 on host' <<<"$output") == 1)) || fail "not one timing line: $output"
done

gives_plain_bits 2 wsm5_in_004 --precision double --steps 3 --dt 40 --threads 2 --isa scalar
gives_plain_bits 3 wsm6/sets/winter_in --scheme wsm6-hail
says "^$(grep '^precipitation' <<<"$plain_output")$"
gives_plain_bits 2 wsm3/cyclone_in --scheme wsm3
gives_plain_bits 2 wsm7/frontal_in --scheme wsm7
gives_plain_bits 5 wsm5_in_002 # two rows
says "^$(grep '^precipitation' <<<"$plain_output")$"

with_rates=("$WSM5_DATA/wsm6/sets/winter_in" -o out --scheme wsm6 --steps 2 --scale "pgmlt=2" --rates)
exits_with 0 wsm5_driver_vanilla "${with_rates[@]}" plain_rates
largest=$(grep -A1 '^processes' <<<"$output" | tail -n 1)
exits_with 0 launch -n 2 wsm5_driver_mpi "${with_rates[@]}" rates
says "^$largest$"
cmp plain_rates rates

exits_with 0 wsm5_driver_vanilla "$WSM5_DATA/wsm5_in_003" -o plain --scheme 2008
folder=$(printf 'long%.0s' {1..60})/01:00:00 # MPI libraries stumble over such names
mkdir -p "$folder"
cp "$WSM5_DATA/wsm5_in_003" "$folder/in"
rm -f "$folder/out"
exits_with 0 launch -n 2 wsm5_driver_mpi "$folder/in" -o "$folder/out" --scheme 2008
cmp plain "$folder/out"

exits_with 0 launch -n 2 wsm5_driver_mpi --help
(($(grep -c -- '^ *--backend' <<<"$output") == 1)) || fail "not one help text: $output"
