#!/usr/bin/env bash
# Each installed Python example finds the installed data, and draws its figure.
# shellcheck source=tests/check.sh
source "$WSM5_SOURCE/tests/check.sh"
prefix=$1 have_netcdf=$3 package=$4 python=${5:-false}
((have_netcdf)) || skip_test "this build has no NetCDF"
"$python" -c 'import matplotlib' 2>/dev/null || skip_test "no Python with matplotlib"

rm -f ./*.png
for example in "$prefix"/share/doc/wsm5/examples/*.py; do
    # Its own prefix must serve, even where pip has put the data into Python's.
    exits_with 0 env PYTHONPATH="$package" PYTHONDONTWRITEBYTECODE=1 "$python" -c \
        'import runpy, sys; sys.prefix = "absent"; runpy.run_path(sys.argv.pop())' "$example"
    [[ -s $(basename "$example" .py).png ]] || fail "$example drew nothing"
done
