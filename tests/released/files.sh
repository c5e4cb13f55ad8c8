#!/usr/bin/env bash
# Files that a release wrote open whole, and mean what they meant. files.sh FILES PART ARGUMENT...
source "$WSM5_SOURCE/tests/io/setup.sh"
shopt -s nullglob
cp -r "$1"/* .
mkdir today

scheme_of() {
    if [[ $1 == *_wsm6* ]]; then echo wsm6; else echo wrf4; fi
}

# agree RESULT REFERENCE TOLERANCE OPTION...
agree() {
    exits_with 0 compare_snaps "$1" "$2" --tolerance "${@:3}"
    does_not_say 'COLUMNS OFF'
}

# snapshots PRETEND_BENCH
snapshots() {
    for input in input input_*; do
        local suffix=${input#input} kinds=(output diagnostics) tolerance=single
        local options=(--scheme "$(scheme_of "$input")" -o today/output --diag today/diagnostics)
        [[ $input != *_double ]] || tolerance=double
        [[ ! -e rates$suffix ]] || kinds+=(rates) options+=(--rates today/rates)
        for kind in input "${kinds[@]}"; do
            exits_with 0 wsm5_convert "$kind$suffix" -o copy
            cmp copy "$kind$suffix"
        done
        # A copy would also survive fields that had changed places; a step does not.
        exits_with 0 wsm5_driver_vanilla "$input" "${options[@]}"
        for kind in "${kinds[@]}"; do
            agree "today/$kind" "$kind$suffix" $tolerance
        done
    done

    # Its captures ask for its own bits, which a later version need not have.
    local count
    count=$(wc -l <captures/suite.txt)
    wsm5_runit --suite captures/suite.txt >table || (($? == 1))
    (($(grep -cE '^00[0-9]_\S+ .* (pass|FAIL)$' table) == count)) || fail "$(cat table)"
    sed -i 's/ exact/ single/' captures/suite.txt
    exits_with 0 wsm5_runit --suite captures/suite.txt
    says "^PASS: $count case"

    grep -n 'Pretend GPU$' tuning.txt | tr : ' ' >rows
    while read -r line scheme _ _ block _; do
        input=input
        [[ $scheme != wsm6 ]] || input=input_wsm6
        WSM5_TUNING_FILE=tuning.txt exits_with 0 "$1" $input --scheme "$scheme" --backend cuda \
            --arrays device --repeats 1
        says "GPU kernel, $block "
        says "line $line of your tuning file"
    done <rows
}

# netcdf HAVE_NETCDF
netcdf() {
    (($1)) || skip_test "this build has no NetCDF"
    for file in from_snapshot*.nc; do
        local suffix=${file#from_snapshot} updated=th,q,qc,qr,qi,qs,rain,rainncv,sr,snow,snowncv
        suffix=${suffix%.nc}
        [[ $suffix != _wsm6 ]] || updated+=,qg,graupel,graupelncv
        agree "$file" "output$suffix" exact --fields $updated
        agree "$file" "diagnostics$suffix" exact --fields refl_10cm,re_cloud,re_ice,re_snow
        [[ -e rates$suffix ]] || continue
        exits_with 0 wsm5_driver_vanilla "input$suffix" --scheme "$(scheme_of "$file")" \
            -o today/all.nc --diag today/all.nc --rates today/all.nc
        agree today/all.nc "$file" single
    done
    for input in from_wrfout*_as_input; do
        agree "${input%_as_input}.nc" "$input" exact --inputs
        exits_with 0 wsm5_convert "${input%_as_input}.nc" --scheme "$(scheme_of "$input")" -o copy
        cmp copy "$input"
    done

    [[ -e levers.nc ]] || return 0
    # The levers are taken as the file spells them.
    local levers
    mapfile -t levers < <(grep -aoE '(prevp|n0r)=[a-z0-9=,.]+' levers.nc)
    exits_with 0 wsm5_driver_vanilla input_wsm6 --scheme wsm6-hail --scale "${levers[0]}" \
        --set "${levers[1]}" -o today/levers.nc --rates today/levers.nc
    agree today/levers.nc levers.nc single
    exits_with 0 wsm5_runit --suite suite.txt
    says '^PASS: 5 cases'
}

# json HAVE_NETCDF PRETEND_BENCH: the commands that wrote them.
json() {
    (($1)) || skip_test "this build has no NetCDF"
    command -v python3 >/dev/null || skip_test "no Python"
    exits_with 1 compare_snaps levers.nc from_snapshot_wsm6.nc --fields T,QGRAUP,RAINNCV \
        --json today/comparison.json
    exits_with 1 compare_snaps reference.nc output_wsm6_double --yardstick output_wsm6 \
        --fields th,qg --json today/drift.json
    exits_with 0 "$2" input_wsm6 --scheme wsm6 --backend cuda --arrays device --repeats 3 \
        --json today/bench.json
    hide_gpus
    exits_with 0 wsm5_bench --targets --parts 2008 --json today/targets.json
    for file in {comparison,drift,bench,targets}.json; do
        python3 "$WSM5_SOURCE/tests/released/json_holds.py" "$file" "today/$file"
    done
}

# opencl HAVE_OPENCL: the stored row names the device of its day, so this machine's takes its place.
opencl() {
    (($1)) || skip_test "this build has no OpenCL"
    local devices architecture name line scheme block
    devices=$(wsm5_driver_chocolate --list-devices --backend opencl) || skip_test "no OpenCL device"
    read -r _ _ architecture name < <(grep -E '^opencl +0 ' <<<"$devices")
    read -r line scheme _ _ block _ < <(grep -n ' opencl/' tuning.txt | tr : ' ')
    sed -i "s| opencl/.*| $architecture    $name|" tuning.txt
    WSM5_TUNING_FILE=tuning.txt exits_with 0 wsm5_driver_chocolate input --scheme "$scheme" \
        --backend opencl -o today/output
    says "^block +$block .*line $line of your tuning file"
    agree today/output output single
}

# port LIBRARY: the example of a port, with its slip in the riming of snow.
port() {
    exits_with 0 wsm5_driver_vanilla input_double -o today/ours --scale psacw=1.02
    exits_with 0 wsm5_driver_vanilla input_double -o today/theirs --peer "$1"
    cmp today/ours today/theirs
    printf '%s\n' "slip input_double output_double wrf4 double" \
        "right input_double today/ours wrf4 exact" \
        "lacked input_wsm6 output_wsm6 wsm6 single" >ports.txt
    exits_with 1 wsm5_runit --suite ports.txt --peer "$1"
    says '^Psacw is 2.0 % too large'
    says '^FAIL: 1 of 3 cases failed, and 1 skipped'
}

"${@:2}"
