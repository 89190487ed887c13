#!/usr/bin/env bash
# Builds the Python wheel, installs it outside the checkout, and runs pytest, ruff and mypy.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/packages.sh

install_packages g++ make cmake python3-dev python3-venv
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

python3 -m venv venv
# More threads only slow the small matrices of the example, on a machine that is busy.
export PATH=$work/venv/bin:$PATH OPENBLAS_NUM_THREADS=1 PIP_DISABLE_PIP_VERSION_CHECK=1
pip install --quiet --no-compile --no-deps --requirement "$root/python/tests/requirements.txt"

# It builds sooner in few units with little optimisation. The searches ask for their own.
pip wheel --quiet --no-deps --no-build-isolation "$root" \
    --config-settings=cmake.define.CONNECT4_WERROR=ON \
    --config-settings=cmake.define.CMAKE_UNITY_BUILD=ON \
    --config-settings=cmake.define.CMAKE_UNITY_BUILD_BATCH_SIZE=0 \
    --config-settings=cmake.define.CMAKE_CXX_FLAGS_RELEASE='-Og -DNDEBUG'
pip install --quiet --no-index connect4-*.whl
if ldd venv/lib/*/site-packages/connect4/_core*.so | grep -vE 'vdso|ld-linux|lib(c|m|pthread|gcc_s)\.so'; then
    echo "The wheel needs more than the C runtime." && exit 1
fi

timeout 600 pytest --quiet -p no:cacheprovider "$root/python/tests"
ruff check --quiet --no-cache "$root/python" "$root/examples/python"
ruff format --quiet --no-cache --check "$root/python" "$root/examples/python"
mypy --config-file "$root/pyproject.toml" "$root/python" "$root/examples/python"
echo "The Python package passes."
