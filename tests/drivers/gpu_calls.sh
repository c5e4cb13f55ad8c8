#!/bin/bash
# gpu_calls.sh DRIVER: what the GPU driver asks of a GPU, and how it copes with a full one.
source "$WSM5_SOURCE/tests/io/setup.sh"
driver=$1
in=$WSM5_DATA/wsm5_in_004

calls_were() {
    local calls
    calls=$(sed -n 's/^gpu: //p' <<<"$output" | xargs)
    [[ $calls == "$*" ]] || fail "the calls were '$calls', not '$*'"
}

exits_with 0 "$driver" <<<"4 $WSM5_DATA/"
calls_were upload launch download
says '^Call to wsm5_gpu \(not including data xfer\): 250 microseconds$'

exits_with 0 "$driver" "$in" -o out --device 2 --block 16x4
calls_were upload launch upload launch download
says '^back end +cuda, traced GPU 2$'
says '^block +16x4 \(as asked\)$'

exits_with 0 "$driver" "$in" -o resident --steps 3 --diag resident_diag
calls_were upload launch launch+diag upload launch launch launch+diag download
says 'not including data xfer\): 250 microseconds$'

TRACED_GPU=full exits_with 0 "$driver" "$in" -o out --steps 3 --diag diag
calls_were stream stream stream+diag
says 'does not fit the GPU'
cmp out resident
cmp diag resident_diag

TRACED_GPU=broken exits_with 2 "$driver" "$in" -o out
says 'the GPU ran out of memory'
cmp out resident
no_temporaries
