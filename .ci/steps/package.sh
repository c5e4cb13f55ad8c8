# shellcheck shell=bash
# `make package`, and the main job from each package, unpacked elsewhere. Needs: test.
make package
unpacked=$(mktemp -d)
trap 'rm -rf "$unpacked"' EXIT

tar -xf build/wsm5-*.tar.gz -C "$unpacked" --strip-components=1
dpkg-deb --extract build/wsm5_*.deb "$unpacked"
dpkg-deb --field build/wsm5_*.deb Depends | grep libnetcdf

cd "$unpacked" || exit
bin/wsm5_runit
diff -r share/wsm5 usr/share/wsm5
usr/bin/wsm5_driver_vanilla usr/share/wsm5/wsm5_in_001 -o out
