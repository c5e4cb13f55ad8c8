#!/usr/bin/env bash
# The main job with both drivers.
# shellcheck source=tests/check.sh
source "$WSM5_SOURCE/tests/check.sh"

skip_without_gpu
echo "probe \"$WSM5_DATA/wsm5_in_001\" \"$WSM5_DATA/wrf4/wsm5_out_001\" wrf4 single" >probe.txt
exits_with 0 wsm5_runit --require-gpu
echo "$output"
says '^PASS: 131 cases, with the same bits on CPU and GPU'
does_not_say 'not run'

# The driver ends this with the same code as when there is no GPU.
exits_with 3 wsm5_runit --suite probe.txt --device 99
says '^probe .* FAILED .* FAIL$'
