# shellcheck shell=bash
# Formatting and the quick linters, on all code. Needs: tools.
git ls-files -z '*.c' '*.h' '*.cpp' '*.cu' '*.cuh' '*.cl' | xargs -0 clang-format --dry-run --Werror

{
    git ls-files -z '*.sh'
    git grep -lzE '^#!.*\b(ba)?sh$' -- ':!*.*'
    echo -ne '.ci/run\0'
} | xargs -0 shellcheck --external-sources

ruff check
ruff format --check
mypy
