#!/usr/bin/env bash
# Installs what is missing, builds, and starts the game with the arguments given.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/packages.sh
source "$root/scripts/packages.sh"

install_packages "${BUILD_PACKAGES[@]}"

[[ -x $root/build/connect4 ]] || echo "Building connect4, which takes a minute or two the first time..." >&2
build() {
    if [[ ! -f $root/build/cmake_install.cmake ]]; then
        cmake -S "$root" -B "$root/build" -DCMAKE_UNITY_BUILD=ON || return
    fi
    cmake --build "$root/build" --target connect4 --parallel "$(cores)"
}
if ! log=$(build </dev/null 2>&1); then
    echo "$log" >&2
    exit 1
fi
exec "$root/build/connect4" "$@"
