# shellcheck shell=bash
# Every sh block of the README, but those right after <!-- needs a GPU -->. Needs: test.
blocks=$SCRATCH/readme
rm -rf "$blocks"
mkdir -p "$blocks/home"

awk -v folder="$blocks" '
    /^ *```/ {
        block = !open && $1 == "```sh" && !for_gpu ? sprintf("%s/line-%04d.sh", folder, NR) : ""
        open = !open
    }
    block && !/^ *```/ { sub(/^ *make test *(#.*)?$/, ": make test was a step of its own"); print >block }
    NF { for_gpu = /<!-- needs a GPU -->/ }
' README.md

export HOME=$blocks/home
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
for block in "$blocks"/*.sh; do
    echo "--- README.md, ${block##*/}"
    bash -exo pipefail "$block" </dev/null
done
