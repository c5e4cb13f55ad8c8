#!/usr/bin/env bash
# ports.sh PEER PORT: somebody's own port through the suite. The second is examples/port.c.
# shellcheck source=tests/check.sh
source "$WSM5_SOURCE/tests/check.sh"
peer=$1 port=$2

list() {
    local name input reference rest
    while read -r name input reference rest; do
        echo "$name \"$WSM5_DATA/$input\" \"$WSM5_DATA/$reference\" $rest"
    done
}
list >single.txt <<END
002 wsm5_in_002 wrf4/wsm5_out_002 wrf4 single
006 wsm5_in_006 wrf4/wsm5_out_006 wrf4 single
old wsm5_in_004 2008/wsm5_out_004 2008 single
END
list >more.txt <<END
edge edge/tall_in edge/wrf4/tall_out wrf4 double
diag edge/tall_in edge/wrf4/tall_diag wrf4 double
lever edge/scatter_b_in files/scatter_b_tuned_out wrf4 double --scale praut=4
END
cat single.txt more.txt >all.txt
grep '^old' single.txt >lacking.txt

exits_with 0 wsm5_runit --suite all.txt --peer "$peer"
says '^old .* skipped$'
says '^PASS: 4 cases by the port, and 2 skipped\.$'
exits_with 0 wsm5_runit --suite single.txt --peer "$peer"
says '^PASS: 2 cases .* None was in double'
exits_with 3 wsm5_runit --suite lacking.txt --peer "$peer"
says 'every case was skipped.* declined'
does_not_say PASS

exits_with 1 wsm5_runit --suite all.txt --peer "$port"
says '^Psacw is 2.0 % too large\.$'
says '^FAIL: 3 of 6 cases failed, and 3 skipped'

PEER_FAULT=crash exits_with 1 wsm5_runit --suite single.txt --peer "$peer"
says '^002 .* FAIL$'
says '^006 .* pass$'
says 'The port crashed'
PEER_FAULT=stop exits_with 1 wsm5_runit --suite single.txt --peer "$peer"
says 'the peer ended the process'
PEER_FAULT=hang exits_with 1 wsm5_runit --suite single.txt --peer "$peer"
says 'did not return in time'
while read -r fault words; do
    PEER_FAULT=$fault exits_with 1 wsm5_runit --suite single.txt --peer "$peer"
    says '^002 .* FAIL$'
    says "$words"
done <<END
gives-up returned an error for this case
saves-time keep something between
only-once keep something between
writes-input wrote to delz
overruns past the end of rain
underruns before the start of qr
END
cp "$peer" port.so
exits_with 2 wsm5_driver_vanilla "$WSM5_DATA/wsm5_in_001" --peer ./port.so -o port.so
cmp "$peer" port.so
PEER_FAULT=no-radar exits_with 1 wsm5_runit --suite more.txt --peer "$peer"
says 'differs from ours only by rounding'
says 'refl_10cm'

exits_with 2 wsm5_runit --suite single.txt --peer lost.so
says '^wsm5_runit: cannot load the peer .*lost.so'
