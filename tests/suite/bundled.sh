#!/usr/bin/env bash
# The main job, from inside an installation. The argument tells if the build has libpng.
# shellcheck source=tests/suite/installation.sh
source "$WSM5_SOURCE/tests/suite/installation.sh"

before=$(find prefix | sort)
exits_with 0 env -C prefix/bin "$runit"
for scheme in wrf4 2008; do
    for set in 00{1..9} 010; do
        says "^$set +$scheme +[a-z].* [0-9.]+ [um]?s +not run +- +not run +[0-9.]+ \([a-z]+\) +pass"
    done
    says "^edge +$scheme +8 cases at double .* pass$"
done
says '^diag +wrf4 +8 cases at double .* pass$'
says '^GPU not run: there is no wsm5_driver_chocolate'
says '^PASS: 131 cases, on the CPU only'
[[ $(find prefix | sort) == "$before" ]] || fail "it wrote into the installation"
[[ -z $(find scratch -name 'wsm5_runit.*') ]] || fail "it left its scratch folder behind"

# The suite notices set 003 with its ice never stepped. Ice is the fifth 3-D record.
size=$((37 * 9 * 27 * 4 + 8))
for scheme in wrf4 2008; do
    cp "$WSM5_DATA/$scheme/wsm5_out_003" unstepped
    dd if="$WSM5_DATA/wsm5_in_003" of=unstepped bs=1 skip=$((160 + 4 * size)) \
        seek=$((80 + 4 * size)) count=$size conv=notrunc status=none
    tolerance=$(awk -v scheme=$scheme '$1 == "003" && $4 == scheme { print $5 }' "$WSM5_DATA/suite.txt")
    (exits_with 1 compare_snaps unstepped "$WSM5_DATA/$scheme/wsm5_out_003" --tolerance "$tolerance")
done

if [[ $1 == 0 ]]; then
    says '^No report: .*libpng'
    exit
fi
report=$(sed -n 's/^Report: //p' <<<"$output")
[[ $(grep -c '<details class="card case' "$report") == 131 ]] || fail "the report lacks cases"
for part in '<h1>The suite passes' 'CPU time' 'Histogram of errors' 'data:image/png' '</html>'; do
    grep -qF "$part" "$report" || fail "the report lacks '$part'"
done
