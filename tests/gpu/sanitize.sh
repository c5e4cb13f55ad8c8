#!/bin/bash
# Runs the GPU code under compute-sanitizer. Run `make test` first, to build the programs.
set -euo pipefail
cd "$(dirname "$0")/../.."
export WSM5_SOURCE=$PWD WSM5_DATA=build/data

under() {
    echo "== $*"
    compute-sanitizer --tool "$1" --error-exitcode 1 "build/tests/bin/$2" cuda
}

under memcheck test_device_arrays
under memcheck test_garbage
under memcheck test_host_arrays
under memcheck test_rates
under memcheck test_derivatives_calls
under initcheck test_hashes
under racecheck test_hashes
