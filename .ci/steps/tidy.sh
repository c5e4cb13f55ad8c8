# shellcheck shell=bash
# clang-tidy on all C, with the flags of the main build. Needs: test.
# It cannot parse the CUDA toolkit's headers; nvcc's warnings stand in for it on .cu files.
git ls-files -z '*.c' |
    xargs -0 -n 4 -P "$JOBS" clang-tidy --quiet -p build --extra-arg=-Wno-unknown-warning-option \
        --extra-arg=-fno-caret-diagnostics
