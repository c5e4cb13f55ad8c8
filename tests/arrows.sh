#!/usr/bin/env bash
# Each folder includes only from those that docs/architecture.md puts before it.
# shellcheck source=tests/check.sh
source "$WSM5_SOURCE/tests/check.sh"
cd "$WSM5_SOURCE"

# may_include FOLDER OTHERS: besides its own headers, base/ and the public ones.
may_include() {
    output=$(grep -rE '#include "[a-z]+/' "$1")
    output=$(grep -vE "#include \"(${1#src/}|base|$2)/" <<<"$output") || return 0
    fail "$1 may not include these:"$'\n'"$output"
}

may_include src/base base
may_include src/lanes lanes
may_include src/physics lanes
may_include src/column 'lanes|physics'
may_include src/schemes 'lanes|physics|column'
may_include src/cpu 'lanes|physics|column|schemes'
may_include src/device 'physics|column|schemes'
may_include src/api 'physics|schemes|cpu|device'
may_include src/io schemes
may_include src/cli 'schemes|io'
may_include cuda 'lanes|column|schemes|device'
may_include opencl 'lanes|physics|column|device'
may_include derivatives 'lanes|physics|column|schemes|api|device'
may_include compare 'io|cli'
may_include explain 'api|schemes|io|cli|compare'
may_include fortran 'wrf|schemes|api|io'
may_include python/bridge 'python|api|schemes|io|cli|compare|explain'
may_include run 'api|schemes|device|io|cli|compare|explain'
! grep -r '"run/bench/' run/tune run/timing || fail "only the benchmark may include its own files"
