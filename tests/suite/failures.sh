#!/usr/bin/env bash
# Any failure ends the suite non-zero, with its cause. A script stands in for the GPU driver.
# shellcheck source=tests/suite/installation.sh
source "$WSM5_SOURCE/tests/suite/installation.sh"
export alter=$1

cp "$WSM5_DATA/wsm5_in_001" in
cp "$WSM5_DATA/wrf4/wsm5_out_001" out

# suite CODE LINE...
suite() {
    local code=$1
    shift
    printf '%s\n' "$@" >list.txt
    exits_with "$code" "$runit" --suite list.txt
    ((code == 0)) || does_not_say '^PASS'
}

"$alter" out wrong add th 3 2 1 5
suite 1 'bad in wrong wrf4 single' 'good in out wrf4 single'
says '^bad .* FAIL$'
says '^good .* pass'
says 'th is off by 5.00e\+00 K at \(3, 2, 1\)'
suite 1 'set::a in out wrf4 single' 'set::b in wrong wrf4 single'
says '^set .* FAIL, 1 of 2$'
says '^set::b wrf4 \(list.txt, line 2\)'

"$alter" out slightly add th 3 2 1 0.05
suite 0 'nearly in slightly wrf4 single'
says '^nearly .* pass, [0-9]+ columns? off$'
says '^  nearly wrf4: .*\(3, 1\)'

if wsm5_convert out -o out.nc &>/dev/null; then
    wsm5_driver_vanilla in -o rates.nc --rates rates.nc &>/dev/null
    suite 0 'rates in rates.nc wrf4 exact'
    suite 0 'netcdf in out.nc wrf4 single'
    says '^netcdf .*\([QR][A-Z]+\) +pass'
else
    exits_with 3 wsm5_convert out -o out.nc
fi

"$alter" in nan_in set qc 1 2 3 nan
suite 2 'nan nan_in out wrf4 single'
says 'qc.*\(1, 2, 3\)'
suite 2 'swapped in in wrf4 single'
says 'is an input snapshot'
echo earlier >wsm5_report.html
exits_with 3 "$runit" --suite list.txt --require-gpu
[[ $(<wsm5_report.html) == earlier ]] || fail "a run without the GPU replaced the report"

# A CPU driver that loses time slices unless its threads sleep.
mv prefix/bin/wsm5_driver_vanilla linked_driver
cat >prefix/bin/wsm5_driver_vanilla <<'END'
#!/usr/bin/env bash
wsm5_driver_vanilla "$@" || exit
[[ ${OMP_WAIT_POLICY:-} == passive ]] && time=0.0003 || time=0.008
echo "{\"format\": \"wsm5_driver\", \"host_seconds\": $time}" >"${!#}"
END
chmod +x prefix/bin/wsm5_driver_vanilla
(
    unset OMP_WAIT_POLICY
    suite 0 'one in out wrf4 single'
    says '^one .* 300 us'
)
mv linked_driver prefix/bin/wsm5_driver_vanilla

# gpu_driver COMMANDS: they run after the CPU driver, with the output's name in $3.
gpu_driver() {
    cat >prefix/bin/wsm5_driver_chocolate <<END
#!/usr/bin/env bash
wsm5_driver_vanilla "\$@" || exit
summary=\${!#}
ran_on() {
    printf '{"format": "wsm5_driver", "backend": "%s", "device": "%s", %s}' "\$1" "\$2" \\
        '"kernel_seconds": 2.5e-5, "with_transfer_seconds": 0.004' >"\$summary"
}
ran_on cuda 'Example GPU'
$1
END
    chmod +x prefix/bin/wsm5_driver_chocolate
}

case='one in out wrf4 single'
gpu_driver :
suite 0 "$case"
says '^one .* 25 us +[0-9.]+x +identical .* pass'
says 'same bits on CPU and GPU'
says 'through CUDA on Example GPU'

gpu_driver "ran_on cuda 'A \\\"B\\\", \\u003cC}'"
suite 0 "$case"
says 'through CUDA on A "B", <C}'

# The driver may see other devices than the suite does, so its own word counts.
gpu_driver "ran_on opencl 'Xeon (a CPU, not a GPU)'"
suite 0 "$case"
says '^PASS: .*no GPU was run'
exits_with 3 "$runit" --suite list.txt --require-gpu

gpu_driver "ran_on avx2 ''"
suite 3 "$case"
says 'named no GPU'

gpu_driver "[[ \$* != *2008* ]] || ran_on opencl 'Xeon (a CPU, not a GPU)'"
suite 3 "$case" "two in \"$WSM5_DATA/2008/wsm5_out_001\" 2008 single"
says '^two .* FAILED .* FAIL$'
says 'left Example GPU for opencl, Xeon'

gpu_driver "\"\$alter\" \"\$3\" \"\$3.new\" flip th 4 5 6 0 && mv \"\$3.new\" \"\$3\""
suite 1 "$case"
says '^one .* DIFFERENT .* FAIL$'
says 'th has other bits in 1 cell; at \(4, 5, 6\)'

gpu_driver "rm \"\$3\""
suite 2 "$case"
says '^one .* FAILED .* FAIL$'

gpu_driver 'kill -KILL $$'
suite 1 "$case"
says 'wsm5_driver_chocolate was killed'

# A GPU that has worked and then fails is not an absent one.
gpu_driver "[[ \$* != *2008* ]] || { echo 'the GPU fell off the bus' >&2; exit 3; }"
suite 3 "$case" "two in \"$WSM5_DATA/2008/wsm5_out_001\" 2008 single"
says '^two .* FAILED .* FAIL$'
says 'fell off the bus'

# A GPU that is refused for its arithmetic fails only those who asked for it.
gpu_driver "echo \"driver: Old GPU cannot give the CPU's bits in single precision: no\" >&2; exit 3"
suite 0 "$case"
says "^GPU not run: Old GPU cannot give the CPU's bits"
says '^PASS: 1 case, on the CPU only'
exits_with 3 "$runit" --suite list.txt --require-gpu

gpu_driver 'exit 3'
hide_gpus
suite 0 "$case"
says '^one .* not run .* pass'
says '^GPU not run: .*(CUDA|GPU)'

gpu_driver "kill -TERM \$PPID"
suite 143 "$case"
[[ -z $(ls scratch) ]] || fail "left behind: $(ls scratch)"
