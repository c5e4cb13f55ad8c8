# shellcheck shell=bash
# clang-tidy on all C and C++, with the flags of the main build. Needs: test, architectures.
# It cannot parse the CUDA toolkit's headers; nvcc's warnings stand in for it on .cu files.
# A kernel's source is compiled dozens of times. A few of those reach all of its lines.
python - >"$SCRATCH/compile_commands.json" <<'PYTHON'
import json, re, sys
kernel = re.compile(r"wsm5_(scalar|avx2|avx512|write)_\w+\.dir")
chosen = re.compile(r"_(scalar_(2008_64|wsm3_32|wsm6_32|wsm7_instrumented_64|wrf4_64_tangent)"
                    r"|avx2_(wrf4_instrumented_32|wsm3_32_adjoint)|write_wsm3_32)\.dir")
rows = [row for row in json.load(open("build/compile_commands.json"))
        if not kernel.search(row["command"]) or chosen.search(row["command"])]
rows += [row for row in json.load(open("build-architectures/compile_commands.json"))
         if "avx512_wrf4_32.dir" in row["command"]]
for row in rows:
    row["command"] = re.sub(r"-m(move|store)-max=\d+", "", row["command"])
json.dump(rows, sys.stdout)
PYTHON
git ls-files -z '*.c' '*.cpp' |
    xargs -0 -n 4 -P "$JOBS" clang-tidy --quiet -p "$SCRATCH" --extra-arg=-Wno-unknown-warning-option \
        --extra-arg=-fno-caret-diagnostics
