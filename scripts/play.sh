#!/usr/bin/env bash
# Installs what is missing, builds, and starts the game with the arguments given.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/packages.sh
source "$root/scripts/packages.sh"

install_packages "${BUILD_PACKAGES[@]}"

log=$(mktemp)
# Turns the lines of the build into one line of progress, which a terminal shows in place.
show_progress() {
    local line percent shown=-10
    while IFS= read -r line; do
        [[ $line =~ ^\[\ *([0-9]+)%\]\ Building ]] || continue
        percent=${BASH_REMATCH[1]}
        if [[ -t 2 ]]; then
            printf '\rBuilding connect4: %3d%%, %d s so far' "$percent" "$SECONDS" >&2
            shown=$percent
        elif ((percent >= shown + 10)); then
            echo "Building connect4: $percent%" >&2
            shown=$percent
        fi
    done
    if [[ -t 2 ]] && ((shown >= 0)); then echo >&2; fi
}
build() {
    if [[ ! -f $root/build/cmake_install.cmake ]]; then
        cmake -S "$root" -B "$root/build" -DCMAKE_BUILD_TYPE=Release || return
    fi
    cmake --build "$root/build" --target connect4 --parallel "$(cores)"
}

[[ -x $root/build/connect4 ]] || echo "The first build takes about two minutes." >&2
build </dev/null 2>&1 | tee "$log" | show_progress || { cat "$log" >&2; rm "$log"; exit 1; }
rm "$log"
exec "$root/build/connect4" "$@"
