#!/usr/bin/env bash
# Installs what is missing, builds the tests and runs them. Arguments go to CMake.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/packages.sh

install_packages "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
cmake --preset release "$@"
cmake --build --preset release --parallel "$(cores)"
ctest --preset release --parallel "$(cores)"
