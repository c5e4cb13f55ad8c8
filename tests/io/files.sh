#!/bin/bash
# Bad input files and awkward outputs, through wsm5_convert.
source "$WSM5_SOURCE/tests/io/setup.sh"
cp "$WSM5_DATA/wsm5_in_001" in

: >empty
head -c 100000 in >short
gzip <in >zipped
mkfifo pipe
refuses 'cannot read missing: No such file' missing
refuses 'empty is empty' empty
refuses 'short is cut off: it ends after 100000 bytes, in qc' short
refuses 'zipped is compressed' zipped
refuses 'is a folder' .
refuses 'is a pipe' pipe
refuses 'neither a snapshot nor a NetCDF' "$WSM5_SOURCE/CMakeLists.txt"
refuses 'in has no time 1' in --time 1
refuses 'out of memory: a grid of 2000000000 x 2000000000' in --size 2000000000x2000000000

# ite = 4,000,000 makes the arrays 40 GB.
cp in huge
printf '\x00\x3d\x09\x00' | dd of=huge bs=1 seek=56 conv=notrunc status=none
exits_with 2 under_memory_cap wsm5_convert huge -o out
says 'its header claims a grid of 3999999 x 9 columns'

ln -s in soft
ln in hard
for name in in ./in soft hard "$PWD/in"; do
    exits_with 2 wsm5_convert in --size 1x1 -o "$name"
    says 'would overwrite the input'
done
cmp in "$WSM5_DATA/wsm5_in_001"
exits_with 2 wsm5_convert in -o nowhere/out
says 'cannot write nowhere/out: No such file'
exits_with 2 wsm5_convert in -o .
says 'Is a directory'

# A link stays a link, a pipe a pipe, and an old file keeps its mode.
mkdir folder
ln -s ../made folder/link
exits_with 0 wsm5_convert in -o folder/link
[[ -L folder/link ]] || fail "the link was replaced"
cmp in made
chmod 640 made
exits_with 0 wsm5_convert in -o made
[[ $(stat -c %a made) == 640 ]] || fail "the mode was lost"
cmp in pipe &
exits_with 0 wsm5_convert in -o pipe
wait $!
[[ -p pipe ]] || fail "the pipe was replaced"
wsm5_convert in -o /dev/stdout 2>/dev/null >redirected
cmp in redirected

check_full_disk in out
