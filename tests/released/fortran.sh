#!/usr/bin/env bash
# Hosts that keep their copies of the modules get the driver's bits. fortran.sh RELEASE PROGRAM_PREFIX
# shellcheck source=tests/check.sh
source "$WSM5_SOURCE/tests/check.sh"
input=$WSM5_DATA/edge/odd_constants_in

exits_with 0 wsm5_driver_vanilla "$input" -o out --diag diag
exits_with 0 "$2_stand_in" sweep "$input" out diag
exits_with 0 "$2_example"
says '^Rain after 10 minutes: +1\.37[0-9] mm$'

[[ -e $1/interface/module_mp_wsm6.F ]] || exit 0
exits_with 0 "$2_api" "$input" out diag

input=$WSM5_DATA/wsm6/edge/odd_constants_in schemes=(wsm6 wsm6-hail)
for precision in single double; do
    for hail_opt in 0 1; do
        exits_with 0 wsm5_driver_vanilla "$input" -o out --diag diag --precision $precision \
            --scheme "${schemes[hail_opt]}"
        for form in wrf4.3 wrf4.6 mpas bare chem own-limits; do
            exits_with 0 "$2_graupel_$precision" $form $hail_opt "$input" out diag
        done
    done
done
exits_with 1 "$2_graupel_double" wrf4.6 0 "$input" out diag
says "not the driver's bits"
