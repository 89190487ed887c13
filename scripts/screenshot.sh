#!/usr/bin/env bash
# Photographs the real screen for the README, in an xterm on a virtual display.
#
#   scripts/screenshot.sh [IMAGE [BACKGROUND FOREGROUND]]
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
    until terminal capture-pane -p | grep -q "$1"; do
        ((SECONDS < 60)) || return 1
        sleep 0.1
    done
}
trap 'terminal kill-server; rm -rf "$work"' EXIT

terminal new-session -d -x 84 -y 24 \
    'TERM=tmux-256color build/connect4 play --black level:5:2718 --moves 37454435'
terminal set status off
xterm -tn xterm-256color -fa 'DejaVu Sans Mono' -fs 15 -xrm 'XTerm*scaleHeight: 0.94' -geometry 84x24+0+0 -b 12 -bw 0 \
    -bg "${2:-#16181d}" -fg "${3:-#dddddd}" -e tmux -u -S "$work/socket" attach &
wait_for 'to move'
terminal send-keys a h h
wait_for 'Hint: column'
sleep 2  # for xterm to paint
import -window root -trim +repage "${1:-docs/screen.png}"
