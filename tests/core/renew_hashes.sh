#!/bin/bash
# Renews hashes.txt from the scalar back end, if that agrees with WRF. Run `make test` first, to
# build the programs. The lines of the real WRF states need those states, in WSM5_REAL_CASES.
set -euo pipefail
cd "$(dirname "$0")/../.."
programs=build/tests/bin
export WSM5_DATA=build/data
WSM5_REAL_CASES=${WSM5_REAL_CASES:-$(sed -n 's/^WSM5_REAL_CASES:PATH=//p' build/CMakeCache.txt)}
export WSM5_REAL_CASES

$programs/test_references scalar
hashes=$(head -n 1 tests/core/hashes.txt && $programs/test_hashes scalar print)
if [ -d "$WSM5_REAL_CASES" ]; then
    $programs/test_references scalar real
    hashes+=$'\n'$($programs/test_hashes scalar real print)
else
    echo "The real WRF states are not here, so their lines are dropped."
fi
echo "$hashes" >tests/core/hashes.txt
