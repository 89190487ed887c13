#!/usr/bin/env bash
# Runs the bots of the manual with a finished build, and checks that it shows them in full.
#
#   scripts/check-examples.sh [BUILD_FOLDER]
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/packages.sh
PATH=$(realpath "${1:-build}"):$PATH

install_packages python3 default-jdk-headless

for bot in 'python3 examples/bots/centre.py' 'java examples/bots/Copycat.java'; do
    [[ $(<docs/bots.md) == *"$(<"${bot#* }")"* ]] || { echo "docs/bots.md does not show ${bot#* }" && exit 1; }
    report=$(connect4 match "exec:$bot" level:2 --games 4 --bot-startup 60000 2>&1)
    [[ $report == *Wins* && $report != *forfeits* ]] || { echo "$report" && exit 1; }
done
echo "The Python and Java bots play."
