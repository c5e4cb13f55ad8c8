#!/usr/bin/env bash
# Installs, and then moves the prefix: the other tests use it from its new place.
# shellcheck source=tests/check.sh
source "$WSM5_SOURCE/tests/check.sh"
cmake=$1 build=$2

rm -rf first moved
# Naming the component spares the manifest of the user's own install.
exits_with 0 "$cmake" --install "$build" --component Unspecified --prefix "$PWD/first"
mv first moved

echo "No search path or package file leads back to the checkout."
output=$(find moved -type f \( -path '*/bin/*' -o -name '*.so*' \) -exec readelf -d {} + | grep PATH
    find moved \( -name '*.cmake' -o -name '*.pc' \) -exec cat {} +)
says 'ORIGIN'
! grep -F -e "$WSM5_SOURCE" -e "$build" <<<"$output" || fail "the lines above name the checkout"

for program in "$build"/bin/*; do
    exits_with 0 "moved/bin/${program##*/}" --version
done
