#!/usr/bin/env bash
# An OpenACC host gets the driver's bits, with its stream and without.
# shellcheck source=tests/check.sh
source "$WSM5_SOURCE/tests/check.sh"
program=$1 input=$WSM5_DATA/wsm6/sets/frontal_in
shift
exits_with 0 wsm5_driver_vanilla "$input" -o out --diag diag --scheme wsm6
"$program" "$input" out diag "$@"
