#!/usr/bin/env bash
# Each box of the example gets the rain of examples/step.c, which has the same column.
# shellcheck source=tests/check.sh
source "$WSM5_SOURCE/tests/check.sh"
skip_without_gpu
exits_with 0 "$1/example_step"
rain=${output:0:5} # one is in single precision, and the other in double
exits_with 0 "$1/example_boxes"
(($(grep -c "^$rain.* and 0 in the ghosts$" <<<"$output") == 4)) || fail "not $rain: $output"
