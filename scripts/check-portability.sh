#!/usr/bin/env bash
# Builds the searches with Clang and libc++, and runs them on older processors.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/packages.sh

install_packages make cmake catch2 clang-19 libc++-19-dev libc++abi-19-dev qemu-user
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CXX=clang++-19
export CXXFLAGS=-stdlib=libc++

if grep -rnE 'fmt::(localtime|gmtime)|<fmt/core\.h>' src tests tools; then
    echo "These do not work with fmt 12." && exit 1
fi

# A system with Catch2's header alone, and with FreeBSD's name for x86-64.
mkdir "$work/catch"
cat >"$work/catch/Catch2Config.cmake" <<'END'
add_library(Catch2::Catch2 INTERFACE IMPORTED)
list(APPEND CMAKE_MODULE_PATH /usr/lib/cmake/Catch2)
END
cmake -S . -B "$work/build" -DCMAKE_BUILD_TYPE=Plain -DCONNECT4_WERROR=ON -DCONNECT4_TESTS=ON \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DCatch2_DIR="$work/catch" \
    -DCONNECT4_PROGRAM=OFF \
    -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR="$(dpkg --print-architecture)" >/dev/null
build() { cmake --build "$work/build" --target every_search --parallel "$(cores)" >/dev/null; }
build
"$work/build/tests/every_search"

[[ $(uname -m) == x86_64 ]] || exit 0

solve_on_older_processors() {
    local processor
    for processor in qemu64 max; do  # without AVX, and without AVX-512
        qemu-x86_64 -cpu $processor "$work/build/tests/every_search"
    done
}
solve_on_older_processors

# The worst case: hardly anything is inlined, and the linker meets the newest instructions first.
printf '%s\n' avx512 avx2 portable | xargs -P "$(cores)" -I PATH \
    "$CXX" -std=c++20 -stdlib=libc++ -Isrc -c src/player/search/solver/proof_PATH.cpp -o "$work/PATH.o"
cmake "$work/build" -DCMAKE_EXE_LINKER_FLAGS="$(echo "$work"/{avx512,avx2,portable}.o)" >/dev/null
build
solve_on_older_processors
echo "The searches build with Clang and libc++, and no vector path leaks into another."
