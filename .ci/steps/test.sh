# shellcheck shell=bash
# The README's `make test`, with every optional part and with warnings as errors. Needs: tools.
# The Python is looked for anew, as an earlier build may have found one that lacks our packages.
flags="-DWSM5_REQUIRE_ALL=ON -DWSM5_WERROR=ON -DWSM5_VECTORS=native -DWSM5_PYTHON_EXECUTABLE="
flags+=" '-DWSM5_CUDA_DERIVATIVES=$CUDA_DERIVATIVES'"
make test CMAKE_FLAGS="$flags -DWSM5_TORCH_PYTHON='$SCRATCH/torch/bin/python'" |
    tee "$SCRATCH/test.log"

# Only what needs other hardware, or real cases that are not ours to ship, may have been skipped.
excused=real
grep -qw avx512dq /proc/cpuinfo || excused+='|avx512'
ctest --test-dir build --show-only --label-exclude '^gpu$' --exclude-regex "$excused" |
    sed -n 's/^ *Test *#[0-9]*: //p' >"$SCRATCH/must-run"
grep -qx neon_hashes "$SCRATCH/must-run" || { echo "There is no NEON test." && exit 1; }
sed -nE 's/^\s*[0-9]+ - (\S+) \((Skipped|Disabled)\).*/\1/p' "$SCRATCH/test.log" >"$SCRATCH/skipped"
if grep -xFf "$SCRATCH/must-run" "$SCRATCH/skipped"; then
    echo "The tests above were skipped, and must run in CI."
    exit 1
fi
