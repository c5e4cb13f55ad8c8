#!/usr/bin/env bash
# wsm5_bench as users run it. command.sh PRETEND_BENCH EXAMPLE_PEER
# shellcheck source=tests/check.sh
source "$WSM5_SOURCE/tests/check.sh"
pretend_bench=$1 peer=$2 rain=$WSM5_DATA/wsm5_in_004
quick=(--size 45x11 --repeats 2)
rm -f ./*.json

# Several inputs, and every option that shapes them.
exits_with 0 wsm5_bench "$rain" "$WSM5_DATA/wsm5_in_010" "${quick[@]}" --json figures.json
says '^wsm5_in_004: 45 x 11 columns, 34 levels, dt 72 s, wrf4, single precision$'
says '^wsm5_in_010: 45 x 11 columns, 27 levels'
says 'threads? +2 .* identical'
exits_with 0 wsm5_bench "$rain" --size 9x2 --repeats 1 --levels 137 --dt 30 --scheme 2008 \
    --precision double --isa scalar --threads 2
says '137 levels, dt 30 s, 2008, double precision'
says 'scalar, [12] threads? .* identical'
exits_with 0 wsm5_bench "$rain" "${quick[@]}" --rates --diag --cold --levels-fastest
says '^wsm5_in_004: 1 x 495 columns, 34 levels, .* with diagnostics and rates, cold$'
says 'threads? +2 .* identical'

# A peer is judged on its last timed call.
exits_with 0 wsm5_bench "$rain" "${quick[@]}" --diag --peer "$peer" --peer "$peer"
says 'example_peer.so .* agrees +[0-9.]+ x .*, 1 thread$'
for fault in half-step only-once no-radar; do
    exits_with 1 env PEER_FAULT=$fault wsm5_bench "$rain" "${quick[@]}" --diag --peer "$peer"
    says 'WRONG RESULT'
done
# One column on another branch is no line, however often the input is repeated.
exits_with 0 env PEER_FAULT=jumps wsm5_bench "$rain" --size 185x9 --repeats 1 --peer "$peer"
exits_with 3 wsm5_bench "$rain" "${quick[@]}" --scheme 2008 --peer "$peer"
says 'declined .* scheme 2008'
exits_with 2 wsm5_bench "$rain" --peer absent.so --json never.json
says 'cannot load the peer .*absent.so'
[[ ! -e never.json ]] || fail "a failed run left its JSON"

# On the pretend GPU, 32x12 takes 1.06 traffic times.
exits_with 0 "$pretend_bench" "$rain" "${quick[@]}" --backend cuda \
    --arrays device,page-locked,ordinary
says 'GPU kernel, 32x12 .* 0.0212 +identical +1.06 x traffic time'
says 'allocated pinned.* identical .* x bare two-way copy'
says 'ordinary arrays.* identical .* x bare two-way copy'
says 'Block size from the default'
for arrays in device page-locked ordinary; do
    exits_with 1 env PRETEND_FAULTY=8x8 "$pretend_bench" "$rain" "${quick[@]}" --backend cuda \
        --block 8x8 --arrays $arrays
    says 'WRONG RESULT: qs differs .* \(45, 34, 11\)'
done
exits_with 2 "$pretend_bench" "$rain" --backend cuda --block 32x32
says 'cannot launch'

# Without a GPU, asking for one is an error, and its targets are marked as not run.
hide_gpus
exits_with 3 wsm5_bench "$rain" --backend cuda
exits_with 0 wsm5_bench --targets --parts kernel,substeps --repeats 1 --json targets.json
says '^GPU kernel, x traffic time +004 +- +<= 1.42 +1.2 +not run'
says '^one thread, 4 sub-steps, x one +004 +[0-9.]+ +<= 4 +(met|missed)'
says '^Not run: .'

cp "$rain" input
exits_with 2 wsm5_bench input --json input
cmp input "$rain"
exits_with 2 wsm5_bench "$rain" --size 1000x2000000000
says 'not enough memory'
exits_with 2 wsm5_bench "$WSM5_DATA/wrf4/wsm5_out_004"
for mistake in '' '--targets --parts cpu,gpu' '--targets --parts cpu,' '--targets input' \
    'input --block 8x8' 'input --backend cuda --threads 2' 'input --diag --scheme 2008' \
    'input --backend cuda --arrays host' 'input --levels 2' 'input --rates --scheme 2008'; do
    # shellcheck disable=SC2086
    exits_with 2 wsm5_bench $mistake
    says "^Try 'wsm5_bench --help'"
done
