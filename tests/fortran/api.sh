#!/usr/bin/env bash
# The plain interface and its example.
# shellcheck source=tests/check.sh
source "$WSM5_SOURCE/tests/check.sh"
programs=$1

exits_with 0 wsm5_driver_vanilla "$WSM5_DATA/edge/odd_constants_in" -o out --diag diag
exits_with 0 "$programs/test_fortran_api" "$WSM5_DATA/edge/odd_constants_in" out diag

exits_with 0 "$programs/fortran_example"
says '^Rain after 10 minutes: +1\.37[0-9] mm$'

functions=$(grep WSM5_API "$WSM5_SOURCE/src/include/wsm5.h" | grep -oE 'wsm5_[a-z_]+\(')
for function in $functions; do
    grep -qF " $function" "$programs/../../fortran/wsm5_api.f90" || fail "wsm5_api lacks $function)"
done
