#!/usr/bin/env bash
# simulated.sh DRIVER: over the pretend GPU, a simulator's fault is never silent.
# shellcheck source=tests/check.sh
source "$WSM5_SOURCE/tests/check.sh"
driver=$1
rain=$WSM5_DATA/wsm5_in_004
rm -f out snap_gpu_010

exits_with 0 "$driver" "$rain" -o out
does_not_say simulator

for options in '--steps 3 --diag diag --rates rates --scale prevp=0' '--steps 0 --diag diag'; do
    read -ra words <<<"$options"
    exits_with 0 wsm5_driver_vanilla "$rain" -o cpu "${words[@]}"
    PRETEND_SIMULATOR=sound exits_with 0 "$driver" "$rain" -o out "${words[@]}"
    says 'the simulator against the CPU'
    says 'times are the wall clock of the simulation'
    cmp cpu out

    rm out
    PRETEND_SIMULATOR=faulty exits_with 3 "$driver" "$rain" -o out "${words[@]}"
    says "the simulator's result is not the CPU's"
    [[ ! -e out ]] || fail "a wrong result was written"
done

PRETEND_SIMULATOR=faulty exits_with 3 "$driver" <<<"10 $WSM5_DATA/"
[[ ! -e snap_gpu_010 ]] || fail "a wrong result was written"
