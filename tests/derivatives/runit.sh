#!/usr/bin/env bash
# runit.sh PLANTED: the checks of the derivatives pass, and fail for a slope that is 1 % off.
# shellcheck source=tests/check.sh
source "$WSM5_SOURCE/tests/check.sh"

if ((!WSM5_SANITIZED)); then
    exits_with 0 wsm5_runit --derivatives --threads 1
    says '^PASS: the derivatives of 64 inputs'
    says '^Skipped: 18 '
fi

echo "storm $WSM5_DATA/wsm7/melting_in $WSM5_DATA/wsm7/melting_out wsm7 double --scale pihtf=0 --set bvtr=0.7" >own.txt
exits_with 0 "$1" --suite own.txt
for lever in phmlt bvts pgevp_heating; do
    PLANTED=$lever exits_with 1 "$1" --suite own.txt
    says "^wsm7 +$lever alone .*FAIL"
    does_not_say 'dot product.*FAIL'
done
PLANTED=adjoint exits_with 1 "$1" --suite own.txt
says 'dot product, double .*FAIL'

echo "old $WSM5_DATA/wsm5_in_001 $WSM5_DATA/2008/wsm5_out_001 2008 single" >old.txt
exits_with 3 wsm5_runit --derivatives --suite old.txt
says 'no case is of a scheme that has derivatives'
exits_with 2 wsm5_runit --derivatives --peer port.so
says "unknown option '?--peer"
