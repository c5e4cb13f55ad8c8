#!/usr/bin/env bash
# An installed wsm5_runit does the main job with its own programs and its own data.
# shellcheck source=tests/check.sh
source "$WSM5_SOURCE/tests/check.sh"

rm -rf prefix
cp -r "$1" prefix
unset WSM5_DATA
PATH=${PATH#*:} # the build's programs come first on it

exits_with 0 prefix/bin/wsm5_runit
says '^PASS: 131 cases'

rm prefix/share/wsm5/wsm5_in_001
exits_with 2 prefix/bin/wsm5_runit
says 'wsm5_in_001'
rm -rf prefix
