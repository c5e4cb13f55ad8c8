#!/usr/bin/env bash
# Every way of timing a real GPU gives the scalar back end's bits.
# shellcheck source=tests/check.sh
source "$WSM5_SOURCE/tests/check.sh"

skip_without_gpu
exits_with 0 wsm5_bench "$WSM5_DATA/wsm5_in_004" --backend cuda --size 200x50 --diag --repeats 2 \
    --arrays device,page-locked,ordinary
says 'GPU kernel.* identical .* x traffic time'
says 'allocated pinned.* identical .* x bare two-way copy'
says 'ordinary arrays.* identical .* x bare two-way copy'
