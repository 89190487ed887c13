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
page=$(zcat root/usr/share/man/man6/connect4.6.gz)
[[ $page == ".TH CONNECT4 6 2"[0-9][0-9][0-9]-* && $page == *".SS solve"* ]]
test -s root/usr/share/doc/connect4/copyright
test -s root/usr/share/bash-completion/completions/connect4

# Each installed header compiles with nothing but the other installed ones.
find root/usr/include -name '*.hpp' | sed 's|root/usr/include/\(.*\)|#include <\1>|' |
    "${CXX:-c++}" -std=c++20 -Iroot/usr/include -fsyntax-only -x c++ -

cmake -S "$root/examples/my_player" -B example -DCMAKE_PREFIX_PATH="$work/root/usr" \
    -DCMAKE_CXX_FLAGS='-Wall -Wextra -Werror' -DCMAKE_EXPORT_COMPILE_COMMANDS=ON >/dev/null
cmake --build example >/dev/null
example/my_player >result
# Seated as a bot, it plays the same games.
seated=$(root/usr/bin/connect4 match 'exec:example/my_player bot' minimax:4 --save mine.games)
read -r wins _ draws _ _ losses _ <result
[[ $seated == *"Wins $wins, draws $draws, losses $losses"* ]]
root/usr/bin/connect4 review mine.games >/dev/null
root/usr/bin/connect4 grade 'exec:example/my_player bot' --count 30 >/dev/null

# By FetchContent, as the tutorial has it, and from a parent that chooses no kind of build.
fetch="include(FetchContent)
FetchContent_Declare(connect4 SOURCE_DIR \"$root\")
FetchContent_MakeAvailable(connect4)"
cp -r "$root/examples/my_player" fetching
lists=$(<fetching/CMakeLists.txt)
echo "${lists/find_package(connect4 REQUIRED)/$fetch}" >fetching/CMakeLists.txt
mkdir bare
printf '%s\n' 'cmake_minimum_required(VERSION 3.21)' 'project(bare CXX)' "$fetch" >bare/CMakeLists.txt
for parent in fetching bare; do
    cmake -S $parent -B $parent/build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON >/dev/null
    if grep -r --include=cmake_install.cmake 'file(INSTALL' $parent/build; then
        echo "FetchContent adds these install rules to the parent's." && exit 1
    fi
done
if grep '"command"' {example,fetching/build,bare/build}/compile_commands.json | grep -v ' -O[23] '; then
    echo "These are not optimised." && exit 1
fi

# The tutorial shows the example and its output in full, so it must be kept in step.
tutorial=$(<"$root/docs/write-a-player.md")
for shown in "$root"/examples/my_player/{my_player.cpp,CMakeLists.txt} result; do
    [[ $tutorial == *"$(<"$shown")"* ]] || {
        echo "docs/write-a-player.md does not show this:" && cat "$shown" && exit 1
    }
done
echo "The package works, and the tutorial's player reports: $(<result)"
