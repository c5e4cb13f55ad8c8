# shellcheck shell=bash
# Installs the tools of CI itself. What the tests need is left to scripts/setup, as for a user.
packages=(build-essential ninja-build ccache file git python3-venv
    clang clang-format clang-tidy libclang-rt-dev libomp-dev shellcheck)

apt-get update -qq || echo "Some package sources did not answer; trying the others."
DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends --no-upgrade \
    "${packages[@]}" >/dev/null

[[ -x $VIRTUAL_ENV/bin/pip ]] || python3 -m venv "$VIRTUAL_ENV"
pip install --quiet --no-compile --requirement .ci/requirements.txt
scripts/setup --tests

# PyPI's PyTorch brings gigabytes of CUDA, and conda-forge's does not.
[[ -x $SCRATCH/torch/bin/python ]] ||
    micromamba create --quiet --yes --prefix "$SCRATCH/torch" --channel conda-forge \
        'pytorch-cpu=2.13.0=cpu_generic*' numpy pytest
