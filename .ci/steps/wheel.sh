# shellcheck shell=bash
# The three ways to pip install, each into a fresh environment, and the main job from each. Needs: tools.
checkout=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The fresh environments borrow NumPy and matplotlib from ours, where the README has put wsm5 too.
pip uninstall --quiet --yes wsm5
borrowed=$(python -c 'import sysconfig; print(sysconfig.get_path("purelib"))')

# installs_from NAME SOURCE
installs_from() (
    prefix=$work/$1
    python -m venv --without-pip "$prefix"
    pip --python "$prefix/bin/python" install --quiet --no-deps "$2"
    test -e "$prefix"/lib/python3*/site-packages/wsm5/py.typed

    mkdir "$work/in $1"
    cd "$work/in $1" || exit
    export PATH=$prefix/bin:$PATH PYTHONPATH=$borrowed
    for program in wsm5_{driver_vanilla,driver_chocolate,convert,explain,runit,bench,tune} \
        compare_snaps match; do
        "$prefix/bin/$program" --version
    done
    wsm5_runit
    test -s wsm5_report.html
    python "$prefix/share/doc/wsm5/examples/reflectivity.py"
    rm reflectivity.png
    cp "$prefix/share/doc/wsm5/examples/reflectivity.py" mine.py
    python mine.py
    test -s reflectivity.png
)

installs_from folder .
readelf --sections "$work"/folder/lib/python3*/site-packages/wsm5/libwsm5_python.so |
    grep nv_fatbin # it has the GPU's code

pip wheel --quiet --no-deps --wheel-dir "$work" .
du -h "$work"/wsm5-*.whl
installs_from wheel "$work"/wsm5-*.whl

# A clone finds nothing in the compiler cache, so this is also the least build: no CUDA, vectors or derivatives.
SKBUILD_CMAKE_DEFINE+=';WSM5_VECTORS=OFF;WSM5_DERIVATIVES=OFF'
CUDACXX=/nonexistent installs_from git "git+file://$checkout"
