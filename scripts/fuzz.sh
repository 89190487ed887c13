#!/usr/bin/env bash
# Fuzzes each reader under ASan and UBSan. A finding is left in build-fuzz/; once it is mended,
# copy it to the reader's folder in tests/fuzz/corpus/, where the tests replay it.
#
#   scripts/fuzz.sh [SECONDS_EACH [READER...]]
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/packages.sh

seconds=${1:-600}
readers=("${@:2}")
((${#readers[@]} > 0)) || mapfile -t readers < <(ls tests/fuzz/corpus)

install_packages "${BUILD_PACKAGES[@]}" catch2 clang-19 libclang-rt-19-dev
CXX=clang++-19 cmake --preset fuzz >/dev/null
cmake --build --preset fuzz --target fuzz_target --parallel "$(cores)" >/dev/null

fuzz() {
    local work=$PWD/build-fuzz/$1
    mkdir -p "$work"
    if CONNECT4_READER=$1 build-fuzz/tests/fuzz_target -max_total_time="$2" -timeout=60 \
        -max_len=5000 -artifact_prefix="$work-" "$work" "$PWD/tests/fuzz/corpus/$1" 2>"$work.log"; then
        echo "$1: $(tail -1 "$work.log")"
    else
        tail -40 "$work.log"
        return 1
    fi
}
export -f fuzz
printf '%s\n' "${readers[@]}" | xargs -P "$(cores)" -I {} bash -c "fuzz {} $seconds"
