#!/usr/bin/env bash
# Builds the program as other systems would, with Clang and libc++, and runs it on older processors.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/packages.sh

install_packages "${BUILD_PACKAGES[@]}" catch2 clang-19 libc++-19-dev libc++abi-19-dev qemu-user
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CXX=clang++-19
# Debian's compiled fmt is for libstdc++.
export CXXFLAGS='-stdlib=libc++ -DFMT_HEADER_ONLY'

if grep -rnE 'fmt::(localtime|gmtime)|<fmt/core\.h>' src tests tools; then
    echo "These do not work with fmt 12." && exit 1
fi

# A system with no ncursesw folder, with Catch2's header alone, and with FreeBSD's name for x86-64.
mkdir -p "$work"/{root/usr/include,catch}
ln -s /usr/include/curses.h "$work/root/usr/include"
cat >"$work/catch/Catch2Config.cmake" <<'END'
add_library(Catch2::Catch2 INTERFACE IMPORTED)
list(APPEND CMAKE_MODULE_PATH /usr/lib/cmake/Catch2)
END
cmake -S . -B "$work/build" -DCMAKE_BUILD_TYPE=Plain -DCONNECT4_WERROR=ON -DCONNECT4_TESTS=ON \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DCatch2_DIR="$work/catch" \
    -DCMAKE_FIND_ROOT_PATH="$work/root" -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY \
    -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR="$(dpkg --print-architecture)" >/dev/null
build() { cmake --build "$work/build" --target connect4 --parallel "$(cores)" >/dev/null; }
build
[[ $(printf '4453\n4\n' | "$work/build/connect4" solve) == $'4453 -2\n4 -1' ]]
[[ $("$work/build/connect4" solve <. 2>&1) == *"cannot read the input"* ]]

[[ $(uname -m) == x86_64 ]] || exit 0

solve_on_older_processors() {
    local processor program=$work/build/connect4
    for processor in qemu64 max; do  # without AVX, and without AVX-512
        qemu-x86_64 -cpu $processor "$program" solve --no-book --check --threads 2 '226744515337 7'
        for columns in 6 9; do  # boards of 64 and of 128 bits
            qemu-x86_64 -cpu $processor "$program" move start --player perfect --movetime 200 \
                --columns $columns --rows 7 --hash 8
        done
    done >/dev/null
}
solve_on_older_processors

# The worst case: hardly anything is inlined, and the linker meets the newest instructions first.
printf '%s\n' avx512 avx2 portable | xargs -P "$(cores)" -I PATH \
    "$CXX" -std=c++20 -stdlib=libc++ -Isrc -c src/player/search/solver/proof_PATH.cpp -o "$work/PATH.o"
cmake "$work/build" -DCMAKE_EXE_LINKER_FLAGS="$(echo "$work"/{avx512,avx2,portable}.o)" >/dev/null
build
solve_on_older_processors
echo "It builds with Clang and libc++, and no vector path leaks into another."
