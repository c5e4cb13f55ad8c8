#!/bin/bash
# The 2008 benchmark's line on standard input, as scripts and people type it.
source "$WSM5_SOURCE/tests/io/setup.sh"
mkdir data 'my data'
for copy in data/wsm5_in_001 'my data/wsm5_in_001' data/run_wsm5_in_001 wsm5_in_001; do
    cp "$WSM5_DATA/edge/substeps_in" "$copy"
done
exits_with 0 wsm5_driver_vanilla wsm5_in_001 --scheme 2008 -o expected

# steps LINE FILE: the line, with printf's escapes, makes the driver step that file.
steps() {
    exits_with 0 wsm5_driver_vanilla < <(printf '%b' "$1")
    says "^input +$2: "
    cmp snap_out_001 expected
    rm snap_out_001
}

steps '1 ./data/\n' ./data/wsm5_in_001
steps '1 ./data' ./data/wsm5_in_001
steps '1 ./data/\r\n' ./data/wsm5_in_001
steps '\xef\xbb\xbf\r\n  001\tdata \r\n2 other\n' data/wsm5_in_001
steps '1 my data/\n' 'my data/wsm5_in_001'
steps '1 "my data"\n' 'my data/wsm5_in_001'
steps '1 data/run_\n' data/run_wsm5_in_001
steps '1\n' wsm5_in_001

output=$(wsm5_driver_vanilla <<<'1 ./data/' 2>&1 >/dev/null)
[[ $output =~ ^Call\ to\ WSM5\ on\ host\ for\ step\ 1\ is\ [0-9]+\ microseconds$ ]] ||
    fail "standard error holds: $output"

exits_with 2 wsm5_driver_vanilla </dev/null
says 'standard input is empty'
exits_with 2 wsm5_driver_vanilla <<<'./data/ 1'
says "'./data/' on standard input is not a step number"
exits_with 2 wsm5_driver_vanilla <<<'2 ./data'
says 'cannot read ./data/wsm5_in_002'
[[ ! -e snap_out_002 ]] || fail "an output was left"
