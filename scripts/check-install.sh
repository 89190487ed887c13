#!/usr/bin/env bash
# Checks a finished build as strangers will get it: the Debian package, and the tutorial's player
# built against what the package installs.
#
#   scripts/check-install.sh [BUILD_FOLDER]
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/packages.sh
root=$PWD
build=$(realpath "${1:-build}")

install_packages dpkg-dev file
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

cpack --config "$build/CPackConfig.cmake" >/dev/null
dpkg-deb --extract connect4_*.deb root
test "$(root/usr/bin/connect4 solve start)" = "start 1"
test -s root/usr/share/man/man6/connect4.6
test -s root/usr/share/bash-completion/completions/connect4

for program in "$root"/tests/release/*/every_header.cpp; do
    "${CXX:-c++}" -std=c++20 -Iroot/usr/include "$program" -o released -pthread \
        "$(find root -name libconnect4_player.a)" "$(find root -name libconnect4_board.a)"
    ./released | diff - "${program%.cpp}.txt"
done

cmake -S "$root/examples/my_player" -B example -DCMAKE_PREFIX_PATH="$work/root/usr" \
    -DCMAKE_CXX_FLAGS='-Wall -Wextra -Werror' >/dev/null
cmake --build example >/dev/null
example/my_player >result

# The tutorial shows the example and its output in full, so it must be kept in step.
tutorial=$(<"$root/docs/write-a-player.md")
for shown in "$root"/examples/my_player/{my_player.cpp,CMakeLists.txt} result; do
    [[ $tutorial == *"$(<"$shown")"* ]] || {
        echo "docs/write-a-player.md does not show this:" && cat "$shown" && exit 1
    }
done
echo "The package works, and the tutorial's player reports: $(<result)"
