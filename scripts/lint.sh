#!/usr/bin/env bash
# Runs clang-format, shellcheck, ruff, mypy and clang-tidy on all but the Python package, which has its own check.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/packages.sh

install_packages "${BUILD_PACKAGES[@]}" catch2 clang-19 clang-format-19 clang-tidy-19 libc++-19-dev \
    libc++abi-19-dev shellcheck mypy

find src tests tools examples python -name '*.[ch]pp' -print0 | xargs -0 clang-format-19 --dry-run --Werror
shellcheck -x scripts/*.sh .ci/run packaging/connect4.bash

# Debian 12 has no ruff.
PATH=$PWD/build-ruff/bin:$PATH
command -v ruff >/dev/null || micromamba create -y -q -p "$PWD/build-ruff" -c conda-forge ruff >/dev/null
ruff check --quiet --no-cache src examples/bots
ruff format --quiet --no-cache --check src examples/bots
find src examples/bots -name '*.py' -print0 | xargs -0 mypy --strict --cache-dir=/dev/null

# Most of clang-tidy's time goes on library headers, which a unity build reads only a few times.
# It reads the code as macOS and the BSDs would: with libc++, and with no ncursesw folder.
CXX=clang++-19 CXXFLAGS=-stdlib=libc++ cmake -S . -B build-lint -DCONNECT4_TESTS=ON -DCMAKE_UNITY_BUILD=ON \
    -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DCMAKE_IGNORE_PATH=/usr/include/ncursesw >/dev/null
sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' build-lint/compile_commands.json | grep -v '_data\.cpp$' |
    xargs -d '\n' -n 1 -P "$(cores)" clang-tidy-19 -p build-lint --quiet 2> >(grep -v 'generated\.$' >&2)
