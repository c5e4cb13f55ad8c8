# shellcheck shell=bash
# Lays out an installation without a GPU driver in ./prefix, and names its wsm5_runit $runit.
# shellcheck source=tests/check.sh
source "$WSM5_SOURCE/tests/check.sh"

rm -rf prefix scratch wsm5_report.html
mkdir -p prefix/bin prefix/share/wsm5 scratch
cp "$(command -v wsm5_runit)" prefix/bin/
ln -s "$(command -v wsm5_driver_vanilla)" prefix/bin/
ln -s "$WSM5_DATA"/* prefix/share/wsm5/
export runit=$PWD/prefix/bin/wsm5_runit TMPDIR=$PWD/scratch
