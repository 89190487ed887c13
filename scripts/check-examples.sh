#!/usr/bin/env bash
# Runs the bots and scripts of the manual with a finished build, and checks that it shows them in full.
#
#   scripts/check-examples.sh [BUILD_FOLDER]
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/packages.sh
PATH=$(realpath "${1:-build}"):$PATH

install_packages python3 python3-numpy python3-pandas default-jdk-headless

for bot in 'python3 examples/bots/centre.py' 'java examples/bots/Copycat.java'; do
    [[ $(<docs/bots.md) == *"$(<"${bot#* }")"* ]] || { echo "docs/bots.md does not show ${bot#* }" && exit 1; }
    report=$(connect4 match "exec:$bot" level:2 --games 4 --bot-startup 60000 2>&1)
    [[ $report == *Wins* && $report != *forfeits* ]] || { echo "$report" && exit 1; }
done
echo "The Python and Java bots play."

for script in examples/python/*.py; do
    [[ $(<docs/python.md) == *"$(<"$script")"* ]] || { echo "docs/python.md does not show $script" && exit 1; }
done

examples=$PWD/examples/python
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Takes a pattern for the output, then Python's arguments. Only Debian's Python sees apt's modules.
expect() {
    local output
    output=$(timeout 300 /usr/bin/python3 "${@:2}")
    [[ $output =~ $1 ]] || { echo "$2 printed: $output" && exit 1; }
}

expect '^1000 positions.*boards \(1000, 6, 7\), best moves \(1000, 7\)$' "$examples/label.py"
expect '^(1[0-9]|20) different games$' "$examples/spar.py"
expect '^[1-9][0-9] best moves of 100, 0 forfeits' "$examples/grade.py" "$examples/agent.py"
echo "The Python scripts label, play and grade."
