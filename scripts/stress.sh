#!/usr/bin/env bash
# Runs the stress tests at full length, under ASan and UBSan: 200 kills, 100,000 random keys,
# 10,000 games against the naive referee, every puzzle, and the coach's reasons.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/packages.sh

install_packages "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
cmake --preset asan >/dev/null
cmake --build --preset asan --parallel "$(cores)"
for tests in build-asan/tests/*_tests; do
    if "$tests" --list-tags | grep '\[stress\]' >/dev/null; then
        CONNECT4_FULL_STRESS=1 "$tests" --durations yes '[stress]'
    fi
done
