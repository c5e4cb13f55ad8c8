#!/usr/bin/env bash
# However the stand-in host calls the module, it gets the driver's bits and keeps its halos.
# shellcheck source=tests/check.sh
source "$WSM5_SOURCE/tests/check.sh"
programs=$1

# So that a thread started by the module would come to life, and be counted.
export OMP_NUM_THREADS=16 OMP_MAX_ACTIVE_LEVELS=2 OMP_WAIT_POLICY=passive

for input in wsm5_in_004 edge/odd_constants_in edge/one_column_in; do
    for precision in single double; do
        exits_with 0 wsm5_driver_vanilla "$WSM5_DATA/$input" -o out --diag diag \
            --precision "$precision" --threads 1
        exits_with 0 "$programs/stand_in_$precision" sweep "$WSM5_DATA/$input" out diag
    done
done

WSM5_BACKEND=scalar exits_with 0 "$programs/stand_in_double" sweep "$WSM5_DATA/$input" out diag
says '^wsm5 [0-9.]+: back end scalar$'

exits_with 0 wsm5_driver_vanilla "$WSM5_DATA/wsm5_in_004" -o out --diag diag
OMP_NUM_THREADS=4 exits_with 0 "$programs/stand_in_xeon" patch "$WSM5_DATA/wsm5_in_004" out diag
exits_with 0 "$programs/accel_host" "$WSM5_DATA/wsm5_in_004" out diag

# The sweep can fail.
exits_with 0 wsm5_driver_vanilla "$WSM5_DATA/wsm5_in_004" -o out --diag diag --dt 71
exits_with 1 "$programs/stand_in_single" sweep "$WSM5_DATA/wsm5_in_004" out diag
says "not the driver's bits"
