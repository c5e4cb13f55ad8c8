#!/usr/bin/env bash
# WRF's calls of WSM3 and WSM7 give the plain interface's bits, and their captures replay.
# shellcheck source=tests/check.sh
source "$WSM5_SOURCE/tests/check.sh"

for precision in single double; do
    rm -rf wsm5_captures wsm5_rates
    WSM5_CAPTURE=1 WSM5_CHECK=1 WSM5_RATES=all exits_with 0 "$1/family_$precision"
    says 'scheme wsm3$'
    says 'scheme wsm7$'
    exits_with 0 wsm5_runit --suite wsm5_captures/suite.txt
done
