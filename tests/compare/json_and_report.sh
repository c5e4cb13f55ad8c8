#!/usr/bin/env bash
# The arguments are the tool that plants faults, and whether the build has libpng.
# shellcheck source=tests/check.sh
source "$WSM5_SOURCE/tests/check.sh"

if [[ $2 == 0 ]]; then
    set=$WSM5_DATA/wrf4/wsm5_out_001
    exits_with 3 compare_snaps "$set" "$set" --report page.html
    says libpng
    skip_test "this build has no libpng"
fi
command -v python3 >/dev/null || skip_test "python3 is not installed"
ALTER_SNAPSHOT=$1 exec python3 -B "$WSM5_SOURCE/tests/compare/json_and_report.py"
