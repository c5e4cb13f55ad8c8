#!/usr/bin/env bash
# Each form of WSM6's call gives the driver's bits, or stops with the cause.
# shellcheck source=tests/check.sh
source "$WSM5_SOURCE/tests/check.sh"
programs=$1
schemes=(wsm6 wsm6-hail wsm6)

for input in "$WSM5_DATA"/wsm6/{edge/odd_constants_in,sets/frontal_in}; do
    for precision in double single; do
        for hail_opt in 1 2 0; do
            exits_with 0 wsm5_driver_vanilla "$input" -o out --diag diag --precision $precision \
                --scheme "${schemes[hail_opt]}"
            for form in wrf4.3 wrf4.6 mpas bare chem own-limits; do
                exits_with 0 "$programs/graupel_$precision" $form $hail_opt "$input" out diag
                says "^wsm5 [0-9.]+: back end [a-z0-9]+, scheme ${schemes[hail_opt]}\$"
            done
        done
    done
done

stops() {
    exits_with 1 "$programs/graupel_single" "$1" "$2" "$input" out diag
    says "$3"
}
stops wrf4.6 1 "not the driver's bits"
stops wet-scavenging 0 'FATAL: .*no rainprod and evapprod; set wetscav_onoff = 0'
stops high-limit 0 'FATAL: wsm6, tile .*the limits of re_snow'
stops no-init 0 'FATAL: .*wsm6init has not been called'
WSM5_BACKEND=gpu stops mpas 0 "wsm6init: WSM5_BACKEND: unknown back end 'gpu'"

rm -rf wsm5_captures
WSM5_CAPTURE=1 WSM5_CHECK=1 stops bare 1 "not the driver's bits"
(($(grep -c ' wsm6-hail exact$' wsm5_captures/suite.txt) == 9)) || fail "$(cat wsm5_captures/suite.txt)"
exits_with 0 wsm5_runit --suite wsm5_captures/suite.txt

stops stale 0 'FATAL: a stale object calls wsm6'
WSM5_HAIL_OPT=yes stops mpas 0 "WSM5_HAIL_OPT is 'yes', not 0 or 1"

# Each thread's tile has a file of sums, with the host's name and date. The bits stay.
rm -rf wsm5_rates
WSM5_RATES=all WSM5_HAIL_OPT=0 exits_with 0 "$programs/graupel_single" wrf4.6 1 "$input" out diag
(($(grep -l 2001-02-03_04:05:06 wsm5_rates/d07_*.sums | wc -l) == 9)) || fail "$(ls wsm5_rates)"

# MPAS's log gets our lines, however long, and with a dollar sign as text.
exits_with 0 wsm5_driver_vanilla "$input" -o out --diag diag --scheme wsm6-hail --scale prevp=0
WSM5_HAIL_OPT=1 WSM5_SCALE=prevp=0 exits_with 0 "$programs/graupel_mpas" mpas 0 "$input" out diag
says '^log 1: wsm5 [0-9.]+: back end [a-z0-9]+, scheme wsm6-hail$'
says '^log 1: wsm5 [0-9.]+: WSM5_SCALE=prevp=0$'
WSM5_SCALE="\$r=1" exits_with 7 "$programs/graupel_mpas" mpas 0 "$input" out diag
says "^log 2: wsm6init: WSM5_SCALE: .* called '[$][$]r'"
says '^log 2: .*pgacr_heating$'
