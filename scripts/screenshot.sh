#!/usr/bin/env bash
# Photographs the real screen for the README, in an xterm on a virtual display.
#
#   scripts/screenshot.sh [FOLDER [BACKGROUND FOREGROUND]]
#
# It writes game.png, review.png and lesson.png. CONNECT4 names another binary than build/connect4.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/packages.sh
if [[ -z ${INSIDE_XVFB:-} ]]; then
    install_packages tmux xterm xvfb xauth imagemagick fonts-dejavu-core
    INSIDE_XVFB=1 exec xvfb-run -a -s '-screen 0 1800x1400x24 -dpi 96' bash scripts/screenshot.sh "$@"
fi

work=$(mktemp -d)
export XDG_STATE_HOME=$work LC_ALL=C.UTF-8
terminal() { tmux -u -S "$work/socket" -f /dev/null "$@"; }
wait_for() {
    until terminal capture-pane -p -t "$1" | grep -q "$2"; do
        ((SECONDS < 120)) || return 1
        sleep 0.1
    done
}
trap 'terminal kill-server; rm -rf "$work"' EXIT

folder=${1:-docs} background=${2:-#16181d} foreground=${3:-#dddddd}
terminal new-session -d -s idle  # keeps the server between the pictures
terminal set -g status off

# photograph NAME SIZE ARGUMENTS FIRST_TEXT KEYS LAST_TEXT
photograph() {
    local keys
    read -ra keys <<<"$5"
    terminal new-session -d -s "$1" -x "${2%x*}" -y "${2#*x}" \
        "TERM=tmux-256color ${CONNECT4:-build/connect4} $3"
    # At this size a block character is exactly as wide as a cell, so no hairline shows between two.
    xterm -tn xterm-256color -fa 'DejaVu Sans Mono' -fs 12.5 -geometry "$2+0+0" -b 12 -bw 0 \
        -bg "$background" -fg "$foreground" -e tmux -u -S "$work/socket" attach -t "$1" &
    wait_for "$1" "$4"
    terminal send-keys -t "$1" "${keys[@]}"
    wait_for "$1" "$6"
    sleep 2  # for xterm to paint
    import -window root -trim +repage "$folder/$1.png"
    terminal kill-session -t "$1"
    wait
}

photograph game 84x24 'play --black level:5:2718 --moves 37454435' 'to move' 'a h h' 'Hint: column'
photograph review 120x36 'review 44413557252422455233' 'Key moment 1' Enter 'Key moment 2'
photograph lesson 84x24 'learn double' 'Step 1' 'Enter Enter' 'Step 3'
