#!/bin/bash
# What the options do to the result, and what the summary says of it.
source "$WSM5_SOURCE/tests/io/setup.sh"
in=$WSM5_DATA/wsm5_in_004
reference=$WSM5_DATA/wrf4/wsm5_out_004

drive() {
    exits_with 0 wsm5_driver_vanilla "$@"
}

# holds CONDITION: in awk's words.
holds() {
    awk "BEGIN { exit !($1) }" || fail "$1 is false:"$'\n'"$output"
}

number_after() {
    sed -nE "s/.*$1 +([-+.0-9e]+).*/\1/p" <<<"$output"
}

drive "$in" -o once
says '^Call to WSM5 on host for step 1 is [0-9]+ microseconds$'
says '^input .*: 37 x 9 columns, 34 levels$'
says '^physics +wrf4 in single precision, 1 step of 72 s$'
does_not_say $'\r'
mean=$(number_after 'precipitation +mean')
heaviest=$(number_after 'at most')
read -r wrf_mean wrf_heaviest < <(
    od -An -v -w4 -tf4 --endian=big -j $((80 + 6 * (37 * 9 * 34 * 4 + 8) + 37 * 9 * 4 + 12)) \
        -N $((37 * 9 * 4)) "$reference" |
        awk '{ sum += $1; if ($1 > most) most = $1 } END { print sum / NR, most }'
)
holds "($mean / $wrf_mean - 1)^2 < 1e-6 && ($heaviest / $wrf_heaviest - 1)^2 < 1e-6"
exits_with 0 compare_snaps once "$reference"

drive "$in" -o out --isa scalar --threads 1 --diag diag
says '^back end +scalar, 1 thread$'
cmp out once
exits_with 0 compare_snaps diag "$WSM5_DATA/wrf4/wsm5_diag_004"

# Two steps are one step on the result of another, put back into the input.
{
    head -c 160 "$in"
    tail -c +81 once
    tail -c +$(($(stat -c %s once) + 81)) "$in"
} >second_in
drive second_in -o twice --diag twice_diag
drive "$in" -o out --steps 2 --diag diag
cmp out twice
cmp diag twice_diag

exits_with 0 wsm5_convert "$in" --dt 200 -o longer_in
drive longer_in -o longer
drive "$in" --dt 200 -o out
cmp out longer
exits_with 1 cmp out once

drive "$WSM5_DATA/edge/odd_constants_in" --precision double -o out
exits_with 0 compare_snaps out "$WSM5_DATA/edge/wrf4/odd_constants_out" --tolerance double

# 2008 conserves water, so its budget closes: also with negatives, other constants and sub-steps.
for case in wsm5_in_009 edge/odd_constants_in edge/scatter_a_in; do
    drive "$WSM5_DATA/$case" --scheme 2008 --precision double --steps 2 -o out
    holds "$(number_after 'reached the ground') > 1e-4 && ($(number_after residual))^2 < 1e-20"
done
says 'negatives set to 0'

# Progress shows on a terminal, and is erased at the end. The steps double until they take a while.
if command -v script >/dev/null; then
    for ((steps = 64; steps <= 65536; steps *= 2)); do
        command="wsm5_driver_vanilla '$in' -o out --threads 1 --steps $steps"
        exits_with 0 script -qec "$command" /dev/null </dev/null
        [[ $output != *steps:* ]] || break
    done
    says "steps: [0-9]+ of $steps, .*"$'\r\e'"\\[KCall to"
fi
