#!/bin/bash
# --rates, --scale and --set in the drivers.
source "$WSM5_SOURCE/tests/io/setup.sh"
program=wsm5_driver_vanilla
in=$WSM5_DATA/wsm5_in_004
edge=$WSM5_DATA/edge/scatter_b_in

exits_with 0 "$program" "$edge" -o out --precision double --rates rates
exits_with 0 compare_snaps rates "$WSM5_DATA/files/scatter_b_rates" --tolerance double
exits_with 0 "$program" "$edge" -o out --precision double --rates rates --scale praut=1.001
exits_with 1 compare_snaps rates "$WSM5_DATA/files/scatter_b_rates" --tolerance double
refuses 'is a rates snapshot, not an input' rates

exits_with 0 "$program" "$edge" -o out --precision double --set xncr=1e8,n0r=4e6 --set n0s=5e6 \
    --scale rain_fall=0.8,snow_fall=1.5,ice_fall=0.5,psmlt=2,pihtf=3,psfrz=0.25,praut=4 \
    --scale 'pracw=0.5 psacw=1.25 prevp=0.3 psaci=2 pidep=0.7 psdep=1.4 pigen=0.5 psaut=0.5' \
    --scale Pcond=0.9
says '^--set +xncr=100000000,n0r=4000000,n0s=5000000$'
exits_with 0 compare_snaps out "$WSM5_DATA/files/scatter_b_tuned_out" --tolerance double

exits_with 0 "$program" "$in" -o plain --steps 3
exits_with 0 "$program" "$in" -o out --steps 3 --rates rates --scale prevp=1 --set n0r=8e6
cmp plain out
says '^  psmlt +0\.18[0-9]+  snow to rain$'
says '^  rain_fall +0\.[0-9]+  rain to the ground$'
sed -n '/^processes/,/^output/s/^  [a-z_]* *//p' <<<"$output" | sort --check --reverse --stable -gk1,1

refuses "'pevap'; the choices are psmlt, .*psfrz" "$in" --scale pevap=0
refuses 'prevp cannot be -1' "$in" --scale prevp=-1
refuses "takes a number.*not 'nan'" "$in" --scale prevp=nan
refuses "takes a number.*not '2x'" "$in" --scale prevp=2x
refuses "'5' is not NAME=NUMBER" "$in" --scale prevp=0,5
refuses 'prevp is given twice' "$in" --scale prevp=1 --scale prevp=2
refuses 'n0r is a parameter to set' "$in" --scale n0r=2
refuses 'xncr cannot be 300.*per m3' "$in" --set xncr=300
refuses "no parameter to set called 'deng'" "$in" --set deng=700
refuses 'scheme 2008 has no levers' "$in" --scheme 2008 --scale prevp=0
refuses 'scheme 2008 has no rates' "$in" --scheme 2008 --rates rates
refuses '--rates needs a step' "$in" --steps 0 --diag diag --rates rates
refuses '--diag and --rates both name' "$in" --diag both --rates both
